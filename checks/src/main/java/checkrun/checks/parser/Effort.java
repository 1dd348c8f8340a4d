package checkrun.checks.parser;

import java.lang.management.ManagementFactory;

/** A limit on the processor time of one piece of work, on one thread. Waiting for a core does not count. */
public final class Effort {
    public static final String LIMIT = "the limit of 1 second of processor time";

    private static final long LIMIT_NANOS = 1_000_000_000;
    // Asking for a thread's time is dear, and nearly all work has ended by now.
    private static final long FREE_NANOS = 50_000_000;

    private long asked = System.nanoTime();
    private long timedFrom = -1;

    public boolean isSpent() {
        if (System.nanoTime() - asked < FREE_NANOS) {
            return false;
        }
        long used = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        timedFrom = timedFrom < 0 ? used : timedFrom;
        if (used - timedFrom > LIMIT_NANOS - FREE_NANOS) {
            return true;
        }
        asked = System.nanoTime();
        return false;
    }
}
