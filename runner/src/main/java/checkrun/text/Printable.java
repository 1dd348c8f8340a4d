package checkrun.text;

import java.util.regex.Pattern;

/** Keeps text from hosts and files from acting on a terminal. */
public final class Printable {
    private static final Pattern COLOUR = Pattern.compile("\\x1B\\[[0-9;]*m");
    private static final Pattern CONTROL =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF\\u202A-\\u202E\\u2066-\\u2069&&[^\\n\\t]]");

    private Printable() {}

    /** Drops colours, and spells out other control characters but line ends and tabs. */
    public static String block(String text) {
        return CONTROL.matcher(COLOUR.matcher(text).replaceAll(""))
                .replaceAll(
                        control -> "\\\\x%02x".formatted((int) control.group().charAt(0)));
    }

    public static String line(String text) {
        return block(text).replace("\n", "\\n").replace('\t', ' ');
    }

    public static String shorten(String text, int limit) {
        return text.codePointCount(0, text.length()) <= limit
                ? text
                : text.substring(0, text.offsetByCodePoints(0, limit - 3)) + "...";
    }

    /** In a terminal's columns, of which a Chinese character takes two. */
    public static int width(String text) {
        return text.codePoints()
                .map(c -> (c >= 0x2e80 && c <= 0xa4cf) || (c >= 0xac00 && c <= 0xd7a3) || (c >= 0xff00 && c <= 0xff60)
                        ? 2
                        : 1)
                .sum();
    }

    public static String padded(String text, int width) {
        return text + " ".repeat(Math.max(0, width - width(text)));
    }

    /** The beginning and the end of long output. */
    public static String clipped(String text, int limit) {
        int count = text.codePointCount(0, text.length());
        return count <= limit
                ? text
                : text.substring(0, text.offsetByCodePoints(0, limit / 2)) + "\n[... " + (count - limit) + " ...]\n"
                        + text.substring(text.offsetByCodePoints(text.length(), -limit / 2));
    }
}
