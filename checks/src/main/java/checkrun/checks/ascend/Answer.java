package checkrun.checks.ascend;

import checkrun.checks.parser.Text;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a tool said of one chip. These tools take one chip at a time and do not name it, so a check prints
 * "== NPU 3" before each. Text without such a line is one answer with no index.
 */
record Answer(@Nullable Long index, List<String> lines) {
    private static final Pattern MARK = Pattern.compile("^== NPU (\\d+)$");

    static List<Answer> all(String text) {
        List<String> lines = Text.lines(text);
        List<Answer> marked = Text.sections(lines, MARK).stream()
                .map(section -> new Answer(section.index(), section.lines()))
                .toList();
        return marked.isEmpty() ? List.of(new Answer(null, lines)) : marked;
    }

    /** The values of the lines whose key matches, in any case. */
    List<String> values(String key) {
        Pattern entry = Pattern.compile("(?i)^(?:\\[device \\d+])?\\s*(?:" + key + ")\\s*:\\s*(?!N/?A$)(\\S.*)");
        return lines.stream()
                .map(entry::matcher)
                .filter(Matcher::find)
                .map(found -> found.group(1))
                .toList();
    }

    @Nullable
    String value(String key) {
        return values(key).stream().findFirst().orElse(null);
    }

    /** The numbers under a key, which has one or a list in brackets. */
    @Nullable
    List<Long> numbers(String key) {
        List<String> words = Text.words(String.join(" ", values(key)).replaceAll("[\\[\\]]", " "));
        return words.isEmpty() || !words.stream().allMatch(word -> word.matches("\\d{1,18}"))
                ? null
                : words.stream().map(Long::valueOf).toList();
    }

    @Nullable
    Long total(String key) {
        List<Long> numbers = numbers(key);
        return numbers == null
                ? null
                : numbers.stream().mapToLong(Long::longValue).sum();
    }

    /** For a finding about an answer that states nothing. */
    String said() {
        return lines.isEmpty() ? "no output" : lines.get(0);
    }
}
