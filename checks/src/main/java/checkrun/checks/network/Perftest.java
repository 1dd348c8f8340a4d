package checkrun.checks.network;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code ib_write_bw} and the other bandwidth tests of perftest.
 *
 * @param unit of the rows, as the heading spells it
 * @param average of the last row, in Gb/s; a bidirectional test adds both directions
 */
public record Perftest(
        String unit,
        boolean bidirectional,
        @Nullable String linkType,
        @Nullable Long mtu,
        long tables,
        List<Row> rows,
        double average) {
    private static final Pattern HEADING = Pattern.compile("^#bytes\\s.*BW average\\[([^]]+)]");
    private static final Pattern ROW =
            Pattern.compile("^(\\d+)\\s+\\d+\\s+(\\d+\\.\\d+)\\s+(\\d+\\.\\d+)\\s+\\d+\\.\\d+(?:\\s|$)");
    private static final Pattern BYTES = Pattern.compile("^(\\d+)");

    /** @param peak 0 in a test of a fixed duration */
    public record Row(long bytes, double peak, double average) {}

    public static Perftest parse(String text) throws UnreadableException {
        List<String> lines = Text.lines(text);
        List<Text.Section> tables = Text.sections(lines, HEADING);
        List<Row> rows = tables.stream()
                .flatMap(table -> Text.sections(table.lines(), ROW).stream())
                .map(row -> new Row(
                        row.index(),
                        Double.parseDouble(row.heading().group(2)),
                        Double.parseDouble(row.heading().group(3))))
                .toList();
        if (rows.isEmpty()) {
            throw new UnreadableException("it has no row of results");
        }
        String unit = tables.get(tables.size() - 1).heading().group(1);
        return new Perftest(
                unit,
                text.contains("Bidirectional BW Test"),
                Text.field(lines, "Link type"),
                Text.integer(BYTES, Text.field(lines, "Mtu")),
                tables.size(),
                rows,
                rows.get(rows.size() - 1).average() * gigabits(unit));
    }

    // What older versions call MB is 2^20 bytes too.
    private static double gigabits(String unit) throws UnreadableException {
        return switch (unit) {
            case "Gb/sec" -> 1;
            case "MB/sec", "MiB/sec" -> 8.0 * (1 << 20) / 1e9;
            default -> throw new UnreadableException("its unit is unknown: " + unit);
        };
    }
}
