package checkrun.profiling.measure;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Values with the rank that each came from. Statistics of too few values are NaN. */
public final class Sample {
    public static final List<String> COLUMNS =
            List.of("Count", "MeanNs", "StdNs", "MinNs", "Q1Ns", "MedianNs", "Q3Ns", "MaxNs", "SumNs");

    private long[] values = new long[2];
    private int[] ranks = new int[2];
    private int count;
    private double sum;
    private long @Nullable [] sorted;

    public void add(int rank, long value) {
        if (count == values.length) {
            values = Arrays.copyOf(values, count * 2);
            ranks = Arrays.copyOf(ranks, count * 2);
        }
        values[count] = value;
        ranks[count++] = rank;
        sum += (double) value;
        sorted = null;
    }

    public void addAll(Sample other) {
        for (int i = 0; i < other.count; i++) {
            add(other.ranks[i], other.values[i]);
        }
    }

    public int count() {
        return count;
    }

    public long value(int index) {
        return values[index];
    }

    public int rank(int index) {
        return ranks[index];
    }

    public double sum() {
        return sum;
    }

    public double mean() {
        return sum / count;
    }

    public double sampleDeviation() {
        return count < 2 ? Double.NaN : Math.sqrt(squares() / (count - 1));
    }

    public double populationDeviation() {
        return Math.sqrt(squares() / count);
    }

    private double squares() {
        double mean = mean();
        return Arrays.stream(values, 0, count)
                .mapToDouble(value -> Math.pow((double) value - mean, 2))
                .sum();
    }

    /** The value at a place in rising order, from 0. */
    public long ordered(int place) {
        if (sorted == null) {
            sorted = Arrays.copyOf(values, count);
            Arrays.sort(sorted);
        }
        return sorted[place];
    }

    public double quantile(double share) {
        if (count == 0) {
            return Double.NaN;
        }
        double place = share * (count - 1);
        int below = (int) place;
        return (double) ordered(below)
                + (place - below) * (double) (ordered(Math.min(below + 1, count - 1)) - ordered(below));
    }

    public int lowest() {
        return indexOf(ordered(0));
    }

    public int highest() {
        return indexOf(ordered(count - 1));
    }

    private int indexOf(long value) {
        return IntStream.range(0, count)
                .filter(i -> values[i] == value)
                .findFirst()
                .orElseThrow();
    }

    /** The cells of {@link #COLUMNS}. */
    public List<Object> statistics() {
        return List.of(
                count,
                mean(),
                sampleDeviation(),
                quantile(0),
                quantile(0.25),
                quantile(0.5),
                quantile(0.75),
                quantile(1),
                sum);
    }
}
