package checkrun.playbook;

import checkrun.expression.Computed;
import checkrun.expression.Expression;
import checkrun.expression.Template;
import org.jspecify.annotations.Nullable;

/**
 * One criterion, or a note for the operator.
 *
 * @param that null for a note, which is {@code say}
 * @param severity fail, unknown or warn
 * @param inUse where this holds, a finding means that a job has the cards and not that they are broken
 * @param stop whether a finding makes the criteria after it pointless
 */
public record Expectation(
        @Nullable Expression when,
        @Nullable Each each,
        @Nullable Expression that,
        Wording wording,
        Computed severity,
        @Nullable Expression inUse,
        boolean stop) {

    public record Each(Computed items, String as, boolean allowEmpty) {}

    /** Whatever is null here is worked out from the expression and the item. */
    public record Wording(
            @Nullable Template say,
            @Nullable Template device,
            @Nullable Template expected,
            @Nullable Template observed,
            @Nullable Template advice) {}
}
