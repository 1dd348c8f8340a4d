package checkrun.profiling.trace.convert;

import static java.util.stream.Collectors.joining;

import checkrun.profiling.trace.record.Probe;
import checkrun.profiling.trace.record.Statistics;
import java.util.LinkedHashSet;
import java.util.Set;

/** What one probe has given so far. */
final class Gain {
    private final Set<String> problems = new LinkedHashSet<>();
    private long count;
    private long lost;

    void count(long more) {
        count += more;
    }

    void lose(long more) {
        lost += more;
    }

    void problem(String problem) {
        problems.add(problem);
    }

    boolean isBlank() {
        return count == 0 && problems.isEmpty();
    }

    Statistics.Outcome outcome(String host, Probe probe) {
        return new Statistics.Outcome(
                host,
                probe.key(),
                count,
                lost,
                problems.stream().limit(3).collect(joining(". "))
                        + (problems.size() > 3 ? ". And " + (problems.size() - 3) + " more" : ""));
    }
}
