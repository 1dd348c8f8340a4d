package checkrun.checks.parser;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Small readings of tool output. Each gives null where the text holds no such value, as with "N/A". */
public final class Text {
    private static final Pattern ESCAPE = Pattern.compile("\\x1B\\[[0-9;?]*[A-Za-z]");
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Pattern PCI_ADDRESS =
            Pattern.compile("(?:([0-9a-f]{4,8}):)?([0-9a-f]{2}:[0-9a-f]{2}\\.[0-7])");

    private Text() {}

    /** Some tools print colours even into a pipe. */
    public static String withoutEscapes(String text) {
        return ESCAPE.matcher(text).replaceAll("").replace("\r\n", "\n");
    }

    /** The lines that are not blank, without the space around them. */
    public static List<String> lines(String text) {
        return text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    }

    public static List<String> words(String line) {
        return line.isBlank() ? List.of() : List.of(SPACES.split(line.strip(), -1));
    }

    /** The first group of the first match. */
    public static @Nullable String find(Pattern pattern, @Nullable String text) {
        if (text == null) {
            return null;
        }
        Matcher matcher = pattern.matcher(text);
        return matcher.find() ? matcher.group(1) : null;
    }

    public static @Nullable Long integer(Pattern pattern, @Nullable String text) {
        String found = find(pattern, text);
        return found == null ? null : Long.valueOf(found);
    }

    public static @Nullable Double decimal(Pattern pattern, @Nullable String text) {
        String found = find(pattern, text);
        return found == null ? null : Double.valueOf(found);
    }

    public static @Nullable String stated(@Nullable String value) {
        return value == null || value.isBlank() || value.strip().equalsIgnoreCase("N/A") ? null : value.strip();
    }

    public static long count(Pattern pattern, String text) {
        return pattern.matcher(text).results().count();
    }

    /** Tools spell a PCI address with a domain of eight digits, four or none; sysfs has four. */
    public static @Nullable String pciAddress(@Nullable String text) {
        Matcher matcher = PCI_ADDRESS.matcher(text == null ? "" : text.toLowerCase(Locale.ROOT));
        if (!matcher.find()) {
            return null;
        }
        long domain = matcher.group(1) == null ? 0 : Long.parseLong(matcher.group(1), 16);
        return "%04x:%s".formatted(domain, matcher.group(2));
    }

    /** Cuts lines into sections, each beginning at a line that {@code heading} finds; earlier lines are dropped. */
    public static List<Section> sections(List<String> lines, Pattern heading) {
        List<Section> sections = new ArrayList<>();
        for (String line : lines) {
            Matcher matcher = heading.matcher(line);
            if (matcher.find()) {
                sections.add(new Section(matcher.toMatchResult(), line, new ArrayList<>()));
            } else if (!sections.isEmpty()) {
                sections.get(sections.size() - 1).lines().add(line);
            }
        }
        return sections;
    }

    /** The value after the first colon of the first line with this key. */
    public static @Nullable String field(List<String> lines, String key) {
        for (String line : lines) {
            if (line.startsWith(key)
                    && line.substring(key.length()).stripLeading().startsWith(":")) {
                return stated(line.substring(line.indexOf(':', key.length()) + 1));
            }
        }
        return null;
    }

    public record Section(MatchResult heading, String headingLine, List<String> lines) {
        public long index() {
            return Long.parseLong(heading.group(1));
        }

        public @Nullable String field(String key) {
            return Text.field(lines, key);
        }
    }
}
