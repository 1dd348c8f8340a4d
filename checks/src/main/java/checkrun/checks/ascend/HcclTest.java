package checkrun.checks.ascend;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The programs of hccl_test. They print no footer and no list of ranks.
 *
 * @param runs how many tables began; ranks that never joined print one each
 * @param retcode the first code that HCCL or the runtime returned with an error
 */
public record HcclTest(
        long runs,
        List<Row> rows,
        List<String> errors,
        @Nullable Long retcode) {
    private static final Pattern ERROR = Pattern.compile(
            "(?i)return err|this is an error|\\[ERROR]|result failed|execute failed|BAD TERMINATION|exited on signal");
    private static final Pattern RETCODE = Pattern.compile("retcode: *(\\d+)");

    /** @param algbw as printed: in GB/s or, in some versions, GiB/s under the same heading */
    public record Row(
            long size,
            double timeUs,
            double algbw,
            @Nullable String check) {}

    public static HcclTest parse(String text) throws UnreadableException {
        long runs = 0;
        List<String> heading = List.of();
        List<Row> rows = new ArrayList<>();
        List<String> errors = new ArrayList<>();
        for (String line : Text.lines(text)) {
            List<String> cells =
                    Stream.of(line.split("\\|", -1)).map(String::strip).toList();
            if (ERROR.matcher(line).find()) {
                errors.add(line);
            } else if (line.startsWith("data_size")) {
                heading = cells;
                runs++;
            } else if (cells.size() == heading.size() && cells.get(0).matches("\\d+")) {
                rows.add(new Row(
                        Long.parseLong(cells.get(0)),
                        Double.parseDouble(cell(heading, cells, "time(us)")),
                        Double.parseDouble(cell(heading, cells, "alg_bandwidth")),
                        Text.stated(cell(heading, cells, "check").replace("NULL", ""))));
            }
        }
        if (runs == 0 && errors.isEmpty()) {
            throw new UnreadableException("it has no result table");
        }
        return new HcclTest(runs, rows, errors, Text.integer(RETCODE, text));
    }

    private static String cell(List<String> heading, List<String> cells, String name) {
        return IntStream.range(0, heading.size())
                .filter(at -> heading.get(at).contains(name))
                .mapToObj(cells::get)
                .findFirst()
                .orElse("");
    }
}
