package checkrun.engine;

import checkrun.record.Finding;
import checkrun.record.Status;
import checkrun.shell.Leftovers;
import checkrun.shell.Session;
import checkrun.transport.Background;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ends a host's part in a run, and reports what could not be cleaned up. */
final class Cleanup {
    static final String CHECK = "cleanup";

    private Cleanup() {}

    static void finish(RunState state, Target target) {
        Past past = state.past();
        List<Finding> findings = past == null ? disconnect(target) : past.takeLeftovers(target.name(), left -> true);
        if (target.lastStage() != null) {
            report(state, target, target.lastStage(), null, findings);
        }
    }

    private static List<Finding> disconnect(Target target) {
        List<Finding> findings = new ArrayList<>();
        List<Session> sessions = target.sessions();
        for (int i = sessions.size() - 1; i >= 0; i--) {
            Leftovers left = sessions.get(i).close();
            target.survived(left.survivors());
            left.failedUndos()
                    .forEach((label, code) -> findings.add(Finding.of(
                                    Finding.Severity.WARN,
                                    "the undo of " + label + (code == 124 ? " timed out" : " exited with " + code))
                            .advising("Look at what it should have put back on the node.")));
            if (left.workdir()) {
                findings.add(Finding.of(
                        Finding.Severity.WARN,
                        "could not remove " + sessions.get(i).workdir()));
            }
            // A node that died after its last check is not one to start a job on.
            if (!left.confirmed() && target.leftAlone() == null) {
                target.leaveAlone("the connection was lost");
                findings.add(Troubles.lost());
            }
        }
        Background.start(target.transport()::close);
        findings.addAll(target.unreportedSurvivors());
        return findings;
    }

    /** Records a result only if there is something to say. */
    static Status report(RunState state, Target target, String stage, @Nullable Integer round, List<Finding> findings) {
        if (findings.isEmpty()) {
            return Status.SKIPPED;
        }
        Outcome found = new Outcome();
        found.findings.addAll(findings);
        Outcome outcome = found.firm().under(state.options().policy(), target, CHECK);
        state.add(
                target, outcome.result(target.name(), stage, CHECK, "Nothing is left behind", null, round, List.of()));
        return outcome.status();
    }
}
