package checkrun.playbook;

import checkrun.expression.Expression;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One layer of a checklist.
 *
 * @param warnOnly where this holds, whatever the stage finds is only a warning
 * @param always whether it also runs on a host that an earlier stage stopped
 */
public record Stage(
        String id,
        String name,
        Reach scope,
        @Nullable Expression when,
        @Nullable Expression warnOnly,
        boolean always,
        List<Check> checks) {

    /** How many hosts a check of the stage looks at. */
    public enum Reach {
        HOST,
        PAIRS,
        FLEET;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Whether hosts wait for each other here, so that it means nothing for one host. */
    public boolean needsOthers() {
        return scope != Reach.HOST;
    }

    public boolean pairs() {
        return scope == Reach.PAIRS;
    }
}
