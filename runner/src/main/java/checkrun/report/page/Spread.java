package checkrun.report.page;

import static java.util.Comparator.comparingDouble;

import checkrun.expression.Values;
import checkrun.record.Result;
import checkrun.record.Status;
import checkrun.record.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One rate across the hosts, the slowest first. */
public record Spread(String title, String unit, Scale scale, double median, List<Bar> bars) {
    public record Bar(String host, double value, Status status) {}

    static List<Spread> of(Verdict run) {
        Map<List<String>, List<Bar>> series = new LinkedHashMap<>();
        for (Result result : run.counted()) {
            for (Result.Metric metric : result.metrics()) {
                if (metric.unit() != null && metric.unit().endsWith("/s")) {
                    String title =
                            result.check() + (result.item() == null ? "" : " [" + Values.brief(result.item()) + "]")
                                    + " " + metric.name();
                    series.computeIfAbsent(List.of(title, metric.unit()), key -> new ArrayList<>())
                            .add(new Bar(result.host(), metric.value().doubleValue(), result.status()));
                }
            }
        }
        return series.entrySet().stream()
                .map(one -> {
                    List<Bar> bars = one.getValue().stream()
                            .sorted(comparingDouble(Bar::value))
                            .toList();
                    return new Spread(
                            one.getKey().get(0),
                            one.getKey().get(1),
                            Scale.upTo(bars.get(bars.size() - 1).value()),
                            median(bars.stream().map(Bar::value).toList()),
                            bars);
                })
                .toList();
    }

    static double median(List<Double> sorted) {
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
