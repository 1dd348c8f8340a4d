package checkrun.profiling.trace.convert;

import checkrun.profiling.measure.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kernel's own counts of each thread's time on a core and in the queue for one. They need no privilege. */
final class ThreadCounters {
    private static final Pattern LINE = Pattern.compile("/proc/(\\d+)/task/(\\d+)/(schedstat|comm):(.*)");

    private static final class Counts {
        private final int pid;
        private String name = "";
        private long[] first = new long[2];
        private long[] last = new long[2];

        Counts(int pid) {
            this.pid = pid;
        }
    }

    private final Map<Long, Counts> threads = new LinkedHashMap<>();
    private final List<Long> readings = new ArrayList<>();

    void read(String line) {
        Matcher match = LINE.matcher(line);
        if (line.startsWith("at ")) {
            readings.add(HostTrace.wall(line.substring(3)));
        } else if (match.matches()) {
            Counts counts = threads.computeIfAbsent(
                    Long.valueOf(match.group(2)), key -> new Counts(Integer.parseInt(match.group(1))));
            if (match.group(3).equals("comm")) {
                counts.name = match.group(4);
            } else if (match.group(4).matches("\\d+ \\d+ \\d+")) {
                counts.last = Arrays.stream(match.group(4).split(" "))
                        .limit(2)
                        .mapToLong(Long::parseLong)
                        .toArray();
                // A thread that began later counts from nothing.
                counts.first = readings.size() == 1 ? counts.last : counts.first;
            }
        }
    }

    /** On the machine's wall clock. */
    Optional<Span> watched() {
        return readings.size() < 2
                ? Optional.empty()
                : Optional.of(Span.of(readings.get(0), readings.get(readings.size() - 1)));
    }

    /** After the samplers, whose names for Python's threads are the better ones. */
    void addTo(HostTrace trace) {
        threads.forEach((id, counts) -> trace.process(counts.pid)
                .thread(
                        trace.thread(id, counts.name),
                        counts.last[0] - counts.first[0],
                        counts.last[1] - counts.first[1]));
    }
}
