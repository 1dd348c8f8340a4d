package checkrun.expression;

import java.util.List;
import java.util.Optional;

/** A value that depends on a scope: an expression, a template, or a list or map of them. */
@FunctionalInterface
public interface Computed {
    /** @throws EvaluationException if it has no value in this scope */
    Object evaluate(Scope scope);

    default Optional<Object> evaluateIfAble(Scope scope) {
        try {
            return Optional.of(evaluate(scope));
        } catch (EvaluationException e) {
            return Optional.empty();
        }
    }

    default String text(Scope scope) {
        return Values.text(evaluate(scope));
    }

    /** For a setting that softens a verdict: without a value it is the strict {@code fallback}. */
    default String textOr(Scope scope, String fallback) {
        return evaluateIfAble(scope).map(Values::text).orElse(fallback);
    }

    default List<?> list(Scope scope) {
        Object value = evaluate(scope);
        if (value instanceof List<?> list) {
            return list;
        }
        throw new EvaluationException("expected a list, not " + Values.describe(value));
    }
}
