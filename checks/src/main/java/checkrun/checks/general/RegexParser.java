package checkrun.checks.general;

import checkrun.checks.parser.Parser;
import checkrun.checks.parser.UnreadableException;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A list with a map of the named groups for each match. RE2 keeps the cost linear in the text. */
public final class RegexParser implements Parser {
    private final Pattern pattern;

    public RegexParser(@Nullable String pattern) {
        if (pattern == null) {
            throw new IllegalArgumentException("parser 'regex' needs a 'pattern'");
        }
        try {
            this.pattern = Pattern.compile(pattern, Pattern.MULTILINE);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        if (this.pattern.namedGroups().isEmpty()) {
            throw new IllegalArgumentException("the pattern needs a named group, such as (?P<value>\\d+)");
        }
    }

    @Override
    public Object parse(String text) throws UnreadableException {
        List<Map<String, String>> matches = new ArrayList<>();
        Matcher matcher = pattern.matcher(text);
        while (matcher.find()) {
            Map<String, String> groups = new TreeMap<>();
            for (String name : pattern.namedGroups().keySet()) {
                String value = matcher.group(name);
                if (value != null) {
                    groups.put(name, value);
                }
            }
            matches.add(groups);
        }
        if (matches.isEmpty()) {
            throw new UnreadableException("nothing matches " + pattern.pattern());
        }
        return matches;
    }
}
