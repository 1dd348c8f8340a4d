package checkrun.engine;

import checkrun.expression.EvaluationException;
import checkrun.plan.Plan;
import checkrun.playbook.Check;
import checkrun.playbook.Playbook;
import checkrun.playbook.Stage;
import checkrun.record.Finding;
import checkrun.record.Status;
import checkrun.shell.NoShellException;
import checkrun.transport.TransportException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides whether a host takes part in a stage, and connects to it if so. */
final class StageGate {
    static final String CONNECT = "connect";

    private StageGate() {}

    /** If the host does not take part, this records why. */
    static boolean admits(RunState state, Stage stage, Target target) {
        Plan plan = state.plan();
        if (!plan.selection().touches(stage) || (stage.needsOthers() && plan.inventorySize() == 1)) {
            String why =
                    stage.needsOthers() && plan.inventorySize() == 1 ? "the inventory has one host" : StageRun.LEFT_OUT;
            return refuse(state, stage, target, Outcome.notRun(Status.SKIPPED, why));
        }
        Past past = state.past();
        String stopped = target.stoppedAt() == null
                        || state.options().keepGoing()
                        || stage.always()
                        || (past != null && past.ran(target.name(), stage))
                ? target.leftAlone()
                : "the host stopped at stage " + target.stoppedAt();
        if (stopped != null || state.isStopping(false)) {
            return refuse(
                    state, stage, target, Outcome.notRun(Status.BLOCKED, stopped != null ? stopped : state.cutShort()));
        }
        try {
            if (stage.when() != null && !stage.when().holds(CheckScope.outer(plan, target.subject(), null))) {
                return refuse(state, stage, target, Outcome.notRun(Status.SKIPPED, "the stage does not apply"));
            }
        } catch (EvaluationException e) {
            return refuse(state, stage, target, "when", "Whether the stage applies", Troubles.unevaluable(e));
        }
        return past == null
                ? connect(state, stage, target)
                : past.failedToConnect(target.name(), stage)
                        .map(trouble -> giveUp(state, stage, target, trouble))
                        .orElse(true);
    }

    private static boolean connect(RunState state, Stage stage, Target target) {
        Optional<Finding> obstacle = state.options().tenancy().obstacle(target.name());
        if (obstacle.isPresent()) {
            return giveUp(state, stage, target, obstacle.get());
        }
        Finding trouble;
        try {
            if (target.sessions().isEmpty()) {
                state.listener().checkStarted(target.name(), stage.id(), CONNECT);
            }
            Playbook playbook = state.plan().playbook();
            boolean someNeedRoot = Stream.concat(playbook.beforeLoad().stream(), playbook.checks())
                    .anyMatch(Check::becomes);
            target.connect(state.options(), someNeedRoot, () -> state.isStopping(false));
            if (!target.isLost()) {
                return true;
            }
            trouble = Troubles.lost();
        } catch (TransportException e) {
            trouble = Troubles.unreachable(e);
        } catch (NoShellException e) {
            trouble = state.options().become() && e.output().contains("sudo")
                    ? Troubles.noRoot(e.output())
                    : Troubles.noShell(e);
        }
        if (state.isStopping(false)) {
            return refuse(state, stage, target, Outcome.notRun(Status.BLOCKED, state.cutShort()));
        }
        return giveUp(state, stage, target, trouble);
    }

    private static boolean giveUp(RunState state, Stage stage, Target target, Finding trouble) {
        target.leaveAlone("there is no shell on " + target.name());
        return refuse(state, stage, target, CONNECT, "The host can be reached", trouble);
    }

    /** Records a finding that belongs to no check of the playbook, and blocks those. */
    static boolean refuse(RunState state, Stage stage, Target target, String id, String name, Finding finding) {
        state.add(target, Outcome.of(finding).result(target.name(), stage.id(), id, name, null, null, List.of()));
        record(state, stage, target, Outcome.notRun(Status.BLOCKED, finding.message()));
        state.listener()
                .stageFinished(target.name(), stage.id(), finding.severity().status());
        return false;
    }

    private static boolean refuse(RunState state, Stage stage, Target target, Outcome outcome) {
        record(state, stage, target, outcome);
        state.listener().stageFinished(target.name(), stage.id(), outcome.status());
        return false;
    }

    private static void record(RunState state, Stage stage, Target target, Outcome outcome) {
        for (Check check : stage.checks()) {
            Outcome own = outcome.status() == Status.SKIPPED
                            || state.plan().selection().includes(check)
                    ? outcome
                    : Outcome.notRun(Status.SKIPPED, StageRun.LEFT_OUT);
            state.add(target, own.result(target.name(), stage.id(), check.id(), check.name(), null, null, List.of()));
        }
    }
}
