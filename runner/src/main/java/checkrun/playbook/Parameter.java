package checkrun.playbook;

import checkrun.expression.Values;
import checkrun.input.Node;
import checkrun.input.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A declared input of a check or a playbook.
 *
 * @param fallback its default; without one, a value must be given
 * @param choices the only values allowed, if there are any
 */
public record Parameter(
        String name,
        ValueType type,
        @Nullable Variable fallback,
        List<String> choices,
        @Nullable Long min,
        boolean secret,
        Position at) {
    public Parameter(String name, ValueType type, Position at) {
        this(name, type, null, List.of(), null, false, at);
    }

    /** @throws IllegalArgumentException if the value does not suit this parameter */
    public Object read(Node node) {
        return allowed(type.read(node));
    }

    /** @throws IllegalArgumentException if the value does not suit this parameter */
    public Object convert(Object value) {
        return allowed(type.convert(value));
    }

    private Object allowed(Object value) {
        if (min != null && value instanceof Number number && number.doubleValue() < min) {
            throw new IllegalArgumentException("expected " + min + " or more, not " + Values.describe(value));
        }
        if (!choices.isEmpty() && !choices.contains(Values.text(value))) {
            throw new IllegalArgumentException(
                    "expected one of " + String.join(", ", choices) + ", not " + Values.describe(value));
        }
        return value;
    }
}
