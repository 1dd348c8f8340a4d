package checkrun.expression;

import checkrun.checks.parser.Effort;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps one evaluation within its limits, as it hears of each part's value. */
final class Cost {
    static final int MAX_ITEMS = 250_000;
    private static final int MAX_TEXT = 8 << 20;

    private final Effort effort = new Effort();
    private @Nullable String passed;

    /** @throws EvaluationException from the first value past a limit on, since CEL may swallow one error */
    void charge(Object value) {
        if (passed == null) {
            passed = effort.isSpent()
                    ? Effort.LIMIT
                    : value instanceof String text
                            ? limitPassed(text.length(), 0)
                            : value instanceof Collection<?> items ? limitPassed(0, items.size()) : null;
        }
        settle();
    }

    /** For the functions whose result can dwarf their arguments: asked before the call, with the receiver first. */
    void foresee(String function, List<@Nullable Object> arguments) {
        Object first = arguments.get(0);
        Object last = arguments.get(arguments.size() - 1);
        if (function.equals("range") && last instanceof Long count) {
            passed = limitPassed(0, count);
        } else if (function.equals("join") && first instanceof List<?> items) {
            long separator = last instanceof String text ? text.length() : 0;
            passed = limitPassed(
                    items.stream()
                            .mapToLong(item -> separator + (item instanceof String text ? text.length() : 0))
                            .sum(),
                    0);
        } else if (function.equals("split")
                && first instanceof String text
                && arguments.get(1) instanceof String separator) {
            passed = limitPassed(
                    0,
                    Math.min(
                            occurrences(text, separator),
                            last instanceof Long most && most >= 0 ? most : Long.MAX_VALUE));
        } else if (function.equals("replace")
                && first instanceof String text
                && arguments.size() > 2
                && arguments.get(1) instanceof String old
                && arguments.get(2) instanceof String replacement) {
            passed = limitPassed(text.length() + occurrences(text, old) * (replacement.length() - old.length()), 0);
        }
        settle();
    }

    void settle() {
        if (passed != null) {
            throw new EvaluationException("the expression is over " + passed);
        }
    }

    private static long occurrences(String text, String part) {
        if (part.isEmpty()) {
            return text.length();
        }
        long count = 0;
        for (int at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length())) {
            count++;
        }
        return count;
    }

    private static @Nullable String limitPassed(long characters, long items) {
        if (characters > MAX_TEXT) {
            return "the limit of " + (MAX_TEXT >> 20) + " MiB for a text";
        }
        return items > MAX_ITEMS ? "the limit of " + MAX_ITEMS + " items for a list" : null;
    }
}
