package checkrun.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Consumer;

/**
 * Takes the agent's messages out of one stream. A message begins with a mark that no command can know, may stand
 * anywhere, even inside a line of output, and runs to the end of the line.
 */
final class Demultiplexer {
    private final String mark;
    private final Consumer<String> output;
    private final Consumer<String> messages;
    private final StringBuilder pending = new StringBuilder();

    Demultiplexer(String mark, Consumer<String> output, Consumer<String> messages) {
        this.mark = mark + " ";
        this.output = output;
        this.messages = messages;
    }

    synchronized void accept(byte[] bytes, int offset, int length) {
        pending.append(new String(bytes, offset, length, ISO_8859_1));
        for (int start = pending.indexOf(mark); start >= 0; start = pending.indexOf(mark)) {
            release(start);
            int end = pending.indexOf("\n");
            if (end < 0) {
                return;
            }
            String message = new String(pending.substring(mark.length(), end).getBytes(ISO_8859_1), UTF_8);
            pending.delete(0, end + 1);
            messages.accept(message);
        }
        int held = Math.min(mark.length() - 1, pending.length());
        while (held > 0 && !mark.startsWith(pending.substring(pending.length() - held))) {
            held--;
        }
        release(pending.length() - held);
    }

    private void release(int length) {
        if (length > 0) {
            output.accept(pending.substring(0, length));
            pending.delete(0, length);
        }
    }
}
