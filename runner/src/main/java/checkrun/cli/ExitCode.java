package checkrun.cli;

import checkrun.record.Status;
import checkrun.record.Verdict;

/** The process's exit codes, which scripts depend on. After a signal the JVM itself gives 130 or 143. */
final class ExitCode {
    static final int OK = 0;
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int UNKNOWN = 3;
    static final int BROKEN = 4;
    static final int REFUSED = 78;
    /** From the gate to the launcher alone, which then becomes the command. */
    static final int LAUNCH = 100;

    static final int NOT_FOUND = 127;

    private ExitCode() {}

    static int of(Verdict verdict) {
        Status status = verdict.gate().status();
        return status.holds() ? OK : status == Status.FAILED ? FAILED : UNKNOWN;
    }
}
