package checkrun.preflight.meeting;

import checkrun.engine.Ballot;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one member brings to the meeting.
 *
 * @param job as {@code Job.id}, and {@code size} as its node count was written
 * @param node how people know the machine
 */
public record Report(
        String job, String size, @Nullable Integer rank, String node, List<Remark> remarks, List<Ballot> ballots) {
    public Report {
        List.of(job, size, node).forEach(Objects::requireNonNull);
        remarks = List.copyOf(remarks);
        ballots = List.copyOf(ballots);
    }

    public String label() {
        return rank == null ? node : "rank " + rank + " (" + node + ")";
    }
}
