package checkrun.profiling.verdict;

import java.util.List;
import java.util.Map;

/**
 * What a fault costs, on average, each step in which it shows.
 *
 * @param share of that step
 */
public record Cost(List<String> steps, long nanos, double share) {
    static Cost of(Map<String, Long> bySteps, Map<String, Long> lengths) {
        double sum =
                (double) bySteps.values().stream().mapToLong(Long::longValue).sum();
        return new Cost(
                lengths.keySet().stream().filter(bySteps::containsKey).toList(),
                (long) (sum / bySteps.size()),
                sum
                        / (double) bySteps.keySet().stream()
                                .mapToLong(step -> lengths.getOrDefault(step, 0L))
                                .sum());
    }

    /** Such as "28.7 ms a step (20%) in steps 10-11". */
    public String words() {
        return Words.time((double) nanos) + (steps.size() > 1 ? " a step (" : " (") + Words.percent(share) + ") in "
                + Words.steps(steps);
    }

    List<Object> numberedSteps() {
        return steps.stream()
                .filter(step -> !step.isEmpty())
                .<Object>map(step -> step.matches("\\d{1,18}") ? (Object) Long.valueOf(step) : step)
                .toList();
    }
}
