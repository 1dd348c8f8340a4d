package checkrun.playbook;

import checkrun.expression.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One layer of a checklist.
 *
 * @param pairs whether it runs on pairs of hosts and not on each host alone
 * @param warnOnly where this holds, whatever the stage finds is only a warning
 */
public record Stage(
        String id,
        String name,
        boolean pairs,
        @Nullable Expression when,
        @Nullable Expression warnOnly,
        List<Check> checks) {}
