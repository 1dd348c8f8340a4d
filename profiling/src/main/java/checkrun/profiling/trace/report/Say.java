package checkrun.profiling.trace.report;

import static java.util.stream.Collectors.joining;

import checkrun.profiling.trace.record.Statistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Figures as the findings write them. */
final class Say {
    private Say() {}

    static String percent(double share) {
        return Math.round(100 * Math.min(1, share)) + "%";
    }

    static String decimal(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }

    static String millis(long nanos) {
        return decimal((double) nanos / 1e6) + " ms";
    }

    static String who(Statistics.Subject subject) {
        String label = subject.identity().label();
        return Character.toUpperCase(label.charAt(0)) + label.substring(1);
    }

    /** The innermost frame and its callers. */
    static String place(List<String> frames) {
        return IntStream.range(0, Math.min(3, frames.size()))
                .mapToObj(i -> frames.get(frames.size() - 1 - i))
                .collect(joining(", called from "));
    }
}
