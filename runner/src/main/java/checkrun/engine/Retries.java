package checkrun.engine;

import checkrun.expression.Scope;
import checkrun.playbook.Action;
import checkrun.record.Status;
import checkrun.shell.Waiting;
import checkrun.shell.Watch;
import checkrun.text.Durations;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Repeats a check that failed or was unknown, as often as its {@code retries} allows. */
record Retries(RunState state, Watch watch) {
    <T> T run(Step step, List<Target> members, Function<Integer, T> attempt, Function<T, Status> status) {
        Action action = step.check().action();
        // A replay is given the last attempt.
        if (action == null || state.past() != null) {
            return attempt.apply(1);
        }
        Scope scope = step.scopes(state.plan()).before();
        long retries = (Long) action.retries().evaluate(scope);
        if (retries == 0) {
            return attempt.apply(1);
        }
        Duration delay = Durations.parse(action.retryDelay().text(scope));
        for (int number = 1; ; number++) {
            T answer = attempt.apply(number);
            boolean fit = members.stream().noneMatch(member -> member.leftAlone() != null || member.isLost());
            if (number > retries || !fit || !status.apply(answer).isProblem()) {
                return answer;
            }
            Waiting.pause(delay, watch);
            if (watch.cancelled()) {
                return answer;
            }
        }
    }
}
