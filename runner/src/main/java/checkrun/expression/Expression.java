package checkrun.expression;

import static java.util.stream.Collectors.joining;

import checkrun.text.NearName;
import checkrun.text.Printable;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelExpr;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelVariableResolver;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A compiled CEL expression. It is safe to share between threads. */
public final class Expression implements Computed {
    private static final Pattern PREFIX = Pattern.compile("^evaluation error(?: at <input>:\\d+)?: ");
    private static final Pattern MISSING = Pattern.compile("(?:key '|No such attribute\\(s\\): )([^']*)");
    private static final Pattern MISMATCH = Pattern.compile("No matching overload for function '_?@?(.*?)_?'");

    private static final int MAX_LENGTH = 10_000;
    // A check that is used many times is compiled once.
    private static final Map<String, Expression> COMPILED = new ConcurrentHashMap<>();

    private final String source;
    private final CelExpr root;
    private final FreeNames free;
    private final CelRuntime.Program program;

    /** What a criterion wanted and what it got. */
    public record Mismatch(String expected, String observed) {}

    private Expression(String source, CelExpr root, FreeNames free, CelRuntime.Program program) {
        this.source = source;
        this.root = root;
        this.free = free;
        this.program = program;
    }

    /** @throws IllegalArgumentException if the syntax is wrong or a function is unknown */
    public static Expression compile(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("this expression is over the limit of " + MAX_LENGTH + " characters");
        }
        return COMPILED.computeIfAbsent(text, Expression::parse);
    }

    private static Expression parse(String text) {
        String source =
                text.lines().map(String::strip).filter(line -> !line.isEmpty()).collect(joining(" "));
        try {
            CelAbstractSyntaxTree tree = Cel.PARSER.parse(text).getAst();
            FreeNames free = FreeNames.of(tree.getExpr());
            for (String function : free.functions) {
                if (!Cel.FUNCTIONS.contains(function)) {
                    String near = NearName.find(function, Cel.FUNCTIONS)
                            .map(name -> "; did you mean '" + name + "'?")
                            .orElse("");
                    throw new IllegalArgumentException(
                            "in `" + source + "`: unknown function '" + function + "'" + near);
                }
            }
            free.calls.values().forEach(Functions::verifyPattern);
            return new Expression(source, tree.getExpr(), free, Cel.RUNTIME.createProgram(tree));
        } catch (CelValidationException e) {
            if (e.getErrors().get(0).getMessage().contains("recursion")) {
                throw new IllegalArgumentException(
                        "this expression is nested over the limit of " + Cel.MAX_DEPTH + " levels", e);
            }
            throw new IllegalArgumentException(
                    "in `" + Printable.shorten(source, 300) + "`: "
                            + e.getErrors().get(0).getMessage(),
                    e);
        } catch (CelEvaluationException e) {
            throw new IllegalArgumentException("in `" + source + "`: " + reason(e), e);
        }
    }

    /** Whether CEL reads this name as a type, whatever a scope holds under it. */
    public static boolean isTypeName(String name) {
        return FreeNames.CELS_OWN.contains(name);
    }

    public String source() {
        return source;
    }

    /** The names that it reads from its scope, and the variables that it reads as {@code peer.vars.NAME}. */
    public Set<String> names() {
        return Collections.unmodifiableSet(free.names);
    }

    /** For each name, the fields that are read straight from it. */
    public Map<String, Set<String>> fields() {
        return Collections.unmodifiableMap(free.fields);
    }

    @Override
    public Object evaluate(Scope scope) {
        return trace(scope).valueOf(root);
    }

    public boolean holds(Scope scope) {
        return mismatch(scope).isEmpty();
    }

    /** Empty if the expression is true. */
    public Optional<Mismatch> mismatch(Scope scope) {
        Trace trace = trace(scope);
        if (!(trace.valueOf(root) instanceof Boolean holds)) {
            throw new EvaluationException(
                    "`" + source + "` is " + Values.describe(trace.valueOf(root)) + ", not true or false");
        }
        return holds ? Optional.empty() : Optional.of(trace.explain(root).orElse(new Mismatch(source, "false")));
    }

    private Trace trace(Scope scope) {
        Trace trace = new Trace(free.calls);
        try {
            CelVariableResolver names = name -> Optional.ofNullable(scope.lookup(name))
                    .map(value -> free.reach.trim(name, value))
                    .or(() -> Spelling.isName(name) ? Optional.of("") : Optional.empty());
            trace.finish(root, program.trace(names, trace::saw));
            return trace;
        } catch (CelEvaluationException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof EvaluationException ours) {
                    throw ours;
                }
            }
            throw new EvaluationException(reason(e) + " in `" + Printable.shorten(source, 160) + "`");
        }
    }

    private static String reason(CelEvaluationException e) {
        String message = PREFIX.matcher(String.valueOf(e.getMessage())).replaceFirst("");
        Matcher missing = MISSING.matcher(message);
        if (missing.find()) {
            return "no value for '" + missing.group(1) + "'";
        }
        Matcher mismatch = MISMATCH.matcher(message);
        if (mismatch.find()) {
            return "'" + mismatch.group(1) + "' does not apply to these arguments (number() reads text as a number)";
        }
        if (message.contains("Iteration budget exceeded")) {
            return "the loops are over the limit of " + Cost.MAX_ITEMS + " rounds";
        }
        Throwable cause = e.getCause();
        return message.startsWith("Function") && cause != null ? String.valueOf(cause.getMessage()) : message;
    }
}
