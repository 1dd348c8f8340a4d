package checkrun.preflight.meeting;

import checkrun.record.Status;
import java.util.List;
import java.util.Objects;

/**
 * A finding, as the whole job hears of it.
 *
 * @param nodes whom it is about; empty for the job as a whole
 */
public record Remark(Status status, List<String> nodes, String check, String message, String advice) {
    public Remark {
        List.of(status, check, message, advice).forEach(Objects::requireNonNull);
        nodes = List.copyOf(nodes);
    }

    public static Remark ofMeeting(Status status, String message, String advice) {
        return new Remark(status, List.of(), "meeting", message, advice);
    }
}
