package checkrun.report;

import static java.util.Objects.requireNonNullElse;

import checkrun.expression.Values;
import checkrun.record.Result;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The spread of one check's metric over the hosts. */
public record Measure(String check, String name, double lowest, double highest, String unit) {
    static List<Measure> of(List<Result> results) {
        Map<List<String>, Measure> measures = new LinkedHashMap<>();
        for (Result result : results) {
            for (Result.Metric metric : result.metrics()) {
                double value = metric.value().doubleValue();
                measures.merge(
                        List.of(result.check(), metric.name()),
                        new Measure(result.check(), metric.name(), value, value, requireNonNullElse(metric.unit(), "")),
                        (a, b) -> new Measure(
                                a.check(),
                                a.name(),
                                Math.min(a.lowest(), value),
                                Math.max(a.highest(), value),
                                a.unit()));
            }
        }
        return List.copyOf(measures.values());
    }

    static String number(double value) {
        return Values.text(Math.abs(value) < 1e15 ? Math.round(value * 100) / 100.0 : value);
    }

    public String text() {
        return (name + " " + number(lowest) + (highest == lowest ? "" : "–" + number(highest)) + " " + unit).strip();
    }
}
