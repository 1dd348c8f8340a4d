package checkrun.preflight.job;

import org.jspecify.annotations.Nullable;

/**
 * A job's members, as one of them knows them.
 *
 * @param rank null where the launcher gives out ranks later
 * @param port the job's own, which is never ours
 * @param id tells it from another job at the same address
 * @param cards how many this node needs; 0 if the command does not say
 * @param script the entry script, or empty, as {@code python} is its interpreter
 * @param solitude why a job of several nodes has no meeting, or null
 */
public record Job(
        int min,
        int max,
        @Nullable Integer rank,
        String master,
        int port,
        String id,
        int cards,
        String python,
        String script,
        @Nullable String solitude) {

    private static final int PORT_DISTANCE = 517;

    public boolean meets() {
        return max > 1 && solitude == null;
    }

    public int meetingPort() {
        return port > 1024 + PORT_DISTANCE ? port - PORT_DISTANCE : port + 20 * PORT_DISTANCE;
    }

    public String size() {
        return min == max ? String.valueOf(min) : min + ":" + max;
    }
}
