package checkrun.expression;

import static java.util.Objects.requireNonNullElse;

import dev.cel.common.ast.CelExpr;
import dev.cel.parser.CelMacro;
import dev.cel.runtime.CelFunctionBinding;
import java.util.Optional;

/** An unquoted 1.10 may be a threshold or a version: it counts as a number, and prints as it was written. */
public final class Spelling {
    private static final String PREFIX = "@written_";
    private static final String FUNCTION = "@spelt";

    /** Makes {@code string(name)} look for the spelling. */
    static final CelMacro MACRO = CelMacro.newGlobalMacro("string", 1, (make, target, arguments) -> {
        CelExpr value = arguments.get(0);
        return Optional.of(value.identOrDefault().name())
                .filter(name -> !name.isEmpty())
                .map(name -> make.newGlobalCall(
                        "string", make.newGlobalCall(FUNCTION, value, make.newIdentifier(nameFor(name)))));
    });

    static final CelFunctionBinding BINDING =
            CelFunctionBinding.from(FUNCTION, Object.class, Object.class, Spelling::choose);

    private Spelling() {}

    /** The name under which a scope may hold the way that a variable's number was written. */
    public static String nameFor(String variable) {
        return PREFIX + variable;
    }

    static boolean isName(String name) {
        return name.startsWith(PREFIX);
    }

    /** @param name where the value was read; a local name may hide the variable that has the spelling */
    static Object of(Object value, String name, Scope scope) {
        return choose(value, requireNonNullElse(scope.lookup(nameFor(name)), ""));
    }

    private static Object choose(Object value, Object spelling) {
        return value instanceof Double && !spelling.equals("") && value.equals(Double.valueOf(spelling.toString()))
                ? spelling
                : value;
    }
}
