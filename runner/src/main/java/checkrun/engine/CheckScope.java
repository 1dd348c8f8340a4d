package checkrun.engine;

import static java.util.Objects.requireNonNull;

import checkrun.expression.EvaluationException;
import checkrun.expression.Expression;
import checkrun.expression.Scope;
import checkrun.plan.Plan;
import checkrun.playbook.Action;
import checkrun.playbook.Check;
import checkrun.playbook.Parameter;
import checkrun.playbook.Playbook;
import checkrun.playbook.Variable;
import checkrun.shell.Completion;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a check's expressions see. Strongest first: its {@code let}, its parameters, variables, registered facts. */
final class CheckScope {
    private final Check check;
    private final Subject subject;
    private final Scope outer;

    CheckScope(Check check, Subject subject, Scope outer) {
        this.check = check;
        this.subject = subject;
        this.outer = outer;
    }

    /** What every expression for this host sees. */
    static Scope outer(Plan plan, Subject subject, @Nullable Subject peer) {
        Map<String, Object> given = new HashMap<>(
                Map.of("host", subject.describe(), "run", plan.runFacts(subject.host()), "workdir", subject.workdir()));
        if (peer != null) {
            given.put("peer", peer.describe());
        }
        Playbook playbook = plan.playbook();
        return Scope.of(name -> {
                    // An inventory's stray variable must not pose as a fact.
                    boolean declared = playbook.vars().containsKey(name)
                            || playbook.params().containsKey(name);
                    Object fact = declared || subject.facts() == null
                            ? null
                            : subject.facts().get(name);
                    return fact != null ? fact : subject.host().vars().get(name);
                })
                .with(given)
                .with(subject.host().spellings());
    }

    CheckScope withItem(@Nullable Object item) {
        return item == null ? this : new CheckScope(check, subject, outer.with(Map.of("item", item)));
    }

    Scope before() {
        return after(Map.of());
    }

    /** @param output values for rc, stdout, stderr and out */
    Scope after(Map<String, ?> output) {
        Scope scope = outer.with(output);
        for (Parameter parameter : check.params().values()) {
            scope = scope.withLazy(parameter.name(), () -> value(parameter));
        }
        for (Map.Entry<String, Expression> named : check.let().entrySet()) {
            Scope earlier = scope;
            scope = scope.withLazy(named.getKey(), () -> named.getValue().evaluate(earlier));
        }
        return scope;
    }

    private Object value(Parameter parameter) {
        try {
            Variable bound = check.with().get(parameter.name());
            Object variable = subject.host().vars().get(parameter.name());
            if (bound == null && variable != null) {
                return parameter.convert(variable);
            }
            return requireNonNull(bound == null ? parameter.fallback() : bound).value(outer, parameter);
        } catch (IllegalArgumentException e) {
            throw new EvaluationException(parameter.name() + ": " + e.getMessage());
        }
    }

    boolean isReady(Action.Background server, Completion output) {
        return server.ready() == null
                || server.ready().holds(after(Map.of("stdout", output.stdout(), "stderr", output.stderr())));
    }
}
