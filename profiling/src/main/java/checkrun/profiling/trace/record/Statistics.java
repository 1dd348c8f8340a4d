package checkrun.profiling.trace.record;

import java.util.List;
import java.util.Map;

/**
 * All that a capture found, in little space. It is stored in the trace, so fields may be added and never changed.
 * Times are nanoseconds.
 *
 * @param started in milliseconds of the epoch
 * @param unwritten the events that the file leaves out for its size; the statistics count them all the same
 */
public record Statistics(
        int format,
        long started,
        long duration,
        String mode,
        long unwritten,
        List<Outcome> probes,
        List<Subject> processes) {
    public static final int FORMAT = 1;

    /**
     * How one probe fared on one host.
     *
     * @param probe its key, or "host" if the host itself could not be traced
     * @param count of samples or events
     * @param problem empty if there was none
     */
    public record Outcome(String host, String probe, long count, long lost, String problem) {}

    /**
     * Which process it is.
     *
     * @param id in the trace: its process id, made unique among hosts
     * @param rank -1 if unknown
     * @param leads whether it is a rank's own process, and not a launcher or a worker
     * @param cores those that it may run on
     */
    public record Identity(long id, String host, int pid, String command, int rank, boolean leads, int cores) {
        public String label() {
            return (leads && rank >= 0 ? "rank " + rank + " (pid " + pid : "pid " + pid)
                    + (host.isEmpty() ? "" : " on " + host)
                    + (leads && rank >= 0 ? ")" : "");
        }
    }

    /**
     * @param queued ready to run, without a core
     * @param gil holding the interpreter's lock
     */
    public record Strand(String name, long running, long queued, long gil) {}

    /** @param frames outermost first */
    public record Stack(String thread, List<String> frames, long wall, long cpu) {}

    public record Figure(String name, long count, long total, long longest, long bytes) {}

    /** A Python function's time on a processor, by itself and with what it calls. */
    public record Routine(String name, long own, long total) {}

    /** @param host what the main thread was in; empty if unknown */
    public record Gap(long start, long duration, String host) {}

    /** @param exposed communication that nothing else on the device hid */
    public record Device(int index, long busy, long exposed, long idle, List<Gap> gaps) {}

    /**
     * Where a process's main thread was, whether running or not.
     *
     * @param sampled the time that was sampled
     * @param loading of that, in a DataLoader
     * @param waiting of that, in a collective or a synchronisation
     * @param inside the time inside each function, longest first
     * @param usual its most frequent stack
     */
    public record MainThread(long sampled, long loading, long waiting, Map<String, Long> inside, Stack usual) {}

    /**
     * One process.
     *
     * @param watched how long
     * @param loader whether it is a DataLoader's worker
     * @param tables figures by name, under an event's category, or "gil" for functions that held the lock
     */
    public record Subject(
            Identity identity,
            long watched,
            boolean loader,
            List<Strand> threads,
            MainThread main,
            List<Routine> functions,
            List<Stack> stacks,
            Map<String, List<Figure>> tables,
            List<Device> devices) {
        public List<Figure> table(Kind kind) {
            return tables.getOrDefault(kind.category(), List.of());
        }

        public long total(Kind kind) {
            return table(kind).stream().mapToLong(Figure::total).sum();
        }

        public double share(long nanos) {
            return (double) nanos / (double) Math.max(1, watched);
        }
    }

    /** Whether any probe recorded anything there. */
    public boolean captured(String host) {
        return probes.stream().anyMatch(outcome -> outcome.host().equals(host) && outcome.count() > 0);
    }
}
