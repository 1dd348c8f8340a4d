package checkrun.profiling.verdict;

import static java.util.Objects.requireNonNull;

import checkrun.profiling.activity.Member;
import checkrun.profiling.activity.StepTimes;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * How one rank's step differs from the median of its peers', in nanoseconds.
 *
 * @param cost the lesser of how much longer it took over its own work, and how much longer they waited. A rank that is
 *     late only because it waited elsewhere has the second without the first.
 */
record Excess(int rank, String step, long cost, long own, long computing, long idle) {
    /** For each of the ranks that has the step, if two do. */
    static List<Excess> among(List<Member> peers, String step) {
        List<Member> present = peers.stream()
                .filter(member -> member.steps().containsKey(step))
                .toList();
        if (present.size() < 2) {
            return List.of();
        }
        List<StepTimes> times = present.stream()
                .map(member -> requireNonNull(member.steps().get(step)))
                .toList();
        long[] own = overOthers(times, StepTimes::own);
        // A host that runs ahead of its device counts the end of the step before as preparing.
        long[] onDevice = overOthers(times, each -> each.own() - each.preparing());
        long[] waited = overOthers(times, each -> -each.exposed());
        long[] computing = overOthers(times, StepTimes::computing);
        return IntStream.range(0, present.size())
                .mapToObj(i -> {
                    long longer = Math.max(own[i], onDevice[i]);
                    return new Excess(
                            present.get(i).id(),
                            step,
                            Math.min(longer, waited[i]),
                            own[i],
                            computing[i],
                            longer - computing[i]);
                })
                .toList();
    }

    /** Each value less the lower median of the others, so that up to half may be slow. */
    private static long[] overOthers(List<StepTimes> times, ToLongFunction<StepTimes> figure) {
        long[] sorted = times.stream().mapToLong(figure).sorted().toArray();
        int middle = (sorted.length - 2) / 2;
        return times.stream()
                .mapToLong(figure)
                .map(value -> value - sorted[value <= sorted[middle] ? middle + 1 : middle])
                .toArray();
    }
}
