package checkrun.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/** What one stream of one command printed, up to the limit. */
final class Capture {
    private static final int TAIL = 512;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private boolean cut;
    private String tail = "";

    /** @param chunk one character for each byte */
    synchronized void append(String chunk) {
        int room = Completion.OUTPUT_LIMIT - bytes.size();
        cut |= chunk.length() > room;
        bytes.writeBytes(chunk.substring(0, Math.min(room, chunk.length())).getBytes(ISO_8859_1));
        String recent = chunk.length() >= TAIL ? chunk : tail + chunk;
        tail = recent.substring(Math.max(0, recent.length() - TAIL));
    }

    synchronized String text() {
        return bytes.toString(UTF_8);
    }

    synchronized boolean isCut() {
        return cut;
    }

    synchronized String lastLine() {
        return new String(tail.getBytes(ISO_8859_1), UTF_8).strip().lines().reduce("", (earlier, later) -> later);
    }
}
