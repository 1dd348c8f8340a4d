package checkrun.playbook;

import checkrun.expression.Computed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a check's evidence must show.
 *
 * @param ifUnreadable judged in place of {@code expect} when the parser does not know the layout; empty to fail
 *     outright, null to answer "unknown"
 * @param severity fail or warn
 * @param onUnknown unknown or warn
 * @param readsOutput whether a verdict rests on what was printed, so that cut output cannot pass
 */
public record Criteria(
        List<Expectation> expect,
        @Nullable List<Expectation> ifUnreadable,
        Computed severity,
        Computed onUnknown,
        boolean readsOutput) {}
