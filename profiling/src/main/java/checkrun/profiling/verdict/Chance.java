package checkrun.profiling.verdict;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** How late a rank of this job comes by chance alone, as a share of a step. Uneven batches make ranks take turns. */
final class Chance {
    private static final double FALSE_ALARMS = 0.01;
    private static final int REACH = 4;
    private static final int ENOUGH = 5;
    /** Of normal values, the first quartile of their distances is this part of their deviation. */
    private static final double QUARTILE = 0.4506;

    private final double deviation;
    private final int freedom;

    /** @param sets for each set of peers, each rank's lateness in each step */
    Chance(List<List<double[]>> sets) {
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
        deviation = sorted.length == 0 ? 0 : sorted[sorted.length / 4] / QUARTILE;
    }

    /** Their first quartile ignores a fault, even one that shows in half the values. */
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

    /** What the largest of so many means, each of so many steps, seldom reaches. */
    double bound(int means, int steps) {
        double doubt = freedom == 0 ? 1 : 1 + 2.0 / freedom;
        return Math.sqrt(2 * Math.log(means / FALSE_ALARMS)) * doubt * deviation / Math.sqrt(steps);
    }
}
