package checkrun.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import checkrun.text.ShellWords;
import checkrun.transport.Background;
import checkrun.transport.Transport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Writes to the agent from a thread of its own, so that no caller blocks on a dead link, and renews the lease. */
final class Sender {
    private static final int RENEW_SECONDS = 2;
    // Under the 512 bytes that POSIX promises to write to a pipe in one piece.
    private static final int PIECE = 500;
    private static final byte[] CLOSE = {};

    private final Transport.Pipe pipe;
    private final BlockingQueue<byte[]> queue = new LinkedBlockingQueue<>();
    private volatile boolean renewing;

    Sender(Transport.Pipe pipe) {
        this.pipe = pipe;
        Background.start(this::pump);
    }

    /** Text for the shell itself, before the agent runs. */
    void script(String text) {
        if (!text.isEmpty()) {
            queue.add(text.getBytes(UTF_8));
        }
    }

    /** Until the agent has started, the shell would read a renewal as part of its script. */
    void startRenewing() {
        renewing = true;
    }

    void request(String function, String... arguments) {
        String call = Stream.of(arguments)
                .map(argument -> ShellWords.quoted(argument).replace("\n", "'\"$cr_nl\"'"))
                .collect(joining(" ", function + " ", ""));
        byte[] bytes = call.getBytes(UTF_8);
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        for (int at = 0; at < bytes.length; at += PIECE) {
            lines.write('+');
            lines.write(bytes, at, Math.min(PIECE, bytes.length - at));
            lines.write('\n');
        }
        lines.writeBytes(".\n".getBytes(UTF_8));
        queue.add(lines.toByteArray());
    }

    void close() {
        queue.add(CLOSE);
    }

    private void pump() {
        try {
            while (true) {
                byte[] next = queue.poll(RENEW_SECONDS, TimeUnit.SECONDS);
                if (next != null && next.length == 0) {
                    break;
                }
                if (next != null || renewing) {
                    pipe.write(next == null ? new byte[] {'\n'} : next);
                }
            }
        } catch (IOException | InterruptedException ignored) {
            // The transport reports the loss to the session.
        }
        pipe.close();
    }
}
