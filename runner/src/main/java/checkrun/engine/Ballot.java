package checkrun.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import checkrun.expression.Expression;
import checkrun.expression.Scope;
import checkrun.expression.Values;
import checkrun.playbook.Check;
import checkrun.playbook.Comparison;
import checkrun.record.Result;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One host's part in a {@code same} check, as plain data that can be judged on another machine.
 *
 * @param kind the value of {@code among}; null if it has none
 * @param values by key, where a single value has the empty key; null if the host does not state it
 * @param minor whether a difference only warns, as a missing value does with {@code optional}
 */
public record Ballot(
        String check,
        String what,
        String among,
        @Nullable String kind,
        @Nullable Map<String, String> values,
        @Nullable String good,
        boolean minor,
        boolean optional,
        @Nullable String advice) {

    public Ballot {
        List.of(check, what, among).forEach(Objects::requireNonNull);
        values = values == null ? null : Map.copyOf(values);
    }

    static Ballot cast(Check check, Scope scope) {
        Comparison comparison = requireNonNull(check.comparison());
        Expression among = comparison.among();
        return new Ballot(
                check.id(),
                comparison.what() == null ? check.id() : comparison.what().text(scope.preview()),
                among == null ? "" : among.source(),
                among == null ? "" : stated(among, scope).map(Values::text).orElse(null),
                stated(comparison.value(), scope).map(Ballot::byKey).orElse(null),
                comparison.good() == null ? null : comparison.good().textOr(scope, ""),
                check.criteria().severity().textOr(scope, "fail").equals("warn"),
                check.criteria().onUnknown().textOr(scope, "unknown").equals("warn"),
                check.advice() == null
                        ? null
                        : check.advice().text(scope.preview()).strip());
    }

    /** Another host's, from an earlier run. */
    Ballot withValues(Result.Compared earlier) {
        return new Ballot(check, what, among, earlier.kind(), earlier.values(), good, minor, optional, advice);
    }

    private static Optional<Object> stated(Expression fact, Scope scope) {
        return fact.evaluateIfAble(scope).filter(value -> !value.equals(""));
    }

    private static Map<String, String> byKey(Object value) {
        return value instanceof Map<?, ?> map
                ? map.entrySet().stream()
                        .collect(toMap(entry -> entry.getKey().toString(), entry -> Values.text(entry.getValue())))
                : Map.of("", Values.text(value));
    }
}
