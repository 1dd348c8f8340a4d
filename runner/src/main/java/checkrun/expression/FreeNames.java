package checkrun.expression;

import dev.cel.common.ast.CelExpr;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the names in an expression that no macro binds, and the functions that it calls. */
final class FreeNames {
    static final Set<String> CELS_OWN =
            Set.of("int", "uint", "double", "bool", "string", "bytes", "list", "map", "type", "null_type");
    private static final Set<String> NAMESPACES = Set.of("math", "lists");

    final Set<String> names = new LinkedHashSet<>();
    final Map<String, Set<String>> fields = new TreeMap<>();
    final Set<String> functions = new LinkedHashSet<>();

    /** The calls of named functions, by the id of the part that is evaluated last before each. */
    final Map<Long, CelExpr.CelCall> calls = new HashMap<>();

    final Reach reach = new Reach();

    private FreeNames() {}

    static FreeNames of(CelExpr expression) {
        FreeNames free = new FreeNames();
        free.visit(expression, CELS_OWN);
        return free;
    }

    private void visit(CelExpr expression, Set<String> bound) {
        reach.add(expression);
        visitParts(expression, bound);
    }

    /** Also for the owner of a selected field, which is not itself read whole. */
    private void visitParts(CelExpr expression, Set<String> bound) {
        switch (expression.getKind()) {
            case IDENT -> {
                if (!bound.contains(expression.ident().name())
                        && !Spelling.isName(expression.ident().name())) {
                    names.add(expression.ident().name());
                }
            }
            case SELECT -> {
                CelExpr operand = expression.select().operand();
                if (operand.selectOrDefault().field().equals("vars")
                        && operand.select().operand().identOrDefault().name().matches("host|peer")) {
                    names.add(expression.select().field());
                }
                String owner = operand.identOrDefault().name();
                if (!owner.isEmpty() && !bound.contains(owner)) {
                    fields.computeIfAbsent(owner, key -> new TreeSet<>())
                            .add(expression.select().field());
                }
                visitParts(operand, bound);
            }
            case CALL -> {
                String function = expression.call().function();
                if (function.equals(Reach.OPTIONAL_SELECT)) {
                    visitParts(expression.call().args().get(0), bound);
                    return;
                }
                String owner = expression
                        .call()
                        .target()
                        .map(target -> target.identOrDefault().name())
                        .orElse("");
                // Operators and the insides of macros have names that no user could write.
                if (function.matches("[A-Za-z]\\w*")) {
                    functions.add(NAMESPACES.contains(owner) ? owner + "." + function : function);
                    CelExpr.CelCall call = expression.call();
                    Stream.concat(call.target().stream(), call.args().stream())
                            .reduce((earlier, later) -> later)
                            .ifPresent(last -> calls.put(last.id(), call));
                }
                expression
                        .call()
                        .target()
                        .filter(target ->
                                !NAMESPACES.contains(target.identOrDefault().name()))
                        .ifPresent(target -> visit(target, bound));
                expression.call().args().forEach(argument -> visit(argument, bound));
            }
            case LIST -> expression.list().elements().forEach(element -> visit(element, bound));
            case MAP ->
                expression.map().entries().forEach(entry -> {
                    visit(entry.key(), bound);
                    visit(entry.value(), bound);
                });
            case COMPREHENSION -> {
                CelExpr.CelComprehension loop = expression.comprehension();
                visit(loop.iterRange(), bound);
                visit(loop.accuInit(), bound);
                Set<String> inner = new HashSet<>(bound);
                inner.addAll(List.of(loop.iterVar(), loop.accuVar()));
                Stream.of(loop.loopCondition(), loop.loopStep(), loop.result()).forEach(part -> visit(part, inner));
            }
            default -> {}
        }
    }
}
