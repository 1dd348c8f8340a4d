package checkrun.expression;

import static java.util.Objects.requireNonNull;

import dev.cel.common.ast.CelExpr;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The value of each part of one evaluation, from which "expected" and "observed" follow. */
final class Trace {
    private static final Map<String, String> COMPARISONS = Map.of(
            "_==_", "", "_!=_", "not ", "_<_", "< ", "_<=_", "<= ", "_>_", "> ", "_>=_", ">= ", "@in", "one of ");
    private static final Map<String, String> MIRRORED =
            Map.of("_==_", "_==_", "_!=_", "_!=_", "_<_", "_>_", "_<=_", "_>=_", "_>_", "_<_", "_>=_", "_<=_");
    private static final Set<String> TEXT_TESTS = Set.of("contains", "startsWith", "endsWith", "matches");

    private final Map<Long, Object> values = new HashMap<>();
    private final Map<Long, CelExpr.CelCall> calls;
    private final Cost cost = new Cost();
    private @Nullable String confusion;

    /** @param calls as {@link FreeNames#calls} */
    Trace(Map<Long, CelExpr.CelCall> calls) {
        this.calls = calls;
    }

    void saw(CelExpr part, Object value) {
        values.put(part.id(), value);
        cost.charge(value);
        CelExpr.CelCall next = calls.get(part.id());
        if (next != null) {
            cost.foresee(
                    next.function(),
                    Stream.concat(next.target().stream(), next.args().stream())
                            .<@Nullable Object>map(argument -> values.get(argument.id()))
                            .toList());
        }
        CelExpr.CelCall call = part.callOrDefault();
        // In CEL "0" != 0 is simply true, which would pass a check on text that nobody converted.
        if (call.function().equals("_==_") || call.function().equals("_!=_")) {
            Object left = values.get(call.args().get(0).id());
            Object right = values.get(call.args().get(1).id());
            if ((left instanceof String && right instanceof Number)
                    || (left instanceof Number && right instanceof String)) {
                confusion = "cannot compare " + Values.describe(left) + " with " + Values.describe(right)
                        + "; convert one with number() or string()";
            }
        }
    }

    void finish(CelExpr root, Object result) {
        cost.settle();
        if (confusion != null) {
            throw new EvaluationException(confusion);
        }
        values.put(root.id(), result);
    }

    Object valueOf(CelExpr part) {
        return requireNonNull(values.get(part.id()));
    }

    /** Explains a part that came out false, if it has a shape that can be explained. */
    Optional<Expression.Mismatch> explain(CelExpr part) {
        CelExpr.CelCall call = part.callOrDefault();
        List<CelExpr> arguments = call.args();
        return switch (call.function()) {
            case "_&&_", "_?_:_" ->
                arguments.stream()
                        .skip(call.function().equals("_&&_") ? 0 : 1)
                        .filter(argument -> Boolean.FALSE.equals(values.get(argument.id())))
                        .findFirst()
                        .flatMap(this::explain);
            case "_||_" -> explain(arguments.get(arguments.size() - 1));
            case "!_" -> textTest(arguments.get(0).callOrDefault(), "not ");
            default -> COMPARISONS.containsKey(call.function()) ? comparison(call) : textTest(call, "");
        };
    }

    private Optional<Expression.Mismatch> comparison(CelExpr.CelCall call) {
        CelExpr left = call.args().get(0);
        CelExpr right = call.args().get(1);
        if (left.getKind() != CelExpr.ExprKind.Kind.CONSTANT) {
            return mismatch(COMPARISONS.get(call.function()), right, left);
        }
        String mirrored = MIRRORED.get(call.function());
        return mismatch(mirrored == null ? "contains " : COMPARISONS.get(mirrored), left, right);
    }

    private Optional<Expression.Mismatch> textTest(CelExpr.CelCall call, String negation) {
        return call.target()
                .filter(target -> TEXT_TESTS.contains(call.function()))
                .flatMap(target ->
                        mismatch(negation + call.function() + " ", call.args().get(0), target));
    }

    private Optional<Expression.Mismatch> mismatch(@Nullable String relation, CelExpr expected, CelExpr observed) {
        if (!values.containsKey(expected.id()) || !values.containsKey(observed.id())) {
            return Optional.empty();
        }
        return Optional.of(
                new Expression.Mismatch(relation + Values.brief(valueOf(expected)), Values.brief(valueOf(observed))));
    }
}
