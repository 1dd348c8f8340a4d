package checkrun.profiling.activity;

import static java.util.Comparator.comparingLong;

import checkrun.profiling.measure.Coverage;
import checkrun.profiling.measure.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Cuts a device's time into steps. The host runs ahead of the device, so a step ends there with the last work that the
 * host launched in it.
 */
public final class DeviceSteps {
    private final List<String> labels = new ArrayList<>();
    private final long[] starts;
    private final long end;
    private final long[] reached;

    /** @param onHost by label. Without any, the whole capture is one step with an empty label. */
    public DeviceSteps(Map<String, Span> onHost, Span capture) {
        List<Map.Entry<String, Span>> steps = (onHost.isEmpty() ? Map.of("", capture) : onHost)
                .entrySet().stream()
                        .sorted(comparingLong(step -> step.getValue().start()))
                        .toList();
        steps.forEach(step -> labels.add(step.getKey()));
        starts = steps.stream().mapToLong(step -> step.getValue().start()).toArray();
        end = steps.get(steps.size() - 1).getValue().end();
        reached = new long[starts.length + 1];
        Arrays.fill(reached, starts[0]);
    }

    /** From -1, before the first step, to their number, after the last. */
    public int at(long hostTime) {
        int found = Arrays.binarySearch(starts, hostTime);
        return hostTime > end ? starts.length : found >= 0 ? found : -found - 2;
    }

    public Optional<String> label(int step) {
        return step >= 0 && step < labels.size() ? Optional.of(labels.get(step)) : Optional.empty();
    }

    public void reach(int step, long deviceTime) {
        if (step < starts.length) {
            reached[step + 1] = Math.max(reached[step + 1], deviceTime);
        }
    }

    /** Without the steps in which nothing ran. */
    public List<StepTimes> times(Coverage compute, Coverage communication) {
        List<StepTimes> times = new ArrayList<>();
        long from = reached[0];
        for (int step = 0; step < starts.length; step++) {
            if (reached[step + 1] > from) {
                times.add(StepTimes.within(labels.get(step), Span.of(from, reached[step + 1]), compute, communication));
                from = reached[step + 1];
            }
        }
        return times;
    }
}
