package checkrun.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/** Tells a file's encoding from its bytes. */
final class Encodings {
    private Encodings() {}

    /** The text without a byte-order mark and with "\n" line ends, or empty if it is in no encoding that we read. */
    static Optional<String> decode(byte[] bytes) {
        for (Charset charset : candidates(bytes)) {
            try {
                String text =
                        charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
                if (text.indexOf('\0') < 0) {
                    // Files that were joined with cat have a mark at each seam.
                    return Optional.of(
                            text.replace("\uFEFF", "").replace("\r\n", "\n").replace('\r', '\n'));
                }
            } catch (CharacterCodingException ignored) {
                // The next one may fit.
            }
        }
        return Optional.empty();
    }

    private static List<Charset> candidates(byte[] bytes) {
        if (bytes.length >= 2 && ((bytes[0] == -1 && bytes[1] == -2) || (bytes[0] != 0 && bytes[1] == 0))) {
            return List.of(StandardCharsets.UTF_16LE);
        }
        if (bytes.length >= 2 && ((bytes[0] == -2 && bytes[1] == -1) || (bytes[0] == 0 && bytes[1] != 0))) {
            return List.of(StandardCharsets.UTF_16BE);
        }
        // GB18030 includes GBK, in which Chinese Windows saves text and CSV.
        return List.of(UTF_8, Charset.forName("GB18030"));
    }
}
