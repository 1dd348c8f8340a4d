package checkrun.expression;

import static java.util.stream.Collectors.joining;

import checkrun.text.Printable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How values read as text. */
public final class Values {
    private Values() {}

    public static String text(@Nullable Object value) {
        if (value instanceof Double number && Double.isFinite(number)) {
            return BigDecimal.valueOf(number)
                    .round(new MathContext(15))
                    .stripTrailingZeros()
                    .toPlainString();
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(Values::nested).collect(joining(", "));
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> entry.getKey() + ": " + nested(entry.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        return String.valueOf(value);
    }

    /** Short, and with lists in brackets so that an empty one shows. */
    public static String brief(@Nullable Object value) {
        String text = nested(value).strip();
        return text.isEmpty() ? "(empty)" : Printable.shorten(text, 200);
    }

    public static String describe(@Nullable Object value) {
        return value instanceof String text ? "the text '" + Printable.shorten(text, 60) + "'" : brief(value);
    }

    private static String nested(@Nullable Object value) {
        return value instanceof Collection<?> ? "[" + text(value) + "]" : text(value);
    }
}
