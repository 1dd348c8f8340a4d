package checkrun.record;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The answer of one check for one host. Host, check, item and round identify it.
 *
 * @param attempt the one that counts, which is the last
 * @param round of a pair or a group, or 2 where a slow host repeats a check; otherwise null
 * @param ranOn the host that ran the command; in a pair it may be the other member
 * @param repeat shell text that runs the command as it was run, with its variables and files
 * @param facts what the check lists with {@code show}; a null value is a fact that could not be had
 * @param notes what an operator should know although nothing is wrong; for a check that did not run, why
 * @param compared the host's part in a comparison, which a later rerun compares with
 * @param excused whether a retest has laid it to another host, so that it does not count
 * @param ageS for a result that a rerun took over, how many seconds earlier its run began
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
        Map<String, @Nullable Object> facts,
        @Nullable Compared compared,
        boolean excused,
        long ageS) {

    /** @param values by key, where a single value has the empty key */
    public record Compared(String kind, Map<String, String> values) {}

    public Result {
        List.of(host, stage, check, name, status, peers, metrics, findings, notes)
                .forEach(Objects::requireNonNull);
        facts = requireNonNullElse(facts, Map.of());
    }

    /** @param item as JSON, which is the same before and after it was recorded */
    public record Key(
            String host,
            String check,
            String item,
            @Nullable Integer round) {
        public static Key of(String host, String check, @Nullable Object item, @Nullable Integer round) {
            return new Key(host, check, item == null ? "" : Json.compact(item), round);
        }

        public Key on(String other) {
            return new Key(other, check, item, round);
        }
    }

    public Key key() {
        return Key.of(host, check, item, round);
    }

    /** With its prose changed: the name, the findings, the notes and the advice. */
    public Result reworded(UnaryOperator<String> change) {
        return new Result(
                host,
                stage,
                check,
                change.apply(name),
                status,
                durationMs,
                item,
                attempt,
                round,
                peers,
                ranOn,
                inContainer,
                command,
                repeat,
                advice == null ? null : change.apply(advice),
                metrics,
                findings.stream().map(finding -> finding.reworded(change)).toList(),
                notes.stream().map(change).toList(),
                facts,
                compared,
                excused,
                ageS);
    }

    public Result with(boolean isExcused, long age) {
        return new Result(
                host,
                stage,
                check,
                name,
                status,
                durationMs,
                item,
                attempt,
                round,
                peers,
                ranOn,
                inContainer,
                command,
                repeat,
                advice,
                metrics,
                findings,
                notes,
                facts,
                compared,
                isExcused,
                age);
    }

    /** A finding's own advice stands in for the check's. */
    public @Nullable String adviceFor(Finding finding) {
        return finding.advice() != null ? finding.advice() : advice;
    }

    public record Metric(
            String name, Number value, @Nullable String unit) {}
}
