package checkrun.playbook.load;

import checkrun.expression.Computed;
import checkrun.expression.Expression;
import checkrun.expression.Template;
import checkrun.input.Fields;
import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.playbook.Action;
import checkrun.playbook.Check;
import checkrun.playbook.Criteria;
import checkrun.playbook.Parameter;
import checkrun.playbook.Reference;
import checkrun.playbook.Stage;
import checkrun.playbook.Variable;
import checkrun.text.NearName;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a check, written out or taken from a file with {@code use}. */
final class CheckReader {
    private static final Set<String> KEYS = Stream.of(
                    Set.of(
                            "id",
                            "name",
                            "use",
                            "with",
                            "params",
                            "let",
                            "when",
                            "loop",
                            "allow_empty",
                            "in_steps",
                            "show",
                            "needs",
                            "side",
                            "register",
                            "metrics",
                            "advice"),
                    ActionReader.COMMANDS,
                    ActionReader.OPTIONS,
                    CriteriaReader.KEYS,
                    ComparisonReader.KEYS)
            .flatMap(Collection::stream)
            .collect(Collectors.toUnmodifiableSet());
    private static final List<String> OUTPUT = List.of("rc", "stdout", "stderr");

    private final CheckFiles files;
    private final Problems problems;

    CheckReader(Sources sources, Problems problems) {
        this.files = new CheckFiles(KEYS, sources, problems);
        this.problems = problems;
    }

    /** One check, those of a list, or none if there is too little to go on with. */
    List<Check> read(Node node, Source from, Stage.Reach scope) {
        return files.expand(node, from).stream()
                .map(written -> read(written, scope))
                .toList();
    }

    private void verify(Fields fields, Position at, boolean runs, boolean pairs) {
        if (!runs && !fields.has("expect") && !fields.has("same") && !fields.has("outlier")) {
            problems.error(at, "a check needs 'run', 'argv', 'use' or 'expect'");
        }
        if (fields.has("side") && !pairs) {
            problems.error(fields.at("side"), "'side' needs a stage with 'scope: pairs' or 'groups'");
        }
        if (fields.has("allow_empty") && !fields.has("loop")) {
            problems.error(
                    fields.at("allow_empty"),
                    "here 'allow_empty' goes with 'loop'; for 'each' it stands in the criterion");
        }
        if (fields.has("in_steps") && !fields.has("loop")) {
            problems.error(fields.at("in_steps"), "'in_steps' goes with 'loop'");
        }
    }

    private Check read(CheckFiles.Written written, Stage.Reach scope) {
        Fields fields = Fields.of(written.keys(), "a check", KEYS, problems);
        boolean pairs = scope == Stage.Reach.PAIRS || scope == Stage.Reach.GROUPS;
        boolean runs = ActionReader.COMMANDS.stream().anyMatch(fields::has);
        boolean parses = ActionReader.parses(fields);
        verify(fields, written.at(), runs, pairs);
        Compiler outer =
                new Compiler(problems).seeing(pairs ? List.of("workdir", "peer", "group") : List.of("workdir"));
        Compiler perItem = outer.seeing(fields.has("loop") ? List.of("item") : List.of());
        List<String> results = !runs
                ? List.of()
                : Stream.concat(OUTPUT.stream(), Stream.of("out").filter(out -> parses))
                        .toList();
        Map<String, Parameter> params = Parameters.read(fields, problems);
        Map<String, Variable> with = with(fields, params, perItem);
        Map<String, Expression> let = new LinkedHashMap<>();
        for (Node.Entry entry : fields.entries("let")) {
            Expression value =
                    perItem.seeing(results).seeing(let.keySet()).expression(entry.value(), "'" + entry.key() + "'");
            let.put(outer.newName(entry.key(), entry.at()), value);
        }
        Compiler before = perItem.seeing(let.keySet());
        Compiler after = before.seeing(results);
        Expression when = before.expression(fields, "when");
        boolean whenPerItem = when != null
                && (when.names().contains("item")
                        || !Collections.disjoint(when.names(), let.keySet())
                        || !Collections.disjoint(when.names(), with.keySet()));
        Check.Loop loop = fields.node("loop")
                .map(items -> new Check.Loop(
                        outer.seeing(let.keySet()).items(items, "'loop'"),
                        fields.flag("allow_empty"),
                        whenPerItem,
                        fields.flag("in_steps")))
                .orElse(null);
        Action action = new ActionReader(fields, before, after).read();
        List<Check.Metric> metrics = fields.entries("metrics").stream()
                .map(entry -> metric(entry, after))
                .toList();
        Computed show = show(fields, after);
        Criteria criteria = CriteriaReader.read(fields, before, after, parses);
        Map<String, Computed> register = register(fields, after, runs, parses);
        Template advice = after.template(fields, "advice");
        String id = Ids.read(fields, "a check", written.defaultId(), problems);
        return new Check(
                id,
                fields.text("name").orElse(id),
                params,
                with,
                let,
                written.guards().stream()
                        .map(guard -> outer.expression(guard, "'when'"))
                        .toList(),
                when,
                loop,
                fields.scalars("needs").stream()
                        .map(need -> new Reference(need.text(), need.at()))
                        .toList(),
                Check.Side.valueOf(fields.choice("side", "first", "second", "both", "all")
                        .replace("all", "both")
                        .toUpperCase(Locale.ROOT)),
                action,
                criteria,
                ComparisonReader.read(fields, scope, before),
                show,
                register,
                metrics,
                advice,
                outer.references(),
                written.keys(),
                written.at());
    }

    /** A fact without a value is listed as absent. One expression may give the whole map. */
    private static Computed show(Fields fields, Compiler after) {
        if (fields.node("show").orElse(null) instanceof Node.Scalar whole) {
            Expression map = after.expression(whole, "'show'");
            return scope -> map.evaluateIfAble(scope).orElse(Map.of());
        }
        Map<String, Expression> facts = new LinkedHashMap<>();
        fields.entries("show")
                .forEach(entry -> facts.put(entry.key(), after.expression(entry.value(), "'" + entry.key() + "'")));
        return scope -> {
            Map<String, @Nullable Object> values = new LinkedHashMap<>();
            facts.forEach(
                    (name, fact) -> values.put(name, fact.evaluateIfAble(scope).orElse(null)));
            return values;
        };
    }

    private Map<String, Variable> with(Fields fields, Map<String, Parameter> params, Compiler compiler) {
        Map<String, Variable> with = new LinkedHashMap<>();
        for (Node.Entry entry : fields.entries("with")) {
            Parameter parameter = params.get(entry.key());
            Variable value = compiler.variable(entry.value());
            if (parameter != null) {
                Parameters.verify(parameter, value, problems);
                with.put(entry.key(), value);
            } else if (fields.has("use")) {
                problems.error(
                        entry.at(),
                        "this check has no parameter '" + entry.key() + "'"
                                + NearName.hint(entry.key(), params.keySet()));
            }
        }
        return with;
    }

    private Map<String, Computed> register(Fields fields, Compiler after, boolean runs, boolean parses) {
        Map<String, Computed> register = new LinkedHashMap<>();
        if (fields.node("register").orElse(null) instanceof Node.Scalar name) {
            if (!runs) {
                problems.error(name.at(), "a check without a command registers with {NAME: EXPRESSION}");
            }
            String facts = parses
                    ? "out"
                    : fields.has("background")
                            ? "{'stdout': stdout, 'stderr': stderr}"
                            : "{'rc': rc, 'stdout': stdout, 'stderr': stderr}";
            register.put(after.newName(name.text(), name.at()), Expression.compile(facts));
        } else {
            fields.entries("register")
                    .forEach(entry -> register.put(
                            after.newName(entry.key(), entry.at()),
                            after.expression(entry.value(), "'" + entry.key() + "'")));
        }
        return register;
    }

    private Check.Metric metric(Node.Entry entry, Compiler after) {
        String name = entry.key();
        if (!name.matches("[A-Za-z_][A-Za-z0-9_]*")) {
            problems.error(entry.at(), "a metric's name is made of letters, digits and '_'");
        }
        if (entry.value() instanceof Node.Scalar) {
            return new Check.Metric(name, after.expression(entry.value(), "a metric"), null);
        }
        Fields fields = Fields.of(entry.value(), "a metric", Set.of("value", "unit"), problems);
        Node value = fields.node("value").orElse(new Node.Scalar("", true, fields.at()));
        return new Check.Metric(
                name,
                after.expression(value, "a metric's 'value'"),
                fields.text("unit").orElse(null));
    }
}
