package checkrun.plan;

import checkrun.expression.Computed;
import checkrun.expression.EvaluationException;
import checkrun.expression.Scope;
import checkrun.expression.Spelling;
import checkrun.expression.Values;
import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.inventory.Host;
import checkrun.playbook.Parameter;
import checkrun.playbook.Playbook;
import checkrun.playbook.ValueType;
import checkrun.playbook.Variable;
import checkrun.text.NearName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each variable its value for a host. Weakest first: default, playbook, group, host, {@code -e}. */
final class Variables {
    private final Plan.Inputs inputs;
    private final Playbook playbook;
    private final Demand demand;
    private final Problems problems;
    private final Set<String> reportedMissing = new HashSet<>();

    Variables(Plan.Inputs inputs, Demand demand, Problems problems) {
        this.inputs = inputs;
        this.playbook = inputs.playbook();
        this.demand = demand;
        this.problems = problems;
        Map<String, Position> inInventory = new LinkedHashMap<>();
        inputs.inventory()
                .hosts()
                .forEach(host -> host.vars().forEach((name, entry) -> inInventory.putIfAbsent(name, entry.at())));
        // A playbook that could not be read whole may well read the name.
        if (inputs.whole()) {
            reportUnread(inInventory);
        }
        demand.required().forEach((name, places) -> {
            if (given(name, null) == null && own(name) == null && !inInventory.containsKey(name)) {
                reportedMissing.add(name);
                Set<String> known = demand.knownNames();
                known.addAll(inInventory.keySet());
                String message = known.remove(name)
                                && !demand.declarations(name).isEmpty()
                        ? "'" + name + "' has no default; give it with -e " + name + "=VALUE or in the inventory"
                        : "unknown name '" + name + "'"
                                + NearName.find(name, known)
                                        .map(near -> "; did you mean '" + near + "'?")
                                        .orElse("; it is not a variable, and no earlier check registers it");
                places.forEach(at -> problems.error(at, message));
            }
        });
    }

    // A misspelt threshold would otherwise pass in silence.
    private void reportUnread(Map<String, Position> inInventory) {
        inputs.extra().forEach((name, entry) -> {
            if (!demand.read().contains(name)) {
                problems.error(
                        entry.at(),
                        "nothing in this playbook reads '" + name + "'" + NearName.hint(name, demand.read()));
            }
        });
        inInventory.forEach((name, at) -> {
            if (!demand.read().contains(name) && !playbook.vars().containsKey(name)) {
                NearName.find(name, demand.read())
                        .ifPresent(near ->
                                problems.warning(at, "nothing reads '" + name + "'; did you mean '" + near + "'?"));
            }
        });
    }

    /** What is made of these variables is no error for lack of their values. */
    void excuse(Set<String> names) {
        reportedMissing.addAll(names);
    }

    PlannedHost resolve(Host host, int index, Map<String, Object> runFacts) {
        Map<String, Object> values = new LinkedHashMap<>();
        Resolution resolution =
                new Resolution(host, values, Map.of("host", PlannedHost.identity(host, index), "run", runFacts));
        Host.CONNECTION.forEach(name -> host.canGive(name, problems));
        for (String name : demand.read()) {
            if (given(name, null) == null && !host.canGive(name, problems)) {
                continue;
            }
            boolean absent = given(name, host) == null && own(name) == null;
            List<Position> places = demand.required().get(name);
            if (absent && places != null && reportedMissing.add(name)) {
                problems.error(
                        places.get(0),
                        "'" + name + "' has no value for " + host.name() + ", although other hosts have one");
            }
            resolution.value(name);
        }
        return new PlannedHost(
                host,
                index,
                String.valueOf(runFacts.get("id")),
                values,
                values.keySet().stream()
                        .filter(name -> given(name, host) != null)
                        .toList(),
                resolution.spellings,
                resolution.folders(playbook.path()),
                resolution.folders(playbook.libraryPath()));
    }

    private Node.@Nullable Entry given(String name, @Nullable Host host) {
        Node.Entry entry = inputs.extra().getOrDefault(name, inputs.implied().get(name));
        return entry != null || host == null ? entry : host.vars().get(name);
    }

    /** The playbook's value. A library check's default is not one: that check alone sees it. */
    private @Nullable Variable own(String name) {
        if (playbook.vars().containsKey(name)) {
            return playbook.vars().get(name);
        }
        Parameter parameter = Stream.of(EngineVariable.values())
                .filter(variable -> variable.key().equals(name))
                .map(EngineVariable::parameter)
                .findFirst()
                .orElse(playbook.params().get(name));
        return parameter == null ? null : parameter.fallback();
    }

    /** One host's variables, each worked out when first read, since one may be made of others. */
    private final class Resolution {
        private final Host host;
        private final Map<String, Object> values;
        private final Map<String, String> spellings = new HashMap<>();
        private final Scope scope;
        private final Set<String> started = new HashSet<>();
        private final Set<String> finished = new HashSet<>();

        Resolution(Host host, Map<String, Object> values, Map<String, Object> facts) {
            this.host = host;
            this.values = values;
            this.scope = Scope.of(this::value).with(facts).with(spellings);
        }

        @Nullable
        Object value(String name) {
            Node.Entry given = given(name, host);
            Variable variable = given == null ? own(name) : new Variable(given.value(), null, List.of());
            if (variable == null || finished.contains(name)) {
                return values.get(name);
            }
            if (!started.add(name)) {
                throw new EvaluationException("'" + name + "' is defined in terms of itself");
            }
            try {
                List<Parameter> declarations = demand.declarations(name);
                Object value =
                        variable.value(scope, declarations.isEmpty() ? inferred(name, given) : declarations.get(0));
                declarations.forEach(declaration -> declaration.convert(value));
                values.put(name, value);
                if (value instanceof Double
                        && variable.written() instanceof Node.Scalar scalar
                        && scalar.losesDigits()) {
                    spellings.put(Spelling.nameFor(name), scalar.text());
                }
            } catch (IllegalArgumentException | EvaluationException e) {
                if (variable.references().stream().noneMatch(reference -> reportedMissing.contains(reference.name()))) {
                    problems.error(variable.written().at(), name + ": " + e.getMessage());
                }
            }
            finished.add(name);
            return values.get(name);
        }

        /** Where no type is declared, an override is read like the value that it replaces. */
        private @Nullable Parameter inferred(String name, Node.@Nullable Entry given) {
            Variable replaced = own(name);
            if (given == null
                    || replaced == null
                    || replaced.computed() != null
                    || (replaced.written() instanceof Node.Scalar scalar && scalar.isNull())) {
                return null;
            }
            return new Parameter(name, ValueType.like(replaced.written().data()), given.at());
        }

        List<String> folders(List<Computed> entries) {
            try {
                return entries.stream()
                        .map(entry -> entry.evaluate(scope))
                        .flatMap(value -> value instanceof List<?> items ? items.stream() : Stream.of(value))
                        .map(Values::text)
                        .filter(folder -> !folder.isEmpty())
                        .toList();
            } catch (EvaluationException e) {
                if (problems.errorCount() == 0) {
                    problems.error(Position.of(playbook.name()), "in 'path' or 'library_path': " + e.reason());
                }
                return List.of();
            }
        }
    }
}
