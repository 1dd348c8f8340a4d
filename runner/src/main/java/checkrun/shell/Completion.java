package checkrun.shell;

import java.util.List;

/**
 * How a command ended.
 *
 * @param code meaningful only when it {@code EXITED}
 * @param cut whether output was dropped at {@link #OUTPUT_LIMIT}
 * @param survivors the ids of its processes that outlived SIGKILL
 */
public record Completion(Ending ending, int code, String stdout, String stderr, boolean cut, List<Long> survivors) {
    /** Bytes kept of each stream. */
    public static final int OUTPUT_LIMIT = 4 << 20;

    public enum Ending {
        EXITED,
        /** A background command that is ready, and runs on. */
        RUNNING,
        TIMED_OUT,
        /** It timed out, and the target never confirmed that it had ended. */
        STUCK,
        CANCELLED,
        /** Its files could not be written, so it did not start. */
        UNPREPARED,
        /** A background command that ended well, but before it was ready. */
        NEVER_READY,
        /** A command that should have opened a shell, and did not. */
        UNENTERED,
        LOST
    }

    public static Completion of(Ending ending) {
        return new Completion(ending, -1, "", "", false, List.of());
    }

    public boolean succeeded() {
        return ending == Ending.EXITED && code == 0;
    }

    public Completion withEnding(Ending other) {
        return new Completion(other, code, stdout, stderr, cut, survivors);
    }

    public Completion withSurvivors(List<Long> others) {
        return new Completion(ending, code, stdout, stderr, cut, others);
    }
}
