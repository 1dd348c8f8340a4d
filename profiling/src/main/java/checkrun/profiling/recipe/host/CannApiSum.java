package checkrun.profiling.recipe.host;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.joining;

import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.measure.Numbers;
import checkrun.profiling.measure.Span;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import checkrun.profiling.recipe.Samples;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** Statistics of calls into CANN. Those for all ranks are made from each rank's rounded ones, as in the original. */
public final class CannApiSum implements Recipe {
    private record Calls(
            String name,
            int rank,
            long total,
            int count,
            double mean,
            double min,
            double q1,
            double median,
            double q3,
            double max,
            double deviation) {}

    @Override
    public void run(Job job) {
        Table perRank = new Table(
                "CannApiSumRank",
                "rank_stats.csv",
                "name",
                "durationRatio",
                "totalTimeNs",
                "totalCount",
                "averageNs",
                "minNs",
                "Q1Ns",
                "medNs",
                "Q3Ns",
                "maxNs",
                "stdev",
                "rank");
        Map<String, List<Calls>> byName = new LinkedHashMap<>();
        job.eachProfile(db -> read(job, db), (rank, all) -> {
            double whole = (double) all.stream().mapToLong(Calls::total).sum();
            for (Calls each : all) {
                byName.computeIfAbsent(each.name(), key -> new ArrayList<>()).add(each);
                perRank.add(
                        each.name(),
                        halfUp(100 * (double) each.total() / whole, 2),
                        each.total(),
                        each.count(),
                        each.mean(),
                        each.min(),
                        each.q1(),
                        each.median(),
                        each.q3(),
                        each.max(),
                        each.deviation(),
                        rank.id());
            }
        });
        Table overall = new Table(
                "CannApiSum",
                "all_stats.csv",
                "name",
                "timeRatio",
                "totalTimeNs",
                "totalCount",
                "averageNs",
                "Q1Ns",
                "medNs",
                "Q3Ns",
                "minNs",
                "maxNs",
                "stdev",
                "minRank",
                "maxRank");
        double whole = (double) byName.values().stream()
                .flatMap(List::stream)
                .mapToLong(Calls::total)
                .sum();
        byName.forEach((name, ranks) -> overall.add(name, combined(ranks, whole)));
        job.add(perRank.inMicroseconds(), overall.falling("totalTimeNs").inMicroseconds());
    }

    private static List<Calls> read(Job job, ProfilerDb db) {
        db.sql().require("profile the NPU's activity", "CANN_API");
        Span window = job.window(db);
        Samples samples = new Samples();
        db.calls().stream()
                .filter(call -> window.contains(call.start()))
                .forEach(call -> samples.add(db.rank().id(), call.duration(), call.name()));
        List<Calls> all = new ArrayList<>();
        samples.forEach((name, times) -> all.add(new Calls(
                name.get(0),
                db.rank().id(),
                (long) times.sum(),
                times.count(),
                halfUp(times.mean(), 1),
                times.quantile(0),
                halfUp(times.quantile(0.25), 1),
                halfUp(times.quantile(0.5), 1),
                halfUp(times.quantile(0.75), 1),
                times.quantile(1),
                halfUp(times.populationDeviation(), 1))));
        all.sort(comparingLong(each -> -each.total()));
        return all;
    }

    private static List<Object> combined(List<Calls> ranks, double whole) {
        long total = ranks.stream().mapToLong(Calls::total).sum();
        long count = ranks.stream().mapToLong(Calls::count).sum();
        double mean = (double) total / (double) count;
        double min = of(ranks, Calls::min).min().orElseThrow();
        double max = of(ranks, Calls::max).max().orElseThrow();
        double squares = of(
                        ranks,
                        each -> (each.count() - 1) * Math.pow(each.deviation(), 2)
                                + each.count() * Math.pow(each.mean() - mean, 2))
                .sum();
        double median =
                (Numbers.lowerMedian(of(ranks, Calls::median)) + Numbers.upperMedian(of(ranks, Calls::median))) / 2;
        return List.of(
                Numbers.rounded(100 * (double) total / whole, 1),
                total,
                count,
                Numbers.rounded(mean, 1),
                of(ranks, Calls::q1).min().orElseThrow(),
                Numbers.rounded(median, 1),
                of(ranks, Calls::q3).max().orElseThrow(),
                min,
                max,
                ranks.size() == 1
                        ? ranks.get(0).deviation()
                        : Numbers.rounded(Math.sqrt(squares / (double) (count - 1)), 1),
                ranksWhere(ranks, each -> each.min() == min),
                ranksWhere(ranks, each -> each.max() == max));
    }

    private static DoubleStream of(List<Calls> ranks, ToDoubleFunction<Calls> figure) {
        return ranks.stream().mapToDouble(figure);
    }

    private static String ranksWhere(List<Calls> ranks, Predicate<Calls> test) {
        return ranks.stream()
                .filter(test)
                .map(each -> String.valueOf(each.rank()))
                .collect(joining(", "));
    }

    private static double halfUp(double value, int places) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .setScale(places, RoundingMode.HALF_UP)
                        .doubleValue()
                : value;
    }
}
