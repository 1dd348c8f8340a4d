package checkrun.plan;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The values that nothing written may hold. */
public final class Secrets {
    private static final String MASK = "(secret)";
    private static final int SHORTEST_PART = 4;

    private final Set<String> values;
    /** Longest first, so that no part of a longer one is left. */
    private final List<String> spellings;

    Secrets(Set<String> values) {
        this.values = values;
        this.spellings = values.stream()
                .flatMap(value -> Stream.concat(
                        Stream.of(value),
                        value.lines().map(String::strip).filter(line -> line.length() >= SHORTEST_PART)))
                .flatMap(value -> Stream.of(value, quoted(value)))
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    /** Shorter values would be found in commands by chance. */
    public boolean appearIn(String text) {
        return values.stream()
                .anyMatch(value ->
                        value.length() >= SHORTEST_PART && (text.contains(value) || text.contains(quoted(value))));
    }

    /** As it stands inside single quotes. */
    private static String quoted(String value) {
        return value.replace("'", "'\\''");
    }

    public String mask(String text) {
        String masked = text;
        for (String spelling : spellings) {
            masked = masked.replace(spelling, MASK);
            // Findings shorten long text, perhaps in the middle of a secret.
            for (int end = masked.contains("...") ? Math.min(spelling.length(), 300) : 0; end >= SHORTEST_PART; end--) {
                masked = masked.replace(spelling.substring(0, end) + "...", MASK + "...");
            }
        }
        return masked;
    }

    /** Masks every text in plain data. */
    public Object maskData(Object data) {
        if (data instanceof List<?> items) {
            return items.stream().map(this::maskData).toList();
        }
        if (data instanceof Map<?, ?> map) {
            Map<String, Object> masked = new LinkedHashMap<>();
            map.forEach((key, value) -> masked.put(mask(key.toString()), maskData(value)));
            return masked;
        }
        return data instanceof String text ? mask(text) : data;
    }
}
