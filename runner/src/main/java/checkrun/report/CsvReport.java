package checkrun.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import checkrun.expression.Values;
import checkrun.record.HostVerdict;
import checkrun.record.Result;
import checkrun.record.Status;
import checkrun.record.Verdict;
import checkrun.text.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** A row for each finding, and one for each result without any. */
final class CsvReport {
    private static final List<String> COLUMNS = List.of(
            "host",
            "ready",
            "stage",
            "check",
            "name",
            "item",
            "round",
            "status",
            "severity",
            "device",
            "message",
            "expected",
            "observed",
            "advice",
            "waiver",
            "in_use",
            "metrics",
            "command",
            "duration_ms",
            "hardware",
            "replay_of",
            "excused",
            "age_s");
    private static final Pattern FORMULA = Pattern.compile("[\\s\\p{Z}\\p{Cf}]*[=+@＝＋－＠-]|[\\t\\n]");
    private static final int MAX_CELL = 32_000;

    private CsvReport() {}

    static String render(Verdict run) throws IOException {
        // Without the byte-order mark Excel reads UTF-8 as GBK.
        StringBuilder text =
                new StringBuilder("\uFEFF").append(String.join(",", COLUMNS)).append("\r\n");
        Map<String, List<Result>> byHost = run.results().stream().collect(groupingBy(Result::host));
        // Every cell is quoted, since some locales split at semicolons.
        try (CSVPrinter csv = new CSVPrinter(
                text, CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get())) {
            for (HostVerdict host : run.hosts()) {
                List<Map<String, @Nullable Object>> rows = byHost.getOrDefault(host.name(), List.of()).stream()
                        .flatMap(CsvReport::rows)
                        .collect(toCollection(ArrayList::new));
                if (!run.complete() || rows.isEmpty()) {
                    rows.add(new HashMap<>(
                            Map.of("status", Status.BLOCKED.label(), "message", "the run was cut short")));
                }
                for (Map<String, @Nullable Object> row : rows) {
                    row.putAll(Map.of(
                            "host",
                            host.name(),
                            "ready",
                            host.ready(),
                            "hardware",
                            run.simulated() ? "simulated" : "real"));
                    row.put("replay_of", run.replayOf());
                    csv.printRecord(COLUMNS.stream().map(column -> cell(row.get(column))));
                }
            }
        }
        return text.toString();
    }

    private static Stream<Map<String, @Nullable Object>> rows(Result result) {
        Map<String, @Nullable Object> row = new HashMap<>(Map.of(
                "stage",
                result.stage(),
                "check",
                result.check(),
                "name",
                result.name(),
                "status",
                result.status().label(),
                "duration_ms",
                result.durationMs(),
                "message",
                String.join("; ", result.notes())));
        row.putAll(Map.of("excused", result.excused(), "age_s", result.ageS()));
        row.put("item", result.item());
        row.put("round", result.round());
        row.put("command", result.command());
        row.put(
                "metrics",
                result.metrics().stream()
                        .map(metric -> (metric.name() + " " + Values.text(metric.value()) + " "
                                        + requireNonNullElse(metric.unit(), ""))
                                .strip())
                        .collect(joining("; ")));
        return result.findings().isEmpty()
                ? Stream.of(row)
                : result.findings().stream().map(finding -> {
                    Map<String, @Nullable Object> own = new HashMap<>(row);
                    own.putAll(Map.of(
                            "severity",
                            finding.severity().label(),
                            "message",
                            finding.message(),
                            "in_use",
                            finding.inUse()));
                    own.put("device", finding.device());
                    own.put("expected", finding.expected());
                    own.put("observed", finding.observed());
                    own.put("advice", result.adviceFor(finding));
                    own.put(
                            "waiver",
                            finding.waiver() == null
                                    ? null
                                    : finding.waiver().reason() + " (until "
                                            + finding.waiver().expires() + ")");
                    return own;
                });
    }

    private static String cell(@Nullable Object value) {
        String text = value == null ? "" : Printable.shorten(Printable.block(Values.text(value)), MAX_CELL);
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }
}
