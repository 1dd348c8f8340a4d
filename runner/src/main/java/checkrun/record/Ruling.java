package checkrun.record;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the trials of a stage show, and why.
 *
 * @param host null for what they show of the whole fleet
 * @param excused the rounds whose results do not count against the host
 */
public record Ruling(String stage, @Nullable String host, Answer answer, String reason, List<Integer> excused) {
    public Ruling {
        List.of(stage, answer, reason, excused).forEach(Objects::requireNonNull);
    }

    public enum Answer {
        NODE,
        LINK,
        FLAKY,
        UNDETERMINED,
        CLEARED,
        SWITCH,
        FABRIC;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
