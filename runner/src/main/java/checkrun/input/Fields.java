package checkrun.input;

import checkrun.text.NearName;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads one mapping strictly. Whatever is wrong is noted and read as absent, so that reading can go on. */
public final class Fields {
    private final Node.Mapping mapping;
    private final Problems problems;

    private Fields(Node.Mapping mapping, Problems problems) {
        this.mapping = mapping;
        this.problems = problems;
    }

    /** @param what the thing being read, such as "a check" */
    public static Fields of(Node node, String what, Set<String> keys, Problems problems) {
        if (!(node instanceof Node.Mapping mapping)) {
            problems.error(node.at(), "expected " + what + ", written as keys with values");
            return new Fields(new Node.Mapping(Map.of(), node.at()), problems);
        }
        // A misspelt key is read as the one it resembles, so that one slip makes one error.
        Map<String, Node.Entry> entries = new LinkedHashMap<>(mapping.entries());
        for (Node.Entry entry : mapping.entries().values()) {
            if (!keys.contains(entry.key())) {
                problems.error(
                        entry.at(), "unknown key '" + entry.key() + "' in " + what + NearName.hint(entry.key(), keys));
                entries.remove(entry.key());
                NearName.find(entry.key(), keys).ifPresent(near -> entries.putIfAbsent(near, entry));
            }
        }
        return new Fields(new Node.Mapping(entries, mapping.at()), problems);
    }

    public Node.Mapping mapping() {
        return mapping;
    }

    public Position at() {
        return mapping.at();
    }

    public Position at(String key) {
        Node.Entry entry = mapping.entries().get(key);
        return entry == null ? mapping.at() : entry.at();
    }

    public boolean has(String key) {
        return mapping.entries().containsKey(key);
    }

    public Optional<Node> node(String key) {
        return Optional.ofNullable(mapping.get(key));
    }

    public Optional<Node.Scalar> scalar(String key) {
        return node(key).flatMap(node -> scalar(node, "'" + key + "'", problems));
    }

    public static Optional<Node.Scalar> scalar(Node node, String what, Problems problems) {
        if (node instanceof Node.Scalar scalar
                && !(scalar.plain() && scalar.text().isEmpty())) {
            return Optional.of(scalar);
        }
        problems.error(
                node.at(),
                what
                        + (node instanceof Node.Scalar
                                ? " has no value"
                                : node instanceof Node.Mapping
                                        ? " must be a single value; put it in quotes if it holds ': '"
                                        : " must be a single value, not a list"));
        return Optional.empty();
    }

    public Optional<String> text(String key) {
        return scalar(key).map(Node.Scalar::text);
    }

    public boolean flag(String key) {
        String value = text(key).orElse("false").toLowerCase(Locale.ROOT);
        if (!value.matches("true|yes|on|false|no|off")) {
            problems.error(at(key), "'" + key + "' must be true or false");
        }
        return value.matches("true|yes|on");
    }

    /** One of {@code choices}, of which the first is the default. */
    public String choice(String key, String... choices) {
        Optional<Node.Scalar> given = scalar(key);
        if (given.isPresent() && !List.of(choices).contains(given.get().text())) {
            String value = given.get().text();
            problems.error(
                    given.get().at(),
                    "'" + key + "' cannot be '" + value + "'" + NearName.hint(value, List.of(choices)));
            return choices[0];
        }
        return given.map(Node.Scalar::text).orElse(choices[0]);
    }

    /** The items of a list; a lone value counts as a list of one. */
    public List<Node> list(String key) {
        Node node = mapping.get(key);
        if (node == null || (node instanceof Node.Scalar scalar && scalar.isNull())) {
            return List.of();
        }
        return node instanceof Node.Sequence sequence ? sequence.items() : List.of(node);
    }

    public List<Node.Scalar> scalars(String key) {
        return list(key).stream()
                .flatMap(item -> scalar(item, "an item of '" + key + "'", problems).stream())
                .toList();
    }

    public Collection<Node.Entry> entries(String key) {
        Node node = mapping.get(key);
        if (node instanceof Node.Mapping inner) {
            return inner.entries().values();
        }
        if (node != null && !(node instanceof Node.Scalar scalar && scalar.isNull())) {
            problems.error(node.at(), "'" + key + "' must be names with values");
        }
        return List.of();
    }
}
