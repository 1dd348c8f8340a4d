package checkrun.input;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Mends YAML's own punctuation where only one reading is possible. Values are not touched, and no line moves. */
final class YamlMending {
    private static final Pattern LINE = Pattern.compile("([ \\u00A0]*+(?:-[ \\u00A0\\u3000]++)*+)(.*)");
    private static final Pattern KEY =
            Pattern.compile("([\\w.-]++)(?:\\uFF1A[ \\u00A0\\u3000]*+|:[\\u00A0\\u3000][ \\u00A0\\u3000]*+)(.*)");
    private static final Pattern OPENS_BLOCK = Pattern.compile("(?:[^#]*:)?\\s*+(?:[&!]\\S++\\s*+)*+(?:#.*)?|---.*");
    private static final Pattern ODD_INDENT = Pattern.compile("[\\t\\u3000]++[^\\s#].*");
    private static final Pattern PAIR = Pattern.compile("[^\\s\\[{|>\"'][^#]*?:\\s.*");

    private YamlMending() {}

    static String mend(String text, String file, Problems problems) {
        if (Stream.of("\u00A0", "\u3000", "\uFF1A", "\t", "```").noneMatch(text::contains)) {
            return text;
        }
        StringBuilder mended = new StringBuilder(text.length());
        // Lines indented beyond this continue a value.
        int owner = Integer.MAX_VALUE;
        int number = 0;
        for (String line : text.split("\n", -1)) {
            Matcher parts = LINE.matcher(line);
            int indent =
                    (int) line.chars().takeWhile(c -> c == ' ' || c == '\u00A0').count();
            mended.append(number++ == 0 ? "" : "\n");
            if (indent > owner || line.isBlank() || !parts.matches()) {
                mended.append(line);
                continue;
            }
            String lead = parts.group(1).replace('\u00A0', ' ').replace('\u3000', ' ');
            Matcher key = KEY.matcher(parts.group(2));
            String rest =
                    key.matches() ? key.group(1) + ": " + key.group(2) : line.startsWith("```") ? "" : parts.group(2);
            if (ODD_INDENT.matcher(rest).matches()) {
                String what = rest.startsWith("\t") ? "a tab" : "a full-width space";
                problems.error(
                        new Position(file, number, lead.length() + 1),
                        what + " has no set width in YAML; indent with spaces");
            }
            if (!rest.startsWith("#")) {
                owner = OPENS_BLOCK.matcher(rest).matches()
                        ? Integer.MAX_VALUE
                        : PAIR.matcher(rest).matches() ? lead.length() : indent;
            }
            mended.append(lead).append(rest.replace('\u3000', ' ').isBlank() ? "" : rest);
        }
        return mended.toString();
    }
}
