package checkrun.playbook.load;

import static java.util.Objects.requireNonNull;

import checkrun.checks.Parsers;
import checkrun.expression.Computed;
import checkrun.expression.EvaluationException;
import checkrun.expression.Template;
import checkrun.expression.Values;
import checkrun.input.Fields;
import checkrun.input.Node;
import checkrun.input.Problems;
import checkrun.playbook.Action;
import checkrun.playbook.ValueType;
import checkrun.text.NearName;
import checkrun.text.ShellWords;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the keys of a check that say what to run and how. */
final class ActionReader {
    static final List<String> COMMANDS = List.of("run", "argv", "first_of", "enter");
    static final Set<String> OPTIONS = Set.of(
            "parse",
            "env",
            "files",
            "timeout",
            "retries",
            "retry_delay",
            "ok_codes",
            "background",
            "undo",
            "where",
            "load",
            "cards",
            "on_timeout",
            "skip_if",
            "progress",
            "become");

    private static final Set<String> SOURCE_KEYS = Set.of("run", "argv", "parse", "usable");

    private final Fields check;
    private final Compiler before;
    private final Compiler after;
    private final Problems problems;

    /** {@code before} compiles what is needed to start the command, {@code after} what reads its output. */
    ActionReader(Fields check, Compiler before, Compiler after) {
        this.check = check;
        this.before = before;
        this.after = after;
        this.problems = before.problems();
    }

    static boolean parses(Fields check) {
        return check.has("parse")
                || check.list("first_of").stream()
                        .anyMatch(source -> source instanceof Node.Mapping keys && keys.get("parse") != null);
    }

    @Nullable
    Action read() {
        List<String> given = COMMANDS.stream().filter(check::has).toList();
        if (given.isEmpty()) {
            OPTIONS.stream()
                    .filter(check::has)
                    .forEach(key -> problems.error(check.at(key), "'" + key + "' needs a command: 'run' or 'argv'"));
            return null;
        }
        refuseTogether(given);
        Stream.of("background", "enter").filter(check::has).forEach(key -> {
            refuseTogether(List.of(key, "first_of"));
            refuseTogether(List.of(key, "retries"));
        });
        refuseTogether(List.of("enter", "become"));
        List<Action.Command> sources = check.has("first_of") ? sources() : List.of(command(check));
        Computed env = env();
        Map<String, Template> files = files();
        Computed undo = check.scalar("undo").map(before::shell).orElse(null);
        return new Action(
                sources,
                env,
                files,
                before.setting(check, "timeout", ValueType.DURATION, "60s"),
                before.setting(check, "retries", ValueType.INTEGER, "0"),
                before.setting(check, "retry_delay", ValueType.DURATION, "1s"),
                okCodes(),
                check.node("background").map(this::background).orElse(null),
                undo,
                check.choice("where", "container", "host").equals("host"),
                check.flag("become"),
                check.flag("load"),
                check.choice("cards", "all", "visible").equals("visible"),
                check.has("enter"),
                check.choice("on_timeout", "fail", "halt").equals("halt"),
                after.expression(check, "skip_if"),
                check.flag("progress"),
                !files.isEmpty() || check.has("background") || before.hasRead("workdir"),
                before.inCommands());
    }

    private void refuseTogether(List<String> keys) {
        if (keys.size() > 1 && keys.stream().allMatch(check::has)) {
            problems.error(
                    check.at(keys.get(1)), "'" + keys.get(0) + "' and '" + keys.get(1) + "' cannot be in one check");
        }
    }

    private List<Action.Command> sources() {
        if (check.list("first_of").isEmpty()) {
            problems.error(check.at("first_of"), "'first_of' lists no source");
        }
        List<Action.Command> sources = new ArrayList<>();
        for (Node node : check.list("first_of")) {
            Fields source = Fields.of(node, "a source", SOURCE_KEYS, problems);
            if (source.has("run") == source.has("argv")) {
                problems.error(source.at(), "a source needs either 'run' or 'argv'");
            }
            sources.add(command(source));
        }
        return sources;
    }

    private Action.Command command(Fields fields) {
        String words = fields.has("enter") ? "enter" : "argv";
        Optional<Computed> line = fields.scalar("run").map(script -> {
            if (script.text().isBlank()) {
                problems.error(script.at(), "'run' is empty");
            }
            return before.shell(script);
        });
        return new Action.Command(
                fields.has(words) ? words(fields, words) : line.orElse(scope -> ""),
                fields.has(words),
                fields.node("parse")
                        .or(() -> check.node("parse"))
                        .map(this::reading)
                        .orElse(null),
                after.expression(fields, "usable"));
    }

    private Computed words(Fields fields, String key) {
        if (!(fields.node(key).orElseThrow() instanceof Node.Sequence)
                || fields.list(key).isEmpty()) {
            problems.error(fields.at(key), "'" + key + "' must be a list: the program, then its arguments");
        }
        List<Template> words = fields.scalars(key).stream().map(before::word).toList();
        return scope -> {
            List<String> line = words.stream()
                    .flatMap(word -> word.evaluate(scope) instanceof List<?> items
                            ? items.stream().map(Values::text)
                            : Stream.of(word.text(scope)))
                    .toList();
            if (line.isEmpty()) {
                throw new EvaluationException("'" + key + "' names no program");
            }
            return ShellWords.line(line);
        };
    }

    private Action.@Nullable Reading reading(Node node) {
        Map<String, String> options = new HashMap<>();
        Collection<Node.Entry> entries = node instanceof Node.Mapping mapping
                ? mapping.entries().values()
                : List.of(new Node.Entry("name", node.at(), node));
        entries.forEach(entry -> Fields.scalar(entry.value(), "the parser's '" + entry.key() + "'", problems)
                .ifPresent(value -> options.put(entry.key(), value.text())));
        String name = options.remove("name");
        if (name == null) {
            problems.error(node.at(), "'parse' needs a parser's name, as in {name: regex, pattern: ...}");
            return null;
        }
        try {
            return new Action.Reading(name, Parsers.create(name, options));
        } catch (IllegalArgumentException e) {
            problems.error(
                    node.at(),
                    e.getMessage() + (Parsers.names().contains(name) ? "" : NearName.hint(name, Parsers.names())));
            return null;
        }
    }

    private Computed env() {
        if (check.node("env").orElse(null) instanceof Node.Scalar) {
            return requireNonNull(before.expression(check, "env"));
        }
        Collection<Node.Entry> entries = check.entries("env");
        entries.stream()
                .filter(entry -> !entry.key().matches("[A-Za-z_][A-Za-z0-9_]*"))
                .forEach(entry ->
                        problems.error(entry.at(), "'" + entry.key() + "' cannot be the name of a shell variable"));
        return Compiler.map(entries, value -> {
            Template template = text(value);
            return scope -> template.text(scope);
        });
    }

    private Map<String, Template> files() {
        Map<String, Template> files = new LinkedHashMap<>();
        for (Node.Entry entry : check.entries("files")) {
            if (!entry.key().matches("\\w[\\w.-]*")) {
                problems.error(entry.at(), "'" + entry.key() + "' is not a plain file name");
            }
            files.put(entry.key(), text(entry.value()));
        }
        return files;
    }

    private Template text(Node node) {
        return Fields.scalar(node, "this entry", problems).map(before::template).orElseGet(() -> Template.compile(""));
    }

    private Set<Integer> okCodes() {
        Set<Integer> codes = new TreeSet<>(Set.of(0));
        for (Node.Scalar code : check.scalars("ok_codes")) {
            if (code.text().matches("\\d{1,3}") && Integer.parseInt(code.text()) < 256) {
                codes.add(Integer.valueOf(code.text()));
            } else {
                problems.error(code.at(), "'" + code.text() + "' is not an exit code from 0 to 255");
            }
        }
        return codes;
    }

    private Action.@Nullable Background background(Node node) {
        if (node instanceof Node.Scalar && !check.flag("background")) {
            return null;
        }
        Node options = node instanceof Node.Scalar ? new Node.Mapping(Map.of(), node.at()) : node;
        Fields fields = Fields.of(options, "'background'", Set.of("ready", "timeout"), problems);
        return new Action.Background(
                before.seeing(List.of("stdout", "stderr")).expression(fields, "ready"),
                before.setting(fields, "timeout", ValueType.DURATION, "30s"));
    }
}
