package checkrun.profiling.recipe.host;

import static java.util.Comparator.comparingDouble;

import checkrun.profiling.measure.Sample;
import checkrun.profiling.output.Export;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The time of each marked stretch of code, in the framework, in CANN and on the device. */
public final class MstxSum implements Recipe {
    private record Layer(String table, String file, Function<MarkedStretch, @Nullable Long> time) {}

    private static final List<Layer> LAYERS = List.of(
            new Layer("MSTXAllFrameworkStats", "all_fwk_stats.csv", MarkedStretch::framework),
            new Layer("MSTXAllCannStats", "all_cann_stats.csv", MarkedStretch::cann),
            new Layer("MSTXAllDeviceStats", "all_device_stats.csv", MarkedStretch::device));

    @Override
    public void run(Job job) {
        Map<Integer, List<MarkedStretch>> byRank = new LinkedHashMap<>();
        job.eachProfile(
                db -> MarkedStretch.in(db.withMarks(), job.window(db), job.journal()),
                (rank, all) -> byRank.put(rank.id(), all));
        job.add(marks(byRank, job.results().export() == Export.DB).inMilliseconds());
        LAYERS.forEach(layer -> job.add(acrossRanks(byRank, layer).inMilliseconds()));
    }

    private static Table marks(Map<Integer, List<MarkedStretch>> byRank, boolean numbered) {
        Table table = new Table(
                "MSTXMarkStats",
                "mark_stats.csv",
                "Name",
                "FrameworkDurationNs",
                "FrameworkDurationRatio(%)",
                "CannDurationNs",
                "CannDurationRatio(%)",
                "DeviceDurationNs",
                "DeviceDurationRatio(%)",
                "Rank",
                "StepId");
        byRank.forEach((rank, all) -> {
            double[] totals = LAYERS.stream()
                    .mapToDouble(layer -> all.stream()
                            .map(layer.time())
                            .filter(Objects::nonNull)
                            .mapToDouble(Long::doubleValue)
                            .sum())
                    .toArray();
            for (MarkedStretch stretch : all) {
                List<Double> cells = new ArrayList<>();
                for (int i = 0; i < totals.length; i++) {
                    Long time = LAYERS.get(i).time().apply(stretch);
                    double value = time == null ? Double.NaN : time.doubleValue();
                    cells.addAll(List.of(value, totals[i] == 0 ? 0 * value : 100 * value / totals[i]));
                }
                table.add(stretch.name(), cells, rank, stretch.step());
            }
        });
        table.falling("CannDurationRatio(%)");
        Table withIndex = new Table(table.name(), table.file(), "index", table.columns());
        table.rows().forEach(row -> withIndex.add(withIndex.rows().size(), row));
        return numbered ? withIndex : table;
    }

    private static Table acrossRanks(Map<Integer, List<MarkedStretch>> byRank, Layer layer) {
        Map<Long, Map<String, Sample>> steps = new TreeMap<>();
        byRank.forEach((rank, all) -> all.forEach(stretch -> {
            Sample times = steps.computeIfAbsent(stretch.step(), key -> new TreeMap<>())
                    .computeIfAbsent(stretch.name(), key -> new Sample());
            Long time = layer.time().apply(stretch);
            if (time != null) {
                times.add(rank, time);
            }
        }));
        Table table = new Table(
                layer.table(),
                layer.file(),
                "Name",
                "Count",
                "MeanNs",
                "StdNs",
                "MinNs",
                "MinRank",
                "Q1Ns",
                "MedianNs",
                "Q3Ns",
                "MaxNs",
                "MaxRank",
                "SumNs",
                "Dispersion(%)",
                "StepId");
        steps.forEach((step, names) -> names.entrySet().stream()
                .sorted(comparingDouble(each -> -dispersion(each.getValue())))
                .forEach(each -> {
                    Sample times = each.getValue();
                    List<Object> figures = times.statistics();
                    table.add(
                            each.getKey(),
                            figures.subList(0, 4),
                            rankOf(times, Sample::lowest),
                            figures.subList(4, 8),
                            rankOf(times, Sample::highest),
                            times.sum(),
                            dispersion(times),
                            step);
                }));
        return table;
    }

    private static @Nullable Integer rankOf(Sample times, ToIntFunction<Sample> place) {
        return times.count() == 0 ? null : (Integer) (times.sum() == 0 ? 0 : times.rank(place.applyAsInt(times)));
    }

    private static double dispersion(Sample times) {
        return times.sum() == 0 ? 0 : 100 * (times.quantile(1) - times.quantile(0.75)) / times.sum();
    }
}
