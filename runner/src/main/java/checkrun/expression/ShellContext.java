package checkrun.expression;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows a shell script far enough to tell whether a quoted word, put in here, would still be one. */
final class ShellContext {
    private static final Pattern HERE_DOCUMENT = Pattern.compile("<<-?[ \\t]*([^\\s;&|<>()]*)");
    private static final Pattern CASE = Pattern.compile("(case|esac)(?![^\\s;)])");

    private enum Kind {
        COMMANDS(""),
        CASE_BODY(""),
        SINGLE("inside single quotes"),
        ESCAPED_SINGLE("inside single quotes"),
        DOUBLE("inside double quotes"),
        BACKTICKS("inside backticks"),
        PARAMETER("inside ${...}"),
        ARITHMETIC("inside $((...))"),
        COMMENT("in a comment"),
        HERE("in a here-document");

        final String danger;

        Kind(String danger) {
            this.danger = danger;
        }
    }

    private final Deque<Kind> open = new ArrayDeque<>(List.of(Kind.COMMANDS));
    private final Deque<String> delimiters = new ArrayDeque<>();
    private final StringBuilder hereLine = new StringBuilder();
    private char previous = '\n';
    private @Nullable String dangling;

    /** Passes over a hole, and says what makes its place unsafe. */
    Optional<String> hole() {
        String danger = dangling != null ? dangling : open.element().danger;
        if (danger.isEmpty() && open.contains(Kind.ARITHMETIC)) {
            danger = Kind.ARITHMETIC.danger;
        }
        previous = 'x';
        hereLine.append('\0');
        dangling = null;
        return danger.isEmpty() ? Optional.empty() : Optional.of(danger);
    }

    void read(String text) {
        int at = 0;
        while (at < text.length()) {
            int length = step(text, at);
            previous = text.charAt(at) == '\\' && !text.startsWith("\\\n", at) ? 'x' : text.charAt(at + length - 1);
            at += length;
        }
    }

    /** Returns how many characters it took. */
    private int step(String text, int at) {
        char c = text.charAt(at);
        Kind kind = open.element();
        if (kind == Kind.HERE) {
            hereDocument(c);
        } else if (kind == Kind.SINGLE) {
            closeIf(c == '\'');
        } else if (kind == Kind.COMMENT) {
            if (c == '\n') {
                open.pop();
                return step(text, at);
            }
        } else if (at + 1 == text.length() && (c == '\\' || c == '$')) {
            dangling = "right after '" + c + "'";
        } else if (c == '\\') {
            return 2;
        } else if (kind == Kind.ESCAPED_SINGLE || kind == Kind.BACKTICKS) {
            closeIf(c == (kind == Kind.BACKTICKS ? '`' : '\''));
        } else {
            return expansion(text, at, kind);
        }
        return 1;
    }

    private int expansion(String text, int at, Kind kind) {
        char c = text.charAt(at);
        if (text.startsWith("$((", at)) {
            open.push(Kind.ARITHMETIC);
            open.push(Kind.ARITHMETIC);
            return 3;
        }
        if (text.startsWith("$(", at) || text.startsWith("${", at)) {
            open.push(text.charAt(at + 1) == '(' ? Kind.COMMANDS : Kind.PARAMETER);
            return 2;
        }
        if (c == '`') {
            open.push(Kind.BACKTICKS);
        } else if (kind == Kind.DOUBLE) {
            closeIf(c == '"');
        } else if (c == '"') {
            open.push(Kind.DOUBLE);
        } else if (c == '\'' && !(kind == Kind.PARAMETER && open.contains(Kind.DOUBLE))) {
            open.push(previous == '$' ? Kind.ESCAPED_SINGLE : Kind.SINGLE);
        } else if (kind == Kind.PARAMETER) {
            closeIf(c == '}');
        } else if (c == '(') {
            // To bash, "((" opens arithmetic without a "$".
            open.push(kind == Kind.ARITHMETIC || text.startsWith("((", at) ? Kind.ARITHMETIC : Kind.COMMANDS);
        } else if (c == ')') {
            closeIf(kind != Kind.CASE_BODY && open.size() > 1);
        } else if (kind != Kind.ARITHMETIC) {
            return command(text, at, kind);
        }
        return 1;
    }

    private int command(String text, int at, Kind kind) {
        char c = text.charAt(at);
        boolean wordStart = Character.isWhitespace(previous) || ";&|()".indexOf(previous) >= 0;
        Matcher keyword = CASE.matcher(text).region(at, text.length());
        Matcher here = HERE_DOCUMENT.matcher(text).region(at, text.length());
        if (text.startsWith("<<<", at)) {
            return 3;
        }
        if (here.lookingAt()) {
            delimiters.add(here.group(1).replaceAll("['\"\\\\]", ""));
            dangling = here.end() == text.length() ? "in a here-document's delimiter" : null;
            return here.end() - at;
        }
        if (c == '#' && wordStart) {
            open.push(Kind.COMMENT);
        } else if (c == '\n' && !delimiters.isEmpty()) {
            hereLine.setLength(0);
            open.push(Kind.HERE);
        } else if (wordStart && keyword.lookingAt()) {
            // The ")" after a pattern closes nothing.
            if (keyword.group(1).equals("case")) {
                open.push(Kind.CASE_BODY);
            } else {
                closeIf(kind == Kind.CASE_BODY);
            }
        }
        return 1;
    }

    private void hereDocument(char c) {
        if (c != '\n') {
            hereLine.append(c);
            return;
        }
        if (hereLine.toString().replaceFirst("^\t+", "").equals(delimiters.peek())) {
            delimiters.remove();
            closeIf(delimiters.isEmpty());
        }
        hereLine.setLength(0);
    }

    private void closeIf(boolean closes) {
        if (closes) {
            open.pop();
        }
    }
}
