package checkrun.profiling.verdict;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNullElse;

import checkrun.profiling.activity.Events;
import checkrun.profiling.measure.Coverage;
import checkrun.profiling.measure.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** One rank's events, summed over some steps and over the stretch before one collective. */
final class Inspection implements Events {
    private static final Pattern EXPERT = Pattern.compile("(?i)grouped_?(matmul|gemm|mm)|(?<![a-z])moe|expert");

    record HostCall(String name, long start, long end) implements Span {}

    private final List<Span> steps;
    private final Span before;
    private final Map<String, Long> kernels = new HashMap<>();
    private final Coverage busy = new Coverage();
    private final List<HostCall> hostCalls = new ArrayList<>();
    private final NavigableMap<Long, Long> clocks = new TreeMap<>();
    private long count;
    private long copying;
    private long tokens;

    Inspection(List<Span> steps, Span before) {
        this.steps = steps;
        this.before = before;
    }

    @Override
    public void event(Lane lane, String name, long start, long end) {
        if (lane == Lane.COMPUTE) {
            if (inSteps(start)) {
                kernels.merge(name, end - start, Long::sum);
                count++;
            }
            if (before.overlap(start, end) > 0) {
                busy.add(start, end);
            }
        } else if (lane == Lane.COPY) {
            copying += inSteps(start) ? end - start : 0;
        } else if ((lane == Lane.FRAMEWORK || lane == Lane.RUNTIME)
                && before.overlap(start, end) > before.duration() / 100) {
            hostCalls.add(new HostCall(name, start, end));
        }
    }

    @Override
    public void tokens(long time, long rows) {
        tokens += inSteps(time) ? rows : 0;
    }

    @Override
    public void clock(long time, long megahertz) {
        clocks.put(time, megahertz);
    }

    private boolean inSteps(long time) {
        for (Span step : steps) {
            if (step.contains(time)) {
                return true;
            }
        }
        return false;
    }

    /** The time in the steps, by name. */
    Map<String, Long> kernels() {
        return kernels;
    }

    /** In each step. */
    double copyTime() {
        return (double) copying / steps.size();
    }

    long kernelCount() {
        return count;
    }

    double kernelTime(boolean ofExperts) {
        return kernels.entrySet().stream()
                .filter(each -> EXPERT.matcher(each.getKey()).find() == ofExperts)
                .mapToDouble(Map.Entry::getValue)
                .sum();
    }

    long tokenCount() {
        return tokens;
    }

    Span before() {
        return before;
    }

    /** The kernels before the collective. */
    Coverage busy() {
        return busy;
    }

    /** The innermost call that lasted through most of a gap. */
    Optional<HostCall> hostDuring(Span gap) {
        return hostCalls.stream()
                .filter(call -> 2 * call.overlap(gap.start(), gap.end()) >= gap.duration())
                .min(comparingLong(Span::duration));
    }

    /** The mean over the steps, in MHz; NaN without readings. A reading holds until the next. */
    double clockRate() {
        double weighted = 0;
        double time = 0;
        for (Map.Entry<Long, Long> reading : clocks.entrySet()) {
            long until = requireNonNullElse(clocks.higherKey(reading.getKey()), Long.MAX_VALUE);
            for (Span step : steps) {
                double held = (double) step.overlap(
                        reading.getKey(),
                        step.equals(Span.ALWAYS) && until == Long.MAX_VALUE ? reading.getKey() + 1 : until);
                weighted += held * reading.getValue().doubleValue();
                time += held;
            }
        }
        return weighted / time;
    }
}
