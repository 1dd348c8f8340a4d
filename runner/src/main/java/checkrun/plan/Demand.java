package checkrun.plan;

import checkrun.input.Position;
import checkrun.playbook.Check;
import checkrun.playbook.Parameter;
import checkrun.playbook.Playbook;
import checkrun.playbook.Reference;
import checkrun.playbook.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Which variables a playbook reads, where, and as which types. */
final class Demand {
    private final Playbook playbook;
    private final Map<String, List<Parameter>> declarations = new HashMap<>();
    private final Map<String, List<Position>> required = new LinkedHashMap<>();
    private final Set<String> read = new LinkedHashSet<>();
    private final Set<String> registered = new HashSet<>();
    private final Set<String> otherNames = new HashSet<>();

    Demand(Playbook playbook) {
        this.playbook = playbook;
        playbook.params().values().forEach(parameter -> declare(parameter.name(), parameter));
        for (EngineVariable variable : EngineVariable.values()) {
            declare(variable.key(), variable.parameter());
            note(variable.key());
        }
        for (Check check :
                Stream.concat(playbook.beforeLoad().stream(), playbook.checks()).toList()) {
            visit(check);
            registered.addAll(check.register().keySet());
            otherNames.addAll(check.let().keySet());
        }
        playbook.references().forEach(this::require);
    }

    /** Every variable that something reads. */
    Set<String> read() {
        return read;
    }

    /** The variables that have no default where they are read, with those places. */
    Map<String, List<Position>> required() {
        return required;
    }

    List<Parameter> declarations(String name) {
        return declarations.getOrDefault(name, List.of());
    }

    /** The names that a misspelt one may have been meant as. */
    Set<String> knownNames() {
        Set<String> names = new HashSet<>(List.of("host", "peer", "out", "stdout", "stderr", "rc", "item", "workdir"));
        Stream.of(playbook.vars().keySet(), declarations.keySet(), registered, otherNames)
                .forEach(names::addAll);
        return names;
    }

    private void visit(Check check) {
        check.params().forEach((name, parameter) -> {
            Variable bound = check.with().get(name);
            if (bound != null) {
                bound.alias().filter(alias -> !isFact(alias)).ifPresent(alias -> declare(alias, parameter));
                bound.references().forEach(this::require);
                return;
            }
            declare(name, parameter);
            if (parameter.fallback() == null) {
                require(new Reference(name, check.at()));
            } else {
                note(name);
            }
        });
        check.references().stream()
                .filter(reference -> !check.params().containsKey(reference.name()))
                .forEach(this::require);
    }

    private boolean isFact(String name) {
        return registered.contains(name)
                && !playbook.vars().containsKey(name)
                && !playbook.params().containsKey(name);
    }

    private void declare(String name, Parameter parameter) {
        declarations.computeIfAbsent(name, key -> new ArrayList<>()).add(parameter);
    }

    private void require(Reference reference) {
        if (!isFact(reference.name())) {
            required.computeIfAbsent(reference.name(), key -> new ArrayList<>()).add(reference.at());
            note(reference.name());
        }
    }

    private void note(String name) {
        Variable variable = playbook.vars().get(name);
        if (read.add(name) && variable != null) {
            variable.references().forEach(this::require);
        }
    }
}
