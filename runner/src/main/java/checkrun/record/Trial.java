package checkrun.record;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run of a stage on a pair or a group.
 *
 * @param planned false for a retest
 * @param members the one that ran the commands first
 * @param check the first that had a problem, or null
 * @param slow whether all that was wrong was an outlier
 * @param atFault the members that were busy, lost or otherwise plainly the cause
 * @param rate what the first metric per second showed, or null
 */
public record Trial(
        String stage,
        int round,
        boolean planned,
        List<String> members,
        Status status,
        @Nullable String check,
        boolean slow,
        List<String> atFault,
        Result.@Nullable Metric rate) {
    public Trial {
        List.of(stage, members, status, atFault).forEach(Objects::requireNonNull);
    }

    public boolean wentWrong() {
        return status.compareTo(Status.BLOCKED) >= 0;
    }
}
