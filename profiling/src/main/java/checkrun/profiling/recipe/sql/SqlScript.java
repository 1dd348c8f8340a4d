package checkrun.profiling.recipe.sql;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits SQL into statements and fills in its parameters, minding quotes and comments. */
final class SqlScript {
    private static final Pattern TOKEN = Pattern.compile(
            "'[^']*+'|\"[^\"]*+\"|`[^`]*+`|\\[[^]]*+]|--[^\\n]*+|/\\*.*?(?:\\*/|\\z)|:\\w+|;", Pattern.DOTALL);

    private SqlScript() {}

    /** Without their comments. */
    static List<String> statements(String script) {
        String marked = TOKEN.matcher(script)
                .replaceAll(token -> token.group().equals(";")
                        ? "\0"
                        : token.group().startsWith("--") || token.group().startsWith("/*")
                                ? " "
                                : Matcher.quoteReplacement(token.group()));
        return Arrays.stream(marked.split("\0"))
                .map(String::strip)
                .filter(statement -> !statement.isEmpty())
                .toList();
    }

    static List<String> parameters(String statement) {
        return TOKEN.matcher(statement)
                .results()
                .map(token -> token.group())
                .filter(token -> token.startsWith(":"))
                .toList();
    }

    static String filled(String statement, Map<String, Long> values) {
        return TOKEN.matcher(statement)
                .replaceAll(token -> values.containsKey(token.group())
                        ? "(" + values.get(token.group()) + ")"
                        : Matcher.quoteReplacement(token.group()));
    }
}
