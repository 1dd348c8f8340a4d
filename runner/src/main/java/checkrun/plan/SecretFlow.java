package checkrun.plan;

import static java.util.Objects.requireNonNull;

import checkrun.input.Problems;
import checkrun.playbook.Check;
import checkrun.playbook.Parameter;
import checkrun.playbook.Playbook;
import checkrun.playbook.Reference;
import checkrun.playbook.Variable;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows secrets through a playbook, and refuses every way by which one could reach a process list. */
final class SecretFlow {
    private SecretFlow() {}

    /** Returns the names of the secret variables. */
    static Set<String> check(Plan.Inputs inputs, Demand demand, Problems problems) {
        Playbook playbook = inputs.playbook();
        Set<String> declared = demand.read().stream()
                .filter(name -> demand.declarations(name).stream().anyMatch(Parameter::secret))
                .collect(Collectors.toSet());
        inputs.extra().values().stream()
                .filter(entry -> declared.contains(entry.key()) && entry.at().line() == 0)
                .forEach(entry -> problems.error(
                        entry.at(), "a secret on the command line shows in the process list; use -e @FILE"));
        Set<String> tainted = new HashSet<>(declared);
        int before;
        do {
            before = tainted.size();
            playbook.vars().forEach((name, variable) -> {
                if (readsAny(variable, tainted)) {
                    tainted.add(name);
                }
            });
        } while (tainted.size() > before);
        Stream.concat(playbook.beforeLoad().stream(), playbook.checks())
                .forEach(check -> refuseExposure(check, tainted, problems));
        return declared;
    }

    private static void refuseExposure(Check check, Set<String> variables, Problems problems) {
        Set<String> tainted = new HashSet<>(variables);
        check.with().forEach((name, value) -> {
            boolean secret = requireNonNull(check.params().get(name)).secret();
            if (secret && value.alias().isEmpty()) {
                problems.error(
                        value.written().at(),
                        "'" + name + "' is secret, so it takes a variable and nothing else, as in \"{{ token }}\"");
            }
            if (secret || readsAny(value, variables)) {
                tainted.add(name);
            } else {
                tainted.remove(name);
            }
        });
        check.let().forEach((name, value) -> {
            if (!Collections.disjoint(value.names(), tainted)) {
                tainted.add(name);
            }
        });
        for (Reference use :
                check.action() == null ? List.<Reference>of() : check.action().inCommands()) {
            if (tainted.contains(use.name())) {
                problems.error(
                        use.at(),
                        "'" + use.name()
                                + "' holds a secret, and a command line shows in the process list; pass it with 'env' or 'files'");
            }
        }
    }

    private static boolean readsAny(Variable variable, Set<String> names) {
        return variable.references().stream().anyMatch(reference -> names.contains(reference.name()));
    }
}
