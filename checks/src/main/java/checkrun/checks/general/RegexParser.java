package checkrun.checks.general;

import checkrun.checks.parser.Parser;
import checkrun.checks.parser.Regex;
import checkrun.checks.parser.UnreadableException;
import com.google.re2j.Matcher;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A list with a map of the named groups for each match. */
public final class RegexParser implements Parser {
    private final String source;
    private final Regex pattern;

    public RegexParser(@Nullable String source) {
        if (source == null) {
            throw new IllegalArgumentException("parser 'regex' needs a 'pattern'");
        }
        this.source = source;
        this.pattern = new Regex(source, true);
        if (pattern.groupNames().isEmpty()) {
            throw new IllegalArgumentException("the pattern needs a named group, such as (?P<value>\\d+)");
        }
    }

    @Override
    public Object parse(String text) throws UnreadableException {
        List<Map<String, String>> matches = pattern.findAll(text, this::groups);
        if (matches.isEmpty()) {
            throw new UnreadableException("nothing matches " + source);
        }
        return matches;
    }

    private Map<String, String> groups(Matcher matcher) {
        Map<String, String> groups = new TreeMap<>();
        for (String name : pattern.groupNames()) {
            String value = matcher.group(name);
            if (value != null) {
                groups.put(name, value);
            }
        }
        return groups;
    }
}
