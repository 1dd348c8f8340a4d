package checkrun.report.page;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import checkrun.expression.Values;
import checkrun.record.Result;
import checkrun.record.Shown;
import checkrun.record.Verdict;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One check's bandwidth against message size, over all hosts.
 *
 * @param slowest the host with the lowest average
 */
public record Curve(String check, String name, Scale scale, List<Point> points, int hosts, String slowest) {
    /** @param ofSlowest null where that host has no such size */
    public record Point(
            String size,
            double lowest,
            double median,
            double highest,
            @Nullable Double ofSlowest) {}

    static List<Curve> of(Verdict run) {
        Map<String, Map<String, Map<Long, Double>>> checks = new LinkedHashMap<>();
        Map<String, String> names = new HashMap<>();
        for (Result result : run.counted()) {
            for (Map<?, ?> row : Shown.rows(result.facts().get(Shown.CURVE))) {
                if (row.get("bytes") instanceof Number bytes && row.get("gbps") instanceof Number rate) {
                    names.put(result.check(), result.name());
                    String who = Stream.concat(Stream.of(result.host()), result.peers().stream())
                            .collect(joining(" + "));
                    checks.computeIfAbsent(result.check(), check -> new LinkedHashMap<>())
                            .computeIfAbsent(who, host -> new HashMap<>())
                            .put(bytes.longValue(), rate.doubleValue());
                }
            }
        }
        return checks.entrySet().stream()
                .map(check -> of(check.getKey(), requireNonNull(names.get(check.getKey())), check.getValue()))
                .toList();
    }

    private static Curve of(String check, String name, Map<String, Map<Long, Double>> hosts) {
        Map.Entry<String, Map<Long, Double>> slowest = Collections.min(
                hosts.entrySet(),
                comparingDouble(host -> host.getValue().values().stream()
                        .mapToDouble(rate -> rate)
                        .average()
                        .orElse(0)));
        List<Point> points = hosts.values().stream()
                .flatMap(rates -> rates.keySet().stream())
                .distinct()
                .sorted()
                .map(size -> {
                    List<Double> rates = hosts.values().stream()
                            .map(own -> own.get(size))
                            .filter(Objects::nonNull)
                            .sorted()
                            .toList();
                    return new Point(
                            size(size),
                            rates.get(0),
                            Spread.median(rates),
                            rates.get(rates.size() - 1),
                            slowest.getValue().get(size));
                })
                .toList();
        return new Curve(
                check,
                name,
                Scale.upTo(points.stream().mapToDouble(Point::highest).max().orElse(0)),
                points,
                hosts.size(),
                slowest.getKey());
    }

    private static String size(long bytes) {
        int unit = Math.min(4, (63 - Long.numberOfLeadingZeros(Math.max(1, bytes))) / 10);
        return Values.text(Math.round(bytes * 10.0 / (1L << (10 * unit))) / 10.0)
                + List.of("", "K", "M", "G", "T").get(unit);
    }
}
