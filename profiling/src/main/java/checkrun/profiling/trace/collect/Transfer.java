package checkrun.profiling.trace.collect;

import checkrun.profiling.file.ProfileException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;

/** Moves files through a machine's shell, a piece at a time, as text. */
public final class Transfer {
    private static final int DOWN = 2 << 20;
    private static final int UP = 3 << 17;

    private Transfer() {}

    public static InputStream download(Machine machine, String name) {
        return new InputStream() {
            private ByteArrayInputStream piece = new ByteArrayInputStream(new byte[0]);
            private int fetched;
            private boolean more = true;

            private ByteArrayInputStream current() {
                if (piece.available() == 0 && more) {
                    piece = new ByteArrayInputStream(Base64.getMimeDecoder()
                            .decode(machine.run("dd if=%s bs=%d skip=%d count=1 2>/dev/null | base64"
                                            .formatted(Machine.quoted(name), DOWN, fetched++))
                                    .out()));
                    more = piece.available() == DOWN;
                }
                return piece;
            }

            @Override
            public int read() {
                return current().read();
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                return current().read(bytes, offset, length);
            }
        };
    }

    static void upload(Machine machine, Path file, String name) {
        try (InputStream in = Files.newInputStream(file)) {
            for (byte[] bytes = in.readNBytes(UP); bytes.length > 0; bytes = in.readNBytes(UP)) {
                Machine.Result result = machine.run(
                        "mkdir -p bin lib && base64 -d piece >>%1$s && chmod 700 %1$s".formatted(Machine.quoted(name)),
                        Map.of(
                                "piece",
                                Base64.getMimeEncoder(4000, new byte[] {'\n'}).encodeToString(bytes) + "\n"),
                        Duration.ofMinutes(2));
                if (result.code() != 0) {
                    throw ProfileException.unusable(
                            "cannot copy " + file + " there: " + result.err().strip());
                }
            }
        } catch (IOException e) {
            throw ProfileException.unreadable(file, e);
        }
    }
}
