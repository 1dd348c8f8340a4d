package checkrun.baseline;

import static java.util.stream.Collectors.joining;

import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.text.Printable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What some settings should be. Each has alternatives, of which one must hold; collect/baseline.yaml judges them. */
public record Baseline(Map<String, List<Alternative>> settings) {
    static final int FORMAT = 1;
    private static final Position HERE = Position.of("the baseline");
    private static final Pattern NEEDS_ESCAPE = Pattern.compile("[^ -~]|[\"\\\\]");

    public sealed interface Alternative {}

    record Exact(String text) implements Alternative {}

    /** @param bounds "min", "max" or both */
    record Range(Map<String, String> bounds) implements Alternative {}

    /** The variables that give this baseline to the playbook. All is text, so that 1.10 stays 1.10. */
    public Map<String, Node.Entry> variables() {
        Node rules = mapping(
                settings,
                options ->
                        new Node.Sequence(options.stream().map(Baseline::node).toList(), HERE));
        return mapping(
                        Map.of("format", new Node.Scalar(String.valueOf(FORMAT), true, HERE), "settings", rules),
                        node -> node)
                .entries();
    }

    /** The same document as {@link #yaml}, as plain data. */
    public Object data() {
        return new Node.Mapping(new TreeMap<>(variables()), HERE).data();
    }

    public String yaml(String title) {
        StringBuilder text =
                new StringBuilder("# " + Printable.line(title) + "\n" + """
                # Use it with: checkrun collect --against FILE
                # A setting has a value, {min: N, max: N}, or a list of alternatives. Delete its line to accept any value.
                """ + "format: " + FORMAT + "\nsettings:\n");
        settings.forEach((name, options) -> {
            String written = options.stream().map(Baseline::written).collect(joining(", "));
            text.append("  " + name + ": " + (options.size() == 1 ? written : "[" + written + "]") + "\n");
        });
        return text.toString();
    }

    private static String written(Alternative option) {
        return option instanceof Range range
                ? range.bounds().entrySet().stream()
                        .map(bound -> bound.getKey() + ": " + bound.getValue())
                        .collect(joining(", ", "{", "}"))
                : '"'
                        + NEEDS_ESCAPE
                                .matcher(((Exact) option).text())
                                .replaceAll(match -> Matcher.quoteReplacement(escape(match.group())))
                        + '"';
    }

    private static String escape(String character) {
        int code = character.codePointAt(0);
        return code == '"' || code == '\\'
                ? "\\" + character
                : Character.isLetter(code) ? character : "\\U%08x".formatted(code);
    }

    private static Node node(Alternative option) {
        return option instanceof Range range
                ? mapping(range.bounds(), bound -> new Node.Scalar(bound, false, HERE))
                : new Node.Scalar(((Exact) option).text(), false, HERE);
    }

    private static <T> Node.Mapping mapping(Map<String, T> values, Function<T, Node> convert) {
        Map<String, Node.Entry> entries = new LinkedHashMap<>();
        values.forEach((key, value) -> entries.put(key, new Node.Entry(key, HERE, convert.apply(value))));
        return new Node.Mapping(entries, HERE);
    }
}
