package checkrun.profiling.trace.record;

import static java.util.Comparator.comparingLong;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Counts and times by name. Beyond a limit, names share one row, so that the sums stay whole. */
final class Figures {
    private static final int NAMES = 20_000;
    private static final int LONGEST_NAME = 300;
    private static final String REST = "(others)";

    private final Map<String, Statistics.Figure> byName = new HashMap<>();

    void add(String name, long count, long time, long bytes) {
        String shortened = name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME) + "..." : name;
        String key = byName.size() < NAMES || byName.containsKey(shortened) ? shortened : REST;
        byName.merge(key, new Statistics.Figure(key, count, time, time / Math.max(1, count), bytes), Figures::plus);
    }

    int size() {
        return byName.size();
    }

    private static Statistics.Figure plus(Statistics.Figure one, Statistics.Figure other) {
        return new Statistics.Figure(
                one.name(),
                one.count() + other.count(),
                one.total() + other.total(),
                Math.max(one.longest(), other.longest()),
                one.bytes() + other.bytes());
    }

    List<Statistics.Figure> top(int rows) {
        List<Statistics.Figure> all = byName.values().stream()
                .sorted(comparingLong(each -> each.name().equals(REST) ? Long.MAX_VALUE : -each.total()))
                .toList();
        return all.size() <= rows
                ? all
                : Stream.concat(
                                all.stream().limit(rows),
                                Stream.of(all.stream()
                                        .skip(rows)
                                        .reduce(new Statistics.Figure(REST, 0, 0, 0, 0), Figures::plus)))
                        .toList();
    }
}
