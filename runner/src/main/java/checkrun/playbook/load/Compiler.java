package checkrun.playbook.load;

import static java.util.Objects.requireNonNull;

import checkrun.expression.Computed;
import checkrun.expression.EvaluationException;
import checkrun.expression.Expression;
import checkrun.expression.Template;
import checkrun.input.Fields;
import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.playbook.Parameter;
import checkrun.playbook.Reference;
import checkrun.playbook.ValueType;
import checkrun.playbook.Variable;
import checkrun.text.NearName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compiles the expressions and templates of one part of a playbook, and notes which names they read. */
final class Compiler {
    /** Names that the engine gives, each with what makes it available. */
    static final Map<String, String> ENGINE_NAMES = Map.of(
            "host", "in checks and variables",
            "run", "in checks and variables",
            "peer", "in a stage with 'scope: pairs' or 'groups'",
            "workdir", "in a check",
            "item", "in a check with 'loop'",
            "rc", "once the check's command has run",
            "stdout", "once the check's command has run",
            "stderr", "once the check's command has run",
            "out", "in the criteria of a check with 'parse'");

    private static final Set<String> HOST_FIELDS =
            Set.of("name", "address", "index", "groups", "vars", "facts", "shown", "metrics", "workdir");
    private static final Map<String, Set<String>> ENGINE_FIELDS =
            Map.of("host", HOST_FIELDS, "peer", HOST_FIELDS, "run", Set.of("id", "inventory_size"));
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final Expression BROKEN = Expression.compile("false");

    private final Problems problems;
    private final Set<String> visible;
    private final List<Reference> references;
    private final Set<String> seen;
    private final List<Reference> inCommands = new ArrayList<>();

    private Compiler(Problems problems, Set<String> visible, List<Reference> references, Set<String> seen) {
        this.problems = problems;
        this.visible = visible;
        this.references = references;
        this.seen = seen;
    }

    Compiler(Problems problems) {
        this(problems, Set.of("host", "run"), new ArrayList<>(), new HashSet<>());
    }

    /** A compiler for a place that sees these names too. */
    Compiler seeing(Collection<String> names) {
        Set<String> more = new HashSet<>(visible);
        more.addAll(names);
        return new Compiler(problems, more, references, seen);
    }

    Problems problems() {
        return problems;
    }

    /** The names read so far that are not local. */
    List<Reference> references() {
        return List.copyOf(references);
    }

    boolean hasRead(String name) {
        return seen.contains(name);
    }

    /** Checks a name that a playbook introduces for expressions to read. */
    String newName(String name, Position at) {
        if (!NAME.matcher(name).matches()) {
            problems.error(at, "'" + name + "' cannot be read in an expression; use letters, digits and '_'");
        } else if (Expression.isTypeName(name)) {
            problems.error(at, "in an expression '" + name + "' is a type; choose another name");
        } else if (ENGINE_NAMES.containsKey(name)) {
            problems.error(at, "the name '" + name + "' is taken by checkrun");
        }
        return name;
    }

    @Nullable
    Expression expression(Fields fields, String key) {
        return fields.node(key).map(node -> expression(node, "'" + key + "'")).orElse(null);
    }

    /** Braces around an expression, a habit from Ansible, are accepted. */
    Expression expression(Node node, String what) {
        return Fields.scalar(node, what, problems)
                .flatMap(scalar -> attempt(scalar, text -> {
                    Expression expression = text.strip().startsWith("{{")
                            ? Template.compile(text.strip())
                                    .sole()
                                    .orElseThrow(() -> new IllegalArgumentException("write " + what + " without {{ }}"))
                            : Expression.compile(text);
                    note(expression, scalar.at());
                    return expression;
                }))
                .orElse(BROKEN);
    }

    @Nullable
    Template template(Fields fields, String key) {
        return fields.scalar(key).map(this::template).orElse(null);
    }

    Template template(Node.Scalar scalar) {
        return template(scalar, Template::compile);
    }

    Computed shell(Node.Scalar scalar) {
        Template template = template(scalar, Template::compileShell);
        noteInCommand(template, scalar.at());
        return scope -> template.shell(scope).strip();
    }

    /** One word of an {@code argv}. */
    Template word(Node.Scalar scalar) {
        Template template = template(scalar);
        noteInCommand(template, scalar.at());
        return template;
    }

    /** The names whose values this compiler has put into command lines. */
    List<Reference> inCommands() {
        return List.copyOf(inCommands);
    }

    private void noteInCommand(Template template, Position at) {
        template.expressions()
                .forEach(expression -> expression.names().forEach(name -> inCommands.add(new Reference(name, at))));
    }

    private Template template(Node.Scalar scalar, Function<String, Template> compile) {
        Template template = attempt(scalar, compile).orElseGet(() -> Template.compile(""));
        template.expressions().forEach(expression -> note(expression, scalar.at()));
        return template;
    }

    /** A list written out, or an expression that gives one. */
    Computed items(Node node, String what) {
        return node instanceof Node.Sequence ? value(node) : expression(node, what);
    }

    /** Data in which any text may be a template. */
    Computed value(Node node) {
        if (node instanceof Node.Sequence sequence) {
            List<Computed> items = sequence.items().stream().map(this::value).toList();
            return scope -> items.stream().map(item -> item.evaluate(scope)).toList();
        }
        if (node instanceof Node.Mapping mapping) {
            return map(mapping.entries().values(), this::value);
        }
        if (hasTemplate(node)) {
            return template((Node.Scalar) node);
        }
        Object constant = node.data();
        return scope -> constant;
    }

    static Computed map(Collection<Node.Entry> entries, Function<Node, Computed> compile) {
        Map<String, Computed> values = new LinkedHashMap<>();
        entries.forEach(entry -> values.put(entry.key(), compile.apply(entry.value())));
        return scope -> {
            Map<String, Object> map = new LinkedHashMap<>();
            values.forEach((key, value) -> map.put(key, value.evaluate(scope)));
            return map;
        };
    }

    /** A value whose references are kept apart from this compiler's. */
    Variable variable(Node node) {
        Compiler own = new Compiler(problems, visible, new ArrayList<>(), seen);
        return new Variable(node, hasTemplate(node) ? own.value(node) : null, own.references());
    }

    /** An option such as a timeout: checked now if it is written out, and else when it is evaluated. */
    Computed setting(Fields fields, String key, ValueType type, String fallback, String... choices) {
        Parameter parameter = new Parameter(key, type, null, List.of(choices), null, false, fields.at(key));
        Node.Scalar scalar = fields.scalar(key).orElse(new Node.Scalar(fallback, true, fields.at()));
        if (hasTemplate(scalar)) {
            Template template = template(scalar);
            return scope -> {
                try {
                    return parameter.convert(template.evaluate(scope));
                } catch (IllegalArgumentException e) {
                    throw new EvaluationException(key + ": " + e.getMessage());
                }
            };
        }
        Object constant = attempt(scalar, parameter::convert).orElse(fallback);
        return scope -> constant;
    }

    private static boolean hasTemplate(Node node) {
        if (node instanceof Node.Sequence sequence) {
            return sequence.items().stream().anyMatch(Compiler::hasTemplate);
        }
        if (node instanceof Node.Mapping mapping) {
            return mapping.entries().values().stream().anyMatch(entry -> hasTemplate(entry.value()));
        }
        return node instanceof Node.Scalar scalar
                && !scalar.literal()
                && scalar.text().contains("{{");
    }

    private <T> Optional<T> attempt(Node.Scalar scalar, Function<String, T> compile) {
        try {
            return Optional.of(compile.apply(scalar.text()));
        } catch (IllegalArgumentException e) {
            problems.error(scalar.at(), String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    private void note(Expression expression, Position at) {
        expression.fields().forEach((owner, fields) -> {
            Set<String> known = ENGINE_FIELDS.get(owner);
            fields.stream()
                    .filter(field -> known != null && !known.contains(field))
                    .forEach(field -> problems.error(
                            at,
                            "'" + owner + "' has no '" + field + "'" + NearName.hint(field, requireNonNull(known))));
        });
        for (String name : expression.names()) {
            seen.add(name);
            if (visible.contains(name)) {
                continue;
            }
            if (ENGINE_NAMES.containsKey(name)) {
                problems.error(at, "'" + name + "' exists only " + ENGINE_NAMES.get(name));
            } else {
                references.add(new Reference(name, at));
            }
        }
    }
}
