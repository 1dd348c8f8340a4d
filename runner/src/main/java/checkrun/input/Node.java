package checkrun.input;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** YAML with positions. A scalar keeps its text until someone knows which type it should have. */
public sealed interface Node {
    Position at();

    /** Plain data: maps, lists, longs, doubles, booleans and strings. */
    Object data();

    /** The number of values in it, itself included. */
    default int size() {
        Stream<Node> parts = this instanceof Sequence sequence
                ? sequence.items().stream()
                : this instanceof Mapping mapping
                        ? mapping.entries().values().stream().map(Entry::value)
                        : Stream.of();
        return 1 + parts.mapToInt(Node::size).sum();
    }

    /** Every scalar in it, at any depth. */
    default Stream<Scalar> scalars() {
        if (this instanceof Mapping mapping) {
            return mapping.entries().values().stream()
                    .flatMap(entry -> entry.value().scalars());
        }
        return this instanceof Sequence list ? list.items().stream().flatMap(Node::scalars) : Stream.of((Scalar) this);
    }

    /**
     * @param plain whether it was written without quotes, and so may be a number or a boolean
     * @param literal whether Ansible's {@code !unsafe} says that it holds no Jinja
     */
    record Scalar(String text, boolean plain, Position at, boolean literal) implements Node {
        public Scalar(String text, boolean plain, Position at) {
            this(text, plain, at, false);
        }

        public boolean isVault() {
            return text.startsWith("$ANSIBLE_VAULT;");
        }

        public boolean isNull() {
            return plain && text.matches("|~|null|Null|NULL");
        }

        /** Whether it reads as a number that would be written back differently, as 1.10 would. */
        public boolean losesDigits() {
            return data() instanceof Double && text.endsWith("0");
        }

        /** Only unmistakable spellings get a type: {@code no}, {@code 010} and {@code 1:30} stay text. */
        @Override
        public Object data() {
            if (!plain) {
                return text;
            }
            if (text.matches("true|True|TRUE|false|False|FALSE")) {
                return Boolean.valueOf(text);
            }
            if (text.matches("-?(0|[1-9]\\d{0,17})")) {
                return Long.valueOf(text);
            }
            if (text.matches("-?(0|[1-9]\\d*)\\.\\d+([eE][-+]?\\d{1,2})?")) {
                return Double.valueOf(text);
            }
            return isNull() ? "" : text;
        }
    }

    record Sequence(List<Node> items, Position at) implements Node {
        @Override
        public Object data() {
            return items.stream().map(Node::data).toList();
        }
    }

    record Mapping(Map<String, Entry> entries, Position at) implements Node {
        public @Nullable Node get(String key) {
            Entry entry = entries.get(key);
            return entry == null ? null : entry.value();
        }

        @Override
        public Object data() {
            Map<String, Object> data = new LinkedHashMap<>();
            entries.forEach((key, entry) -> data.put(key, entry.value().data()));
            return data;
        }
    }

    /** @param at where the key stands */
    record Entry(String key, Position at, Node value) {}
}
