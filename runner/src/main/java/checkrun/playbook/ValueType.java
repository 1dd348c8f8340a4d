package checkrun.playbook;

import checkrun.expression.Values;
import checkrun.input.Node;
import checkrun.input.Problems;
import checkrun.input.YamlReader;
import checkrun.text.Durations;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The type of a parameter, which says how text from {@code -e} or an inventory is read. */
public enum ValueType {
    ANY,
    STRING,
    INTEGER,
    NUMBER,
    BOOLEAN,
    DURATION,
    SIZE,
    LIST,
    MAP;

    /** The type that a playbook's own value suggests for what overrides it. */
    public static ValueType like(Object value) {
        if (value instanceof Number) {
            return NUMBER;
        }
        if (value instanceof Boolean) {
            return BOOLEAN;
        }
        return value instanceof List<?> ? LIST : value instanceof Map<?, ?> ? MAP : STRING;
    }

    /** Reads from the text as written, so that 1.10 can stay 1.10. */
    Object read(Node node) {
        return convert(
                this != ANY && node instanceof Node.Scalar scalar && !scalar.isNull() ? scalar.text() : node.data());
    }

    Object convert(Object value) {
        if (this == ANY || (this == LIST && value instanceof List<?>) || (this == MAP && value instanceof Map<?, ?>)) {
            return value;
        }
        if (value instanceof List<?> || value instanceof Map<?, ?>) {
            throw unsuitable(value);
        }
        String text = this == STRING ? Values.text(value) : Values.text(value).strip();
        return switch (this) {
            case INTEGER -> Long.valueOf(matching("[-+]?\\d{1,18}", text));
            case NUMBER -> number(text);
            case BOOLEAN -> matching("(?i)true|yes|on|1|false|no|off|0", text).matches("(?i)true|yes|on|1");
            case DURATION -> Durations.format(Durations.parse(text));
            case SIZE -> matching("(?i)\\d{1,12}(\\.\\d+)?[KMG]?", text);
            case LIST, MAP -> collection(text);
            default -> text;
        };
    }

    private Object number(String text) {
        if (text.matches("[-+]?\\d{1,18}")) {
            return Long.valueOf(text);
        }
        return Double.valueOf(matching("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?", text));
    }

    // Either YAML in brackets, or a,b for a list and A=1,B=2 for a map.
    private Object collection(String text) {
        if (text.startsWith("[") || text.startsWith("{")) {
            Problems problems = new Problems();
            Optional<Node> node = YamlReader.read("", text, problems);
            if (node.isEmpty() || problems.errorCount() > 0 || node.get() instanceof Node.Scalar) {
                throw unsuitable(text);
            }
            return convert(node.get().data());
        }
        List<String> items = Stream.of(text.split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
        if (this == LIST) {
            return items.stream()
                    .map(item -> item.matches("0|[1-9]\\d{0,17}") ? (Object) Long.valueOf(item) : item)
                    .toList();
        }
        Map<String, Object> map = new LinkedHashMap<>();
        for (String item : items) {
            String[] pair = matching("\\w+=.*", item).split("=", 2);
            map.put(pair[0], pair[1]);
        }
        return map;
    }

    private String matching(String pattern, String text) {
        if (!text.matches(pattern)) {
            throw unsuitable(text);
        }
        return text;
    }

    private IllegalArgumentException unsuitable(Object value) {
        String wanted = switch (this) {
            case INTEGER -> "a whole number";
            case NUMBER -> "a number";
            case BOOLEAN -> "true or false";
            case DURATION -> "a duration such as 30s";
            case SIZE -> "a size such as 128M";
            case LIST -> "a list such as a,b or [a, b]";
            case MAP -> "a map such as A=1,B=2 or {A: 1, B: 2}";
            default -> "a single value";
        };
        return new IllegalArgumentException("expected " + wanted + ", not " + Values.describe(value));
    }
}
