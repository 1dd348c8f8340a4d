package checkrun.engine;

import checkrun.expression.EvaluationException;
import checkrun.record.Finding;
import checkrun.shell.NoShellException;
import checkrun.transport.TransportException;

/** The findings that come from the engine itself, and not from a playbook's criteria. */
final class Troubles {
    private Troubles() {}

    static Finding unreachable(TransportException failure) {
        return Finding.of(Finding.Severity.UNREACHABLE, failure.reason()).advising(failure.advice());
    }

    static Finding noShell(NoShellException failure) {
        String what = failure.timedOut() ? "no shell answered" : "the shell ended at once";
        String said = Judge.lastLine(failure.output());
        return Finding.of(Finding.Severity.UNREACHABLE, "logged in, but " + what + (said.isEmpty() ? "" : ": " + said))
                .advising(
                        "Check that this account can run 'sh' over SSH: its login shell, start-up files and any forced command.");
    }

    static Finding noRoot(String output) {
        String said = output.lines().filter(line -> line.contains("sudo")).reduce(output, (a, b) -> b);
        return Finding.of(Finding.Severity.UNKNOWN, "could not become root: " + Judge.lastLine(said))
                .advising(
                        "sudo must allow sh without a terminal. Give its password with --ask-become-pass or in CHECKRUN_BECOME_PASSWORD.");
    }

    static Finding lost() {
        return Finding.of(Finding.Severity.UNREACHABLE, "the connection was lost")
                .advising(
                        "Check whether the node, its container or its network went down. It ends our commands by itself.");
    }

    static Finding survivor(long pid) {
        return Finding.of(Finding.Severity.FAIL, "process " + pid + " survived SIGKILL")
                .comparing("no process left", "pid " + pid + " still there")
                .advising("It is stuck in the kernel, often in a GPU driver. Read /proc/" + pid
                        + "/stack and the kernel log; the node may need a restart.");
    }

    static Finding serverDied(String check, int code) {
        return Finding.of(
                        Finding.Severity.FAIL,
                        "the server of " + check + " exited with " + code + " before its stage ended")
                .advising("Run that check's command by hand to see why.");
    }

    static Finding unevaluable(EvaluationException failure) {
        return Finding.of(Finding.Severity.UNKNOWN, "could not be judged: " + failure.reason());
    }

    static Finding noPartner() {
        return Finding.of(
                        Finding.Severity.UNKNOWN,
                        "no other host was fit to be its partner, so the tests between nodes did not run")
                .advising("Run it again together with a healthy node.");
    }

    static Finding partnerFailed(String partner, String why) {
        return Finding.of(Finding.Severity.UNKNOWN, "not tested, because of its partner " + partner + ": " + why)
                .advising("Run it again together with a healthy, idle node.");
    }

    static Finding unrecorded(String why) {
        return Finding.of(Finding.Severity.UNKNOWN, "it cannot be replayed: " + why)
                .advising("Run the playbook on the host to get this answer.");
    }

    static Finding held(String byWhom) {
        return Finding.of(Finding.Severity.UNKNOWN, byWhom)
                .advising("Run it again when the node is free.")
                .busy(true);
    }
}
