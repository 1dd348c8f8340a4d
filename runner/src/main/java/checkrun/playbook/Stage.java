package checkrun.playbook;

import checkrun.expression.Computed;
import checkrun.expression.Expression;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One layer of a checklist.
 *
 * @param warnOnly where this holds, whatever the stage finds is only a warning
 * @param always whether it also runs on a host that an earlier stage stopped
 * @param size for groups, a number of hosts or "all"
 */
public record Stage(
        String id,
        String name,
        Reach scope,
        @Nullable Expression when,
        @Nullable Expression warnOnly,
        boolean always,
        Computed size,
        List<Check> checks) {

    /** How many hosts a check of the stage looks at. */
    public enum Reach {
        HOST,
        PAIRS,
        GROUPS,
        FLEET;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Whether hosts wait for each other here, so that it means nothing for one host. */
    public boolean needsOthers() {
        return scope != Reach.HOST;
    }

    /** Whether its commands involve several hosts at once. */
    public boolean teams() {
        return scope == Reach.PAIRS || scope == Reach.GROUPS;
    }

    /** Whether it leads into a container, where all later checks run. */
    public boolean enters() {
        return checks.stream()
                .anyMatch(check -> check.action() != null && check.action().enters());
    }

    public Stage with(List<Check> some) {
        return new Stage(id, name, scope, when, warnOnly, always, size, some);
    }
}
