package checkrun.checks.general;

import checkrun.checks.parser.Parser;
import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A list of maps, one per row, keyed by the header line or by the given column names. */
public final class TableParser implements Parser {
    private static final Pattern RULE = Pattern.compile("[-=+|\\s]+");

    private final Pattern separator;
    private final List<String> columns;

    public TableParser(@Nullable String separator, @Nullable String columns) {
        if (separator != null && separator.isEmpty()) {
            throw new IllegalArgumentException("the separator is empty");
        }
        this.separator = Pattern.compile(separator == null ? "\\s+" : Pattern.quote(separator));
        this.columns = columns == null ? List.of() : Text.words(columns.replace(',', ' '));
    }

    @Override
    public Object parse(String text) throws UnreadableException {
        List<String> names = columns;
        List<Map<String, String>> rows = new ArrayList<>();
        for (String line : Text.lines(text)) {
            if (RULE.matcher(line).matches()) {
                continue;
            }
            // The last column takes the rest of the line, as a path or a command needs.
            List<String> cells = Stream.of(separator.split(line, names.isEmpty() ? -1 : names.size()))
                    .map(String::strip)
                    .toList();
            if (names.isEmpty()) {
                names = cells;
            } else if (cells.size() < names.size()) {
                throw new UnreadableException("a row has " + cells.size() + " of " + names.size() + " cells: " + line);
            } else {
                Map<String, String> row = new LinkedHashMap<>();
                for (int i = 0; i < names.size(); i++) {
                    row.put(names.get(i), cells.get(i));
                }
                rows.add(row);
            }
        }
        return rows;
    }
}
