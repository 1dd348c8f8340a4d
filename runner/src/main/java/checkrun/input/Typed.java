package checkrun.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.regex.Pattern;

/** Undoes what a Chinese keyboard or a pasted page does to ASCII text. */
public final class Typed {
    private static final Pattern INVISIBLE = Pattern.compile("[\\u200B-\\u200D\\u2060]");
    private static final String LOOKALIKES = "。、【】“”‘’‐‑–—−";
    private static final String PLAIN = ".,[]\"\"''-----";

    private Typed() {}

    /** For names, numbers and punctuation. */
    public static String ascii(String text) {
        if (isAscii(text)) {
            return text;
        }
        String plain = Normalizer.normalize(INVISIBLE.matcher(text).replaceAll(""), Normalizer.Form.NFKC);
        for (int i = 0; i < LOOKALIKES.length(); i++) {
            plain = plain.replace(LOOKALIKES.charAt(i), PLAIN.charAt(i));
        }
        return plain;
    }

    /** For a value: ８ becomes 8, but a Chinese sentence keeps its punctuation. */
    public static String value(String text) {
        String plain = ascii(text);
        return isAscii(plain) ? plain : text;
    }

    private static boolean isAscii(String text) {
        return text.getBytes(UTF_8).length == text.length();
    }
}
