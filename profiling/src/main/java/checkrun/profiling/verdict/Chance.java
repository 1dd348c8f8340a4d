package checkrun.profiling.verdict;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** How late a rank of this job comes by chance alone, as a share of a step. Uneven batches make ranks take turns. */
final class Chance {
    private static final double FALSE_ALARMS = 0.01;
    private static final int REACH = 4;
    private static final int MARGIN = 5;
    private static final int ENOUGH = 3;
    /** Two fifths of the distances between normal values are less than this many deviations. */
    private static final double TWO_FIFTHS = 0.7416;

    private final double deviation;
    private final int freedom;

    /**
     * @param sets for each set of peers, each rank's lateness in each step
     * @param owns each rank's own time in each step
     */
    Chance(List<List<double[]>> sets, List<double[]> owns) {
        int overSteps = sets.stream()
                .mapToInt(set -> (set.size() - 1) * (set.get(0).length - 1))
                .sum();
        DoubleStream.Builder distances = DoubleStream.builder();
        if (overSteps >= ENOUGH) {
            sets.forEach(set -> set.forEach(steps -> addDistances(steps, distances)));
            freedom = overSteps;
        } else {
            List<List<double[]>> large =
                    sets.stream().filter(set -> set.size() > 3).toList();
            large.forEach(set -> IntStream.range(0, set.get(0).length)
                    .forEach(step -> addDistances(
                            set.stream().mapToDouble(steps -> steps[step]).toArray(), distances)));
            freedom = large.stream()
                    .mapToInt(set -> (set.size() - 1) * set.get(0).length)
                    .sum();
        }
        double[] sorted = distances.build().filter(Double::isFinite).sorted().toArray();
        deviation = Math.min(
                sorted.length == 0 ? 0 : sorted[sorted.length * 2 / 5] / TWO_FIFTHS, MARGIN * steadiness(owns));
    }

    /** The deviation in the steadier half of the ranks. A fault that comes and goes is no chance while they keep time. */
    private static double steadiness(List<double[]> owns) {
        double[] variances = owns.stream()
                .filter(steps -> steps.length > 2)
                .mapToDouble(steps -> {
                    double mean = Arrays.stream(steps).average().orElse(0);
                    return Arrays.stream(steps)
                                    .map(each -> Math.pow(each - mean, 2))
                                    .sum()
                            / (steps.length - 1);
                })
                .sorted()
                .toArray();
        return Math.sqrt(
                Arrays.stream(variances).limit(variances.length / 2).average().orElse(Double.POSITIVE_INFINITY));
    }

    /** Their lowest two fifths ignore a fault, even one that shows in half the values. */
    private static void addDistances(double[] values, DoubleStream.Builder distances) {
        for (int i = 0; i < values.length; i++) {
            for (int j = i + 1; j < Math.min(values.length, i + 1 + REACH); j++) {
                distances.add(Math.abs(values[i] - values[j]));
            }
        }
    }

    boolean isMeasured() {
        return freedom > 0;
    }

    /** What the largest of so many means, each of so many steps, would seldom reach if the deviation were exact. */
    double unusual(int means, int steps) {
        return Math.sqrt(2 * Math.log(means / FALSE_ALARMS) - 3) * deviation / Math.sqrt(steps);
    }

    /** The same with the margin that a deviation from few values needs. It approximates Student's t. */
    double bound(int means, int steps) {
        double effective = 3 + 0.4 * freedom;
        double normal = unusual(means, 1) / deviation;
        return deviation == 0
                ? 0
                : Math.sqrt(effective * Math.expm1(normal * normal / effective)) * deviation / Math.sqrt(steps);
    }
}
