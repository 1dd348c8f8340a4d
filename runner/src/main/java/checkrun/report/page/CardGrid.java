package checkrun.report.page;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import checkrun.expression.Values;
import checkrun.record.Finding;
import checkrun.record.Result;
import checkrun.record.Shown;
import checkrun.record.Status;
import checkrun.record.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Hosts by cards. */
public record CardGrid(List<String> columns, List<Row> rows) {
    private static final Pattern CARD = Pattern.compile("[GDN][PC]U \\d{1,3}");
    private static final int MAX_COLUMNS = 64;

    public record Row(String host, Status status, Map<String, Cell> cells) {}

    /** @param text empty for a cell that shows its status alone */
    public record Cell(Status status, boolean inUse, String text, String detail) {
        /** Busy is not broken, unless something else is wrong too. */
        Cell and(Cell other) {
            return new Cell(
                    status.worse(other.status),
                    (inUse || !status.isProblem())
                            && (other.inUse || !other.status.isProblem())
                            && (inUse || other.inUse),
                    text,
                    (detail + "\n" + other.detail).strip());
        }
    }

    /** @param worded the same run in the reader's language */
    static CardGrid ofCards(Verdict run, Verdict worded) {
        return of(
                run,
                worded,
                Shown.CARDS,
                (source, result) -> true,
                card -> new Cell(
                        Status.PASSED,
                        false,
                        "",
                        Stream.of("model", "address", "serial")
                                .map(card::get)
                                .filter(Objects::nonNull)
                                .map(Values::text)
                                .collect(joining(" "))));
    }

    static CardGrid ofLinks(Verdict run, Verdict worded) {
        return of(
                run,
                worded,
                Shown.LINKS,
                (source, result) -> source.check().equals(result.check()),
                card -> new Cell(Status.PASSED, false, card.get("up") + "/" + card.get("of"), ""));
    }

    private static CardGrid of(
            Verdict run,
            Verdict worded,
            String fact,
            BiPredicate<Result, Result> concerns,
            Function<Map<?, ?>, Cell> describe) {
        Map<String, List<Integer>> byHost = IntStream.range(0, run.results().size())
                .boxed()
                .collect(groupingBy(i -> run.results().get(i).host(), LinkedHashMap::new, toList()));
        List<Row> rows = new ArrayList<>();
        byHost.forEach((host, indexes) -> indexes.stream()
                .map(run.results()::get)
                .filter(result -> !Shown.rows(result.facts().get(fact)).isEmpty())
                .findFirst()
                .ifPresent(source -> {
                    Map<String, Cell> cells = new LinkedHashMap<>();
                    Map<String, String> names = new HashMap<>();
                    for (Map<?, ?> card : Shown.rows(source.facts().get(fact))) {
                        String name = Values.text(card.get("card"));
                        cells.put(name, describe.apply(card));
                        names.put(name, name);
                        names.put(Values.text(card.get("address")).toLowerCase(Locale.ROOT), name);
                    }
                    indexes.stream()
                            .filter(i -> !run.results().get(i).excused()
                                    && concerns.test(source, run.results().get(i)))
                            .forEach(i ->
                                    mark(run.results().get(i), worded.results().get(i), names, cells));
                    rows.add(new Row(
                            host,
                            cells.values().stream().map(Cell::status).reduce(Status.PASSED, Status::worse),
                            cells));
                }));
        rows.sort(Comparator.comparing(Row::status).reversed());
        return new CardGrid(
                rows.stream()
                        .flatMap(row -> row.cells().keySet().stream())
                        .distinct()
                        .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                        .limit(MAX_COLUMNS)
                        .toList(),
                rows);
    }

    private static void mark(Result result, Result worded, Map<String, String> names, Map<String, Cell> cells) {
        for (int i = 0; i < result.findings().size(); i++) {
            Finding finding = result.findings().get(i);
            // A card that is named but not listed is one that is missing.
            Cell found = new Cell(
                    finding.severity().status(),
                    finding.inUse(),
                    "",
                    worded.findings().get(i).message());
            finding.devices().stream()
                    .map(device -> CARD.matcher(device).matches()
                            ? device
                            : names.getOrDefault(device, names.get(device.toLowerCase(Locale.ROOT))))
                    .filter(Objects::nonNull)
                    .forEach(card -> cells.merge(card, found, Cell::and));
        }
    }
}
