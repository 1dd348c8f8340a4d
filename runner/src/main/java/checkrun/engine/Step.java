package checkrun.engine;

import checkrun.plan.Plan;
import checkrun.playbook.Check;
import checkrun.shell.Session;
import org.jspecify.annotations.Nullable;

/**
 * One check, for one item, on one host.
 *
 * @param peer the other member of the pair
 */
record Step(
        Check check,
        Target target,
        @Nullable Target peer,
        @Nullable Object item) {
    CheckScope scopes(Plan plan) {
        Subject subject = target.subject(check);
        return new CheckScope(
                        check, subject, CheckScope.outer(plan, subject, peer == null ? null : peer.subject(check)))
                .withItem(item);
    }

    Session session() {
        return target.session(check);
    }
}
