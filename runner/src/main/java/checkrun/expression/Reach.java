package checkrun.expression;

import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The parts of a value that an expression can read. CEL walks the whole of a value before each {@code .?}, so
 * {@code host.?facts.?gpu} would cost a walk through every fact, were the others not left out.
 */
final class Reach {
    static final String OPTIONAL_SELECT = "_?._";

    private final Map<String, Reach> fields = new HashMap<>();
    private boolean whole;

    /** One step of a path: {@code owner.field} or {@code owner.?field}. */
    private record Step(CelExpr owner, String field) {}

    /** Notes that the expression is read whole, if it is a path from a name. */
    void add(CelExpr expression) {
        follow(expression).ifPresent(reach -> reach.whole = true);
    }

    private Optional<Reach> follow(CelExpr path) {
        return path.getKind() == CelExpr.ExprKind.Kind.IDENT
                ? Optional.of(field(path.ident().name()))
                : lastStep(path).flatMap(step -> follow(step.owner()).map(owner -> owner.field(step.field())));
    }

    private static Optional<Step> lastStep(CelExpr path) {
        if (path.getKind() == CelExpr.ExprKind.Kind.SELECT) {
            return Optional.of(new Step(path.select().operand(), path.select().field()));
        }
        CelExpr.CelCall call = path.callOrDefault();
        return call.function().equals(OPTIONAL_SELECT)
                ? Optional.of(call.args().get(1).constant())
                        .map(CelConstant::stringValue)
                        .map(field -> new Step(call.args().get(0), field))
                : Optional.empty();
    }

    private Reach field(String name) {
        return fields.computeIfAbsent(name, key -> new Reach());
    }

    /** The value of that name, without the entries that no path leads to. */
    Object trim(String name, Object value) {
        Reach reach = fields.get(name);
        if (reach == null || reach.whole || !(value instanceof Map<?, ?> entries)) {
            return value;
        }
        Map<String, Object> kept = new HashMap<>();
        for (String field : reach.fields.keySet()) {
            Object inner = entries.get(field);
            if (inner != null) {
                kept.put(field, reach.trim(field, inner));
            }
        }
        return kept;
    }
}
