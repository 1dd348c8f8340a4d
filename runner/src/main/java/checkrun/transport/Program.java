package checkrun.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs a scheduler's client on this machine. */
public final class Program {
    private static final int LIMIT_SECONDS = 60;

    private Program() {}

    /** Returns its standard output, or throws with what it complained of. */
    public static String run(List<String> command) throws IOException {
        Process process = start(command);
        process.getOutputStream().close();
        CompletableFuture<String> out = read(process.getInputStream());
        CompletableFuture<String> err = read(process.getErrorStream());
        try {
            if (process.onExit().get(LIMIT_SECONDS, TimeUnit.SECONDS).exitValue() != 0) {
                throw new IOException(complaint(command, err.get(5, TimeUnit.SECONDS) + out.get(5, TimeUnit.SECONDS)));
            }
            return out.get(LIMIT_SECONDS, TimeUnit.SECONDS);
        } catch (TimeoutException | ExecutionException | InterruptedException e) {
            process.destroyForcibly();
            throw new IOException(command.get(0) + " did not answer within " + LIMIT_SECONDS + " s", e);
        }
    }

    /** A program that keeps something until it reads a line, or a while after the controller has died. */
    public static final class Holder implements AutoCloseable {
        private final Process process;
        private final String firstLine;

        private Holder(Process process, String firstLine) {
            this.process = process;
            this.firstLine = firstLine;
        }

        public String firstLine() {
            return firstLine;
        }

        public boolean holds() {
            return process.isAlive();
        }

        @Override
        public void close() {
            try (OutputStream in = process.getOutputStream()) {
                in.write('\n');
            } catch (IOException ignored) {
                // It has ended already.
            }
            process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join();
        }
    }

    public static Holder hold(List<String> command) throws IOException {
        Process process = start(command);
        CompletableFuture<String> err = read(process.getErrorStream());
        CompletableFuture<String> first = CompletableFuture.supplyAsync(
                () -> process.inputReader(UTF_8).lines().findFirst().orElse(""), Background::start);
        String line =
                first.completeOnTimeout("", LIMIT_SECONDS, TimeUnit.SECONDS).join();
        if (line.isEmpty()) {
            String said = err.completeOnTimeout("it did not answer", 2, TimeUnit.SECONDS)
                    .join();
            process.destroy();
            throw new IOException(complaint(command, said));
        }
        return new Holder(process, line);
    }

    private static Process start(List<String> command) throws IOException {
        return LocalTransport.detached(command).start();
    }

    private static String complaint(List<String> command, String said) {
        String line = said.lines()
                .filter(text -> !text.isBlank())
                .reduce("it failed", (earlier, later) -> later)
                .strip();
        return line.matches("setsid: .*No such file.*")
                ? command.get(0) + " is not installed here"
                : line.startsWith(command.get(0)) ? line : command.get(0) + ": " + line;
    }

    private static CompletableFuture<String> read(InputStream stream) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try (stream) {
                        return new String(stream.readAllBytes(), UTF_8);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                Background::start);
    }
}
