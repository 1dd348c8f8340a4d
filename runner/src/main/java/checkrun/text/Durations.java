package checkrun.text;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;

/** Durations as people write them: 500ms, 30s, 1m30s, 2h. A bare number is seconds. */
public final class Durations {
    private static final Pattern BARE = Pattern.compile("[\\d.]+");
    private static final Pattern WHOLE = Pattern.compile("(\\d{1,7}(\\.\\d+)? ?(ms|s|m|h)){1,4}");
    private static final Pattern PART = Pattern.compile("([\\d.]+) ?(ms|s|m|h)");
    private static final Map<String, Long> MILLIS = Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L);

    private Durations() {}

    /** @throws IllegalArgumentException unless the text is a duration above zero */
    public static Duration parse(String text) {
        String spelt = BARE.matcher(text).matches() ? text + "s" : text.strip();
        long millis = !WHOLE.matcher(spelt).matches()
                ? 0
                : PART.matcher(spelt)
                        .results()
                        .mapToLong(part -> Math.round(
                                Double.parseDouble(part.group(1)) * requireNonNull(MILLIS.get(part.group(2)))))
                        .sum();
        if (millis == 0) {
            throw new IllegalArgumentException("expected a duration above zero, such as 30s or 5m, not '" + text + "'");
        }
        return Duration.ofMillis(millis);
    }

    public static String format(Duration duration) {
        long millis = duration.toMillis();
        if (millis % 1000 != 0) {
            return millis + "ms";
        }
        return millis % 60_000 == 0 && millis > 0 ? millis / 60_000 + "m" : millis / 1000 + "s";
    }
}
