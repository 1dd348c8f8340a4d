package checkrun.checks.musa;

import checkrun.checks.parser.Parser;
import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.regex.Pattern;

/** The one line that {@code mthreads-gmi} prints on stdout, in any mode, in place of an answer. */
public record GmiError(String error, String message) {
    private static final Pattern LINE = Pattern.compile("(?m)^\\s*Error: *(.+)$");

    /** Reads an answer with {@code parser}, or else the error that stands in its place. */
    public static Parser or(Parser parser) {
        return parser.widened(GmiError.class, text -> {
            try {
                return parser.parse(text);
            } catch (UnreadableException e) {
                String message = Text.find(LINE, text);
                // Among other lines it may concern one card of a layout that we do not know.
                if (message == null || Text.lines(text).size() > 1) {
                    throw e;
                }
                return new GmiError(kind(message), message.strip());
            }
        });
    }

    private static String kind(String message) {
        if (message.contains("initialize mtml")) {
            return "mtml-init";
        }
        if (message.contains("not available")) {
            return "not-available";
        }
        return message.contains("wrong option") ? "usage" : "other";
    }
}
