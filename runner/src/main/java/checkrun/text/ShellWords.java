package checkrun.text;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Quoting for a POSIX shell. */
public final class ShellWords {
    // An "=" is safe only where the word cannot be taken for an assignment.
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_@%+:,./-]+|-[A-Za-z0-9_@%+:,./=-]+");
    private static final Set<String> RESERVED = Set.of(
            "case",
            "coproc",
            "do",
            "done",
            "elif",
            "else",
            "esac",
            "fi",
            "for",
            "function",
            "if",
            "in",
            "select",
            "then",
            "time",
            "until",
            "while");

    private ShellWords() {}

    /** The text as one word, in quotes only if it needs them. */
    public static String word(String text) {
        return PLAIN.matcher(text).matches() && !RESERVED.contains(text) ? text : quoted(text);
    }

    public static String quoted(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    public static String line(List<String> words) {
        return words.stream().map(ShellWords::word).collect(joining(" "));
    }
}
