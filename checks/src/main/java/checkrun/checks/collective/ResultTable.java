package checkrun.checks.collective;

import checkrun.checks.parser.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a collective test.
 *
 * @param checkColumn "#wrong", a count; or "error" in versions before 2022, a deviation that rounding makes non-zero
 */
public record ResultTable(String checkColumn, List<Row> rows) {
    private static final Pattern NUMBER = Pattern.compile("\\d+(?:\\.\\d+)?(?:e[-+]?\\d+)?\\*?");
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)-?(?:nan|inf)\\*?");
    private static final Pattern INTEGER = Pattern.compile("\\d+");
    // One heading over two cells, a date and a time, so all three are left out.
    private static final Pattern TIME_STAMP = Pattern.compile("timestamp|\\d{4}-\\d\\d-\\d\\d|\\d\\d:\\d\\d:[\\d.]+");

    public record Row(
            long size,
            long fields,
            Measurement outOfPlace,
            @Nullable Measurement inPlace) {}

    /** @param wrong null where {@code check} is N/A, as for all-to-all in place */
    public record Measurement(
            double timeUs,
            double algbw,
            double busbw,
            String check,
            @Nullable Double wrong) {}

    /** Null if the header is not known, or if there are rows and none fits it. */
    static @Nullable ResultTable read(List<String> lines) {
        List<String> header = List.of();
        List<Integer> fromEnd = List.of();
        List<Row> rows = new ArrayList<>();
        boolean misfits = false;
        for (String line : lines) {
            List<String> words = Text.words(line).stream()
                    .filter(TIME_STAMP.asMatchPredicate().negate())
                    .toList();
            List<Integer> groups = words.contains("size") ? groupsFromEnd(words) : List.of();
            if (!groups.isEmpty()) {
                header = words;
                fromEnd = groups;
            } else if (!header.isEmpty()) {
                Row row = row(words, fromEnd);
                if (row != null) {
                    rows.add(row);
                } else {
                    misfits |= words.stream().filter(NUMBER.asMatchPredicate()).count() >= 4;
                }
            }
        }
        if (header.isEmpty() || (rows.isEmpty() && misfits)) {
            return null;
        }
        return new ResultTable(header.get(header.size() - fromEnd.get(0) + 3), rows);
    }

    // Counted from the right, since old all-to-all rows leave a cell on the left empty.
    private static List<Integer> groupsFromEnd(List<String> header) {
        List<Integer> groups = new ArrayList<>();
        for (int i = 0; i + 3 < header.size(); i++) {
            if (header.get(i).endsWith("time")
                    && header.subList(i + 1, i + 3).equals(List.of("algbw", "busbw"))
                    && List.of("#wrong", "error").contains(header.get(i + 3))) {
                groups.add(header.size() - i);
            }
        }
        return groups;
    }

    private static @Nullable Row row(List<String> words, List<Integer> fromEnd) {
        if (words.size() < fromEnd.get(0) + 3 || !INTEGER.matcher(words.get(0)).matches()) {
            return null;
        }
        List<Measurement> groups = new ArrayList<>();
        for (int offset : fromEnd) {
            List<String> cells = words.subList(words.size() - offset, words.size() - offset + 4);
            String check = cells.get(3);
            boolean checked = !check.equals("N/A");
            boolean measured = cells.subList(0, 3).stream().allMatch(NUMBER.asMatchPredicate());
            if (!measured
                    || (checked
                            && !NUMBER.matcher(check).matches()
                            && !NOT_FINITE.matcher(check).matches())) {
                return null;
            }
            groups.add(new Measurement(
                    number(cells.get(0)),
                    number(cells.get(1)),
                    number(cells.get(2)),
                    check,
                    checked ? number(check) : null));
        }
        return new Row(
                Long.parseLong(words.get(0)), words.size(), groups.get(0), groups.size() > 1 ? groups.get(1) : null);
    }

    // rccl-tests marks a value past its threshold with an asterisk.
    private static double number(String cell) {
        return NOT_FINITE.matcher(cell).matches() ? Double.MAX_VALUE : Double.parseDouble(cell.replace("*", ""));
    }
}
