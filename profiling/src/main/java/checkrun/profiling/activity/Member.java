package checkrun.profiling.activity;

import checkrun.profiling.capture.Description;
import checkrun.profiling.measure.Span;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One rank of a {@link Cluster}.
 *
 * @param collectives by its own start in each
 */
public record Member(
        Description description, boolean hasKernels, Map<String, StepTimes> steps, List<Collective> collectives) {
    public int id() {
        return description.rank().id();
    }

    /** From the end of the step before to the end of this one's last collective, which is the same moment for its peers. */
    public Span window(String step) {
        int first = IntStream.range(0, collectives.size())
                .filter(i -> collectives.get(i).step().equals(step))
                .findFirst()
                .orElse(-1);
        StepTimes times = steps.get(step);
        if (first < 0 || times == null) {
            return Span.ALWAYS;
        }
        long start = collectives.get(first).spanOf(id()).start();
        long end = collectives.stream()
                .filter(each -> each.step().equals(step))
                .mapToLong(each -> each.spanOf(id()).end())
                .max()
                .orElseThrow();
        return Span.of(
                Math.min(
                        start,
                        first == 0
                                ? end - times.length()
                                : collectives.get(first - 1).spanOf(id()).end()),
                end);
    }
}
