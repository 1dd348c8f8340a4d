package checkrun.record;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a file of JSON lines. A line without its end was being written when the run was killed, and is left out. */
final class Lines {
    @FunctionalInterface
    interface Handler {
        void line(byte[] line, long offset) throws IOException;
    }

    private Lines() {}

    static void read(Path file, Handler handler) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            byte[] buffer = new byte[1 << 16];
            long offset = 0;
            int number = 0;
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                int start = 0;
                for (int i = 0; i < count; i++) {
                    if (buffer[i] == '\n') {
                        line.write(buffer, start, i - start);
                        handle(handler, line.toByteArray(), offset, file, ++number);
                        offset += line.size() + 1;
                        line.reset();
                        start = i + 1;
                    }
                }
                line.write(buffer, start, count - start);
            }
        }
    }

    private static void handle(Handler handler, byte[] line, long offset, Path file, int number) throws IOException {
        try {
            handler.line(line, offset);
        } catch (JsonProcessingException e) {
            throw new IOException("line " + number + " of " + file.getFileName() + " is damaged", e);
        }
    }
}
