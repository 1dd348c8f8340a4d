package checkrun.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Takes the agent's messages out of one stream. A message begins with a random mark, may stand
 * anywhere, even inside a line of output, and runs to the end of the line.
 */
final class Demultiplexer {
    // Twice the longest PATH that Linux allows.
    private static final int LONGEST_MESSAGE = 256 << 10;

    private final String mark;
    private final Consumer<String> output;
    private final Predicate<String> messages;
    private final StringBuilder pending = new StringBuilder();

    /** @param messages takes a message, or refuses it, which leaves it in the output */
    Demultiplexer(String mark, Consumer<String> output, Predicate<String> messages) {
        this.mark = mark + " ";
        this.output = output;
        this.messages = messages;
    }

    synchronized void accept(byte[] bytes, int offset, int length) {
        pending.append(new String(bytes, offset, length, ISO_8859_1));
        for (int start = pending.indexOf(mark); start >= 0; start = pending.indexOf(mark)) {
            release(start);
            int end = pending.indexOf("\n");
            int next = pending.indexOf(mark, 1);
            if (next > 0 && (end < 0 || next < end)) {
                release(next);
            } else if (end < 0 && pending.length() <= LONGEST_MESSAGE) {
                return;
            } else if (end >= 0
                    && messages.test(
                            new String(pending.substring(mark.length(), end).getBytes(ISO_8859_1), UTF_8))) {
                pending.delete(0, end + 1);
            } else {
                release(mark.length());
            }
        }
        int held = Math.min(mark.length() - 1, pending.length());
        while (held > 0 && !mark.startsWith(pending.substring(pending.length() - held))) {
            held--;
        }
        release(pending.length() - held);
        // A thousand idle connections would each keep the room of their longest read.
        pending.trimToSize();
    }

    private void release(int length) {
        if (length > 0) {
            output.accept(pending.substring(0, length));
            pending.delete(0, length);
        }
    }
}
