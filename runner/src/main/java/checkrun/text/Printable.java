package checkrun.text;

import java.util.regex.Pattern;

/** Keeps text from hosts and files from acting on a terminal. */
public final class Printable {
    private static final Pattern COLOUR = Pattern.compile("\\x1B\\[[0-9;]*m");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\\n\\t]]");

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
}
