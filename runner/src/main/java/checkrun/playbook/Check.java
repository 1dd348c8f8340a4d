package checkrun.playbook;

import static java.util.stream.Collectors.toCollection;

import checkrun.expression.Computed;
import checkrun.expression.Expression;
import checkrun.expression.Scope;
import checkrun.expression.Template;
import checkrun.input.Node;
import checkrun.input.Position;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One question about a host or a pair.
 *
 * @param with values bound to parameters; an unbound parameter takes the variable of its name
 * @param let named expressions, each of which sees those before it
 * @param guards the conditions of the lists that hold it, which are settled before anything of its own
 * @param action null for a check that only judges
 * @param comparison null unless it compares hosts
 * @param show gives the facts to list in the result, by name
 * @param register the facts that later checks can read, by name
 * @param references the names that it reads, apart from those in {@code with}
 * @param written its keys, with every {@code use} written out
 */
public record Check(
        String id,
        String name,
        Map<String, Parameter> params,
        Map<String, Variable> with,
        Map<String, Expression> let,
        List<Expression> guards,
        @Nullable Expression when,
        @Nullable Loop loop,
        List<Reference> needs,
        Side side,
        @Nullable Action action,
        Criteria criteria,
        @Nullable Comparison comparison,
        Computed show,
        Map<String, Computed> register,
        List<Metric> metrics,
        @Nullable Template advice,
        List<Reference> references,
        Node.Mapping written,
        Position at) {

    private static final Pattern FACT = Pattern.compile("facts\\.\\??(\\w+)");

    /** Which member of a pair runs the command. In a group, both means all. */
    public enum Side {
        FIRST,
        SECOND,
        BOTH
    }

    /**
     * @param whenPerItem whether the check's {@code when} may differ from one item to the next
     * @param inSteps whether a problem with one item blocks those after it
     */
    public record Loop(Computed items, boolean allowEmpty, boolean whenPerItem, boolean inSteps) {}

    public record Metric(
            String name, Expression value, @Nullable String unit) {}

    /** @throws EvaluationException if that cannot be told */
    public boolean passesGuards(Scope scope) {
        return guards.stream().allMatch(guard -> guard.holds(scope));
    }

    /** The names of the variables and facts that it may read. */
    public Set<String> reads() {
        return Stream.of(
                        references.stream().map(Reference::name),
                        with.values().stream()
                                .flatMap(value -> value.references().stream())
                                .map(Reference::name),
                        written.scalars()
                                .flatMap(text -> FACT.matcher(text.text()).results())
                                .map(read -> read.group(1)))
                .flatMap(names -> names)
                .collect(toCollection(LinkedHashSet::new));
    }

    public boolean becomes() {
        return action != null && action.become();
    }

    public boolean isLoad() {
        return action != null && action.load();
    }
}
