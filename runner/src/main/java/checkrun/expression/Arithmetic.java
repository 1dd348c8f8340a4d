package checkrun.expression;

import dev.cel.runtime.CelFunctionBinding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/** CEL's four operators refuse to mix whole and decimal numbers; these allow {@code 0.9 * total}. */
final class Arithmetic {
    private Arithmetic() {}

    static List<CelFunctionBinding> bindings() {
        return List.of(
                CelFunctionBinding.from("_+_", Object.class, Object.class, Arithmetic::add),
                operator("-", Math::subtractExact, (a, b) -> a - b),
                operator("*", Math::multiplyExact, (a, b) -> a * b),
                operator("/", (a, b) -> a / b, (a, b) -> a / b));
    }

    @SuppressWarnings("Immutable") // The operators are pure functions.
    private static CelFunctionBinding operator(String sign, LongBinaryOperator whole, DoubleBinaryOperator decimal) {
        return CelFunctionBinding.from(
                "_" + sign + "_", Object.class, Object.class, (a, b) -> apply(sign, a, b, whole, decimal));
    }

    private static Object add(Object a, Object b) {
        if (a instanceof String left && b instanceof String right) {
            return left + right;
        }
        if (a instanceof List<?> left && b instanceof List<?> right) {
            List<Object> both = new ArrayList<>(left);
            both.addAll(right);
            return both;
        }
        return apply("+", a, b, Math::addExact, Double::sum);
    }

    private static Object apply(
            String sign, Object a, Object b, LongBinaryOperator whole, DoubleBinaryOperator decimal) {
        if (a instanceof Long left && b instanceof Long right) {
            return whole.applyAsLong(left, right);
        }
        if (a instanceof Number left && b instanceof Number right) {
            // Infinity would satisfy any floor.
            double result = decimal.applyAsDouble(left.doubleValue(), right.doubleValue());
            if (Double.isFinite(result)) {
                return result;
            }
        }
        throw new EvaluationException("cannot work out " + Values.describe(a) + " " + sign + " " + Values.describe(b));
    }
}
