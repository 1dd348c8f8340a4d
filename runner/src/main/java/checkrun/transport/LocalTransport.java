package checkrun.transport;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A shell on this machine. */
public final class LocalTransport implements Transport {
    private final List<String> command;

    public LocalTransport() {
        this(List.of("/bin/sh"));
    }

    /** @param command one that ends in a shell which reads its standard input */
    public LocalTransport(List<String> command) {
        this.command = command;
    }

    /** In a session of its own a process outlives a Ctrl-C or a kill of our group, and can clean up after it. */
    public static ProcessBuilder detached(List<String> command) {
        Stream<String> setsid = Stream.of("/usr/bin/setsid", "/bin/setsid")
                .filter(path -> Files.isExecutable(Path.of(path)))
                .limit(1);
        ProcessBuilder builder =
                new ProcessBuilder(Stream.concat(setsid, command.stream()).toList());
        // A check that prints its environment would put these into the record.
        builder.environment()
                .keySet()
                .removeIf(name ->
                        name.matches("CHECKRUN_\\w+_PASS(WORD|PHRASE)|CHECKRUN_NOTIFY_\\w+|\\w+_PREFLIGHT_TOKEN"));
        return builder;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public Pipe open(Receiver receiver) throws TransportException {
        Process process;
        try {
            process = detached(command).start();
        } catch (IOException e) {
            throw new TransportException(
                    "cannot start a shell: " + e.getMessage(),
                    "Check this machine's limits on processes and open files.");
        }
        CompletableFuture<?> drained = CompletableFuture.allOf(
                pump(process.getInputStream(), receiver::stdout), pump(process.getErrorStream(), receiver::stderr));
        // A stray child may hold the pipes open for ever.
        process.onExit()
                .thenCompose(ended -> drained.orTimeout(1, TimeUnit.SECONDS))
                .whenComplete((ended, late) -> receiver.closed());
        return new Pipe() {
            @Override
            public void write(byte[] bytes) throws IOException {
                process.getOutputStream().write(bytes);
                process.getOutputStream().flush();
            }

            @Override
            public void close() {
                try {
                    process.getOutputStream().close();
                } catch (IOException ignored) {
                    // The shell is gone already.
                }
            }
        };
    }

    private interface Sink {
        void accept(byte[] bytes, int offset, int length);
    }

    private static CompletableFuture<?> pump(InputStream in, Sink sink) {
        return CompletableFuture.runAsync(
                () -> {
                    byte[] buffer = new byte[4096];
                    try (in) {
                        for (int n = in.read(buffer); n >= 0; n = in.read(buffer)) {
                            sink.accept(buffer, 0, n);
                        }
                    } catch (IOException ignored) {
                        // The same as the end of the output.
                    }
                },
                Background::start);
    }
}
