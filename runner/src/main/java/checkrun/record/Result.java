package checkrun.record;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The answer of one check for one host. Host, check, item and round identify it.
 *
 * @param attempt the one that counts, which is the last
 * @param round null outside a pairs stage
 * @param ranOn the host that ran the command; in a pair it may be the other member
 * @param repeat shell text that runs the command as it was run, with its variables and files
 * @param facts what the check lists with {@code show}; a null value is a fact that could not be had
 * @param notes what an operator should know although nothing is wrong; for a check that did not run, why
 */
public record Result(
        String host,
        String stage,
        String check,
        String name,
        Status status,
        long durationMs,
        @Nullable Object item,
        int attempt,
        @Nullable Integer round,
        List<String> peers,
        @Nullable String ranOn,
        boolean inContainer,
        @Nullable String command,
        @Nullable String repeat,
        @Nullable String advice,
        List<Metric> metrics,
        List<Finding> findings,
        List<String> notes,
        Map<String, @Nullable Object> facts) {

    public Result {
        facts = requireNonNullElse(facts, Map.of());
    }

    public record Metric(
            String name, Number value, @Nullable String unit) {}
}
