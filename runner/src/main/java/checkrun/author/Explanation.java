package checkrun.author;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import checkrun.expression.Values;
import checkrun.input.Node;
import checkrun.playbook.Check;
import checkrun.playbook.Parameter;
import checkrun.playbook.Variable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A check as its author wrote it. This is the document of {@code explain -o json}.
 *
 * @param from its name in the library, or the playbook that holds it
 * @param settings its other keys that decide when and how it runs
 */
public record Explanation(
        String id,
        String name,
        String from,
        List<String> commands,
        Map<String, String> settings,
        Map<String, String> let,
        List<Criterion> criteria,
        List<Input> parameters,
        @Nullable String advice) {
    private static final List<String> SETTINGS = List.of(
            "needs", "when", "loop", "parse", "timeout", "load", "become", "severity", "on_unknown", "same", "among");

    /** @param severity fail, unknown, warn or a template */
    public record Criterion(
            String that,
            @Nullable String each,
            @Nullable String when,
            String severity,
            @Nullable String say,
            @Nullable String advice) {}

    /** @param value null if one must be given */
    public record Input(
            String name,
            String type,
            @Nullable String value,
            @Nullable String description) {}

    /** @param vars the playbook's, which stand in for the defaults */
    static Explanation of(Check check, String from, Map<String, Variable> vars) {
        Node.Mapping keys = check.written();
        List<String> commands = Stream.concat(Stream.of(keys), items(keys.get("first_of")))
                .flatMap(
                        source -> Stream.of("run", "argv", "enter").flatMap(key -> Stream.ofNullable(get(source, key))))
                .map(command -> command.scalars()
                        .map(Node.Scalar::text)
                        .collect(joining(" "))
                        .strip())
                .toList();
        Map<String, String> settings = new LinkedHashMap<>();
        SETTINGS.forEach(key -> Optional.ofNullable(text(keys, key)).ifPresent(value -> settings.put(key, value)));
        Map<String, String> let = new LinkedHashMap<>();
        check.let().forEach((name, value) -> let.put(name, value.source()));
        return new Explanation(
                check.id(),
                check.name(),
                from,
                commands,
                settings,
                let,
                items(keys.get("expect"))
                        .filter(criterion -> get(criterion, "note") == null)
                        .map(Explanation::criterion)
                        .toList(),
                check.params().values().stream()
                        .map(parameter -> input(check, parameter, vars))
                        .toList(),
                text(keys, "advice"));
    }

    private static Criterion criterion(Node node) {
        String each = text(node, "each");
        return new Criterion(
                requireNonNullElse(text(node, "that"), Values.text(node.data())),
                each == null ? null : requireNonNullElse(text(node, "as"), "item") + " of " + each,
                text(node, "when"),
                requireNonNullElse(text(node, "severity"), "fail"),
                text(node, "say"),
                text(node, "advice"));
    }

    private static Input input(Check check, Parameter parameter, Map<String, Variable> vars) {
        Variable value = Stream.of(check.with().get(parameter.name()), vars.get(parameter.name()), parameter.fallback())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        String type = parameter.choices().isEmpty()
                ? parameter.type().name().toLowerCase(Locale.ROOT)
                : String.join(" or ", parameter.choices());
        return new Input(
                parameter.name(),
                type,
                value == null ? null : Values.brief(value.written().data()),
                text(get(check.written().get("params"), parameter.name()), "description"));
    }

    private static Stream<Node> items(@Nullable Node node) {
        return node instanceof Node.Sequence list ? list.items().stream() : Stream.ofNullable(node);
    }

    private static @Nullable Node get(@Nullable Node owner, String key) {
        return owner instanceof Node.Mapping mapping ? mapping.get(key) : null;
    }

    private static @Nullable String text(@Nullable Node owner, String key) {
        Node value = get(owner, key);
        return value == null ? null : Values.text(value.data()).strip().replaceAll("\\s*\\n\\s*", " ");
    }
}
