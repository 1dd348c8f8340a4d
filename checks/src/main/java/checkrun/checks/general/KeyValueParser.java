package checkrun.checks.general;

import checkrun.checks.parser.Parser;
import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A map from lines of {@code key: value} or {@code key=value}. */
public final class KeyValueParser implements Parser {
    private final Pattern separator;

    public KeyValueParser(@Nullable String separator) {
        if (separator != null && separator.isEmpty()) {
            throw new IllegalArgumentException("the separator is empty");
        }
        this.separator = Pattern.compile(separator == null ? "[:=]" : Pattern.quote(separator));
    }

    @Override
    public Object parse(String text) throws UnreadableException {
        Map<String, String> values = new LinkedHashMap<>();
        Set<String> ambiguous = new HashSet<>();
        for (String line : Text.lines(text)) {
            String[] parts = separator.split(line, 2);
            if (parts.length == 2 && !parts[0].isBlank()) {
                String earlier = values.put(parts[0].strip(), parts[1].strip());
                if (earlier != null && !earlier.equals(parts[1].strip())) {
                    ambiguous.add(parts[0].strip());
                }
            }
        }
        // With one block per device, keeping either value would let one device answer for all.
        values.keySet().removeAll(ambiguous);
        if (values.isEmpty()) {
            throw new UnreadableException("no key has a single value");
        }
        return values;
    }
}
