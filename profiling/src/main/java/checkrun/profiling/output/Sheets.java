package checkrun.profiling.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import checkrun.profiling.measure.Numbers;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** A table as CSV or as a spreadsheet. */
public final class Sheets {
    private static final CSVFormat CSV =
            CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();
    private static final int LONGEST_CELL = 32_767;

    private Sheets() {}

    public static void csv(Table table, boolean withHeader, OutputStream out) throws IOException {
        CSVPrinter printer = new CSVPrinter(new BufferedWriter(new OutputStreamWriter(out, UTF_8)), CSV);
        if (withHeader) {
            printer.printRecord(table.headers().stream().map(Sheets::text));
        }
        for (List<@Nullable Object> row : table.rows()) {
            for (int column = 0; column < row.size(); column++) {
                printer.print(text(table.inFile(row, column)));
            }
            printer.println();
        }
        printer.flush();
    }

    /** A spreadsheet would run a name that starts like a formula. */
    private static @Nullable String text(@Nullable Object cell) {
        if (cell instanceof String text) {
            boolean formula = !text.isEmpty() && "=+-@\t\r".indexOf(text.charAt(0)) >= 0 && !text.matches("-[\\d.]+");
            return formula ? "'" + text : text.isEmpty() ? null : text;
        }
        return cell instanceof Double real ? Numbers.plain(real) : cell == null ? null : cell.toString();
    }

    static void xlsx(Table table, OutputStream out) throws IOException {
        Workbook book = new Workbook(out, "checkrun", null);
        Worksheet sheet = book.newWorksheet("Sheet1");
        for (int column = 0; column < table.headers().size(); column++) {
            sheet.value(0, column, table.headers().get(column));
            sheet.style(0, column).bold().set();
            for (int row = 0; row < table.rows().size(); row++) {
                Object cell = table.inFile(table.rows().get(row), column);
                if (cell instanceof Number number) {
                    sheet.value(row + 1, column, number);
                } else if (cell instanceof String text) {
                    sheet.value(row + 1, column, text.substring(0, Math.min(text.length(), LONGEST_CELL)));
                }
            }
        }
        sheet.freezePane(0, 1);
        book.finish();
    }
}
