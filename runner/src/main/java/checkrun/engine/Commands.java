package checkrun.engine;

import static java.util.Objects.requireNonNull;

import checkrun.playbook.Action;
import checkrun.playbook.Check;
import checkrun.record.Evidence;
import checkrun.record.Finding;
import checkrun.shell.Completion;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where one stage's output comes from: the hosts, or the record of an earlier run. */
interface Commands {
    /**
     * One command of a check.
     *
     * @param owner the step under which its evidence is filed, which differs for a check under {@code before_load}
     * @param limit how long its answer may take
     */
    record Order(Step step, Step owner, String part, int attempt, Invocation call, Duration limit, CheckScope scopes) {
        Action action() {
            return requireNonNull(step.check().action());
        }
    }

    /** @param sides as in {@link Evidence.Call} */
    record Answer(Completion completion, int attempt, long millis, List<Evidence.Side> sides) {}

    /** @throws UnrecordedException if a record does not have this command */
    Answer run(Order order);

    /** What sudo said, if the step needs root and cannot have it. */
    Optional<String> sudoRefusal(Step step, Step owner);

    /** Takes the lock of the step's node, until {@link #finish}. Returns how the attempt ended if it did not get it. */
    Optional<Completion> lock(Step step, Duration work);

    /** The members in the order in which every run locks them. */
    List<Target> inLockOrder(List<Target> members, Check check);

    /** Stops the servers and gives back the locks. Returns what went wrong apart from any check. */
    Map<Target, List<Finding>> finish(List<Target> members);
}
