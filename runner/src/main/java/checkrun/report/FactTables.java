package checkrun.report;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import checkrun.expression.Values;
import checkrun.record.Result;
import checkrun.record.Shown;
import checkrun.text.Printable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the checks show, as tables of text: a list of maps has a row for each, and single values share one table. */
final class FactTables {
    private static final String ABSENT = "-";

    private FactTables() {}

    /** Each table's lines, with the columns lined up. */
    static List<List<String>> of(List<Result> results) {
        Map<String, List<Map<String, String>>> tables = new LinkedHashMap<>();
        Map<String, Map<String, String>> single = new LinkedHashMap<>();
        for (Result result : results) {
            result.facts().forEach((name, value) -> {
                if (Shown.UNLISTED.contains(name)) {
                    return;
                }
                if (value instanceof List<?> items
                        && !items.isEmpty()
                        && items.stream().allMatch(Map.class::isInstance)) {
                    items.forEach(item -> tables.computeIfAbsent(name, key -> new ArrayList<>())
                            .add(row(result.host(), (Map<?, ?>) item)));
                } else if (value != null) {
                    single.computeIfAbsent(result.host(), host -> row(host, Map.of()))
                            .put(name, Values.brief(value));
                }
            });
        }
        return Stream.concat(Stream.of(List.copyOf(single.values())), tables.values().stream())
                .filter(rows -> !rows.isEmpty())
                .map(FactTables::lines)
                .toList();
    }

    private static Map<String, String> row(String host, Map<?, ?> fields) {
        Map<String, String> row = new LinkedHashMap<>(Map.of("host", host));
        fields.forEach((name, value) ->
                row.put(name.toString(), value == null || value.equals("") ? ABSENT : Values.text(value)));
        return row;
    }

    static List<String> lines(List<Map<String, String>> rows) {
        Map<String, Integer> widths = new LinkedHashMap<>();
        rows.forEach(row -> row.forEach((name, cell) ->
                widths.merge(name, Math.max(name.length(), Printable.width(Printable.line(cell))), Math::max)));
        Map<String, String> header = widths.keySet().stream().collect(toMap(name -> name, name -> name));
        return Stream.concat(Stream.of(header), rows.stream())
                .map(row -> widths.entrySet().stream()
                        .map(column -> Printable.padded(
                                Printable.line(row.getOrDefault(column.getKey(), ABSENT)), column.getValue() + 1))
                        .collect(joining(" "))
                        .stripTrailing())
                .toList();
    }
}
