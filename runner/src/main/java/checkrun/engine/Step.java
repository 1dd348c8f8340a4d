package checkrun.engine;

import checkrun.expression.Scope;
import checkrun.plan.Plan;
import checkrun.playbook.Check;
import checkrun.shell.Session;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One check, for one item, on one host.
 *
 * @param team the members of its pair or group, or only the host
 */
record Step(
        Check check,
        Target target,
        List<Target> team,
        @Nullable Object item) {
    Step(Check check, Target target, @Nullable Object item) {
        this(check, target, List.of(target), item);
    }

    /** The first member; for that one, the second. */
    @Nullable
    Target peer() {
        return team.size() == 1 ? null : team.get(team.get(0).equals(target) ? 1 : 0);
    }

    /** Whether every member of a group runs it, each for itself. */
    boolean isLocal() {
        return team.size() > 2 && check.side() == Check.Side.BOTH;
    }

    /** The members on which its command may start processes. */
    List<Target> reaches() {
        return isLocal()
                ? List.of()
                : team.stream().filter(member -> !member.equals(target)).toList();
    }

    CheckScope scopes(Plan plan) {
        return scopes(plan, target.subject(check));
    }

    CheckScope scopes(Plan plan, Subject subject) {
        Target peer = peer();
        Scope outer = CheckScope.outer(plan, subject, peer == null ? null : peer.subject(check));
        return new CheckScope(
                        check,
                        subject,
                        peer == null
                                ? outer
                                : outer.withLazy(
                                        "group",
                                        () -> team.stream()
                                                .map(member ->
                                                        member.subject(check).describe())
                                                .toList()))
                .withItem(item);
    }

    Session session() {
        return target.session(check);
    }
}
