package checkrun.profiling.trace.convert;

import checkrun.profiling.measure.Span;
import checkrun.profiling.trace.collect.Survey;
import checkrun.profiling.trace.collect.Target;
import checkrun.profiling.trace.record.Kind;
import checkrun.profiling.trace.record.Slice;
import checkrun.profiling.trace.record.Statistics;
import checkrun.profiling.trace.record.Tally;
import checkrun.profiling.trace.record.TraceWriter;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One machine's capture while it is read: its processes, their threads' names, and its clock. */
final class HostTrace {
    /** Above any process id of Linux. */
    private static final long IDS = 10_000_000;

    private final String host;
    private final int index;
    private final TraceWriter writer;
    private final Map<Integer, Tally> tallies = new LinkedHashMap<>();
    private final Map<Long, String> threads = new HashMap<>();
    private final long zero;
    private Span window = Span.ALWAYS;

    /** @param zero what the machine's wall clock showed when the capture began */
    HostTrace(String host, int index, long zero, List<Target> targets, TraceWriter writer) {
        this.host = host;
        this.index = index;
        this.zero = zero;
        this.writer = writer;
        Set<Integer> leaders = Survey.leaders(targets);
        targets.forEach(target ->
                enter(target.pid(), target.command(), target.rank(), leaders.contains(target.pid()), target.cores()));
    }

    private Tally enter(int pid, String command, int rank, boolean leads, int cores) {
        return tallies.computeIfAbsent(pid, key -> {
            Statistics.Identity identity =
                    new Statistics.Identity(index * IDS + pid, host, pid, command, rank, leads, cores);
            writer.name(identity);
            return new Tally(identity);
        });
    }

    /** A child that lived only briefly is known by its id alone. */
    Tally process(int pid) {
        return enter(pid, "", -1, false, 0);
    }

    Collection<Tally> processes() {
        return tallies.values();
    }

    /** From the machine's wall clock to the trace's. */
    long time(long wall) {
        return wall - zero;
    }

    /** Where `date` knows no nanoseconds, it prints the seconds alone. */
    static long wall(String date) {
        String digits = date.strip().replaceFirst("\\D.*", "");
        return digits.length() > 18
                ? Long.parseLong(digits)
                : digits.length() < 10 ? 0 : Long.parseLong(digits.substring(0, 10)) * 1_000_000_000;
    }

    Span window() {
        return window;
    }

    void watched(Span span) {
        window = span;
    }

    /** The first name that a thread is given stays. */
    String thread(long id, String name) {
        return threads.computeIfAbsent(id, key -> (name.isEmpty() ? "thread" : name) + " (" + id + ")");
    }

    /** @return whether it fell within the capture */
    boolean add(int pid, String thread, Kind kind, String name, long start, long end) {
        return add(pid, Slice.onThread(process(pid).identity().id(), thread, kind, name, start, end));
    }

    boolean add(int pid, Slice slice) {
        Optional<Slice> kept = slice.within(window);
        kept.ifPresent(each -> {
            process(pid).add(each);
            writer.add(each);
        });
        return kept.isPresent();
    }
}
