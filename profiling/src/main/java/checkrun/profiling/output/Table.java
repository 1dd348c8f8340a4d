package checkrun.profiling.output;

import static java.util.Comparator.comparingDouble;

import checkrun.profiling.file.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows of numbers, text and nulls, with their names in the database and as a file. */
public final class Table {
    private final String name;
    private final String file;
    private final List<String> columns;
    private final List<List<@Nullable Object>> rows = new ArrayList<>();
    private List<String> headers;
    private double[] divisors;

    /**
     * @param file ending in .csv or .xlsx
     * @param columns names, or lists of them
     */
    public Table(String name, String file, Object... columns) {
        this.name = name;
        this.file = file;
        this.columns = flat(columns).stream().map(String::valueOf).toList();
        headers = this.columns;
        divisors = new double[headers.size()];
    }

    /** Names for the file that differ from the database's. */
    public Table headed(String... names) {
        headers = List.of(names);
        return this;
    }

    /** In the file, the columns that end in Ns are in microseconds. */
    public Table inMicroseconds() {
        return scaled(1e3, "(Us)");
    }

    public Table inMilliseconds() {
        return scaled(1e6, "(Ms)");
    }

    private Table scaled(double divisor, String suffix) {
        divisors = columns.stream()
                .mapToDouble(column -> column.endsWith("Ns") ? divisor : 0)
                .toArray();
        headers = columns.stream()
                .map(column -> column.replaceFirst("Ns$", suffix))
                .toList();
        return this;
    }

    /** @param cells values, or lists of them. NaN is stored as null. */
    public Table add(@Nullable Object... cells) {
        List<@Nullable Object> row = flat(cells);
        if (row.size() != columns.size()) {
            throw new IllegalArgumentException(name + " has " + columns.size() + " columns, not " + row.size());
        }
        rows.add(row);
        return this;
    }

    private static List<@Nullable Object> flat(@Nullable Object... cells) {
        List<@Nullable Object> flat = new ArrayList<>(cells.length);
        for (Object cell : cells) {
            if (cell instanceof List<?> list) {
                flat.addAll(list);
            } else {
                flat.add(cell);
            }
        }
        flat.replaceAll(cell -> cell instanceof Double real && !Double.isFinite(real) ? null : cell);
        return flat;
    }

    /** Stable, with nulls last. */
    public Table falling(String column) {
        int index = columns.indexOf(column);
        rows.sort(comparingDouble(
                row -> row.get(index) instanceof Number number ? -number.doubleValue() : Double.MAX_VALUE));
        return this;
    }

    public Table first(int count) {
        rows.subList(Math.min(count, rows.size()), rows.size()).clear();
        return this;
    }

    public String name() {
        return name;
    }

    public String file() {
        return file;
    }

    public List<String> columns() {
        return columns;
    }

    public List<List<@Nullable Object>> rows() {
        return rows;
    }

    List<String> headers() {
        return headers;
    }

    @Nullable
    Object inFile(List<@Nullable Object> row, int column) {
        return divisors[column] != 0 && row.get(column) instanceof Number number
                ? (Object) (number.doubleValue() / divisors[column])
                : row.get(column);
    }

    /** Makes the table if it is not there. A column takes the type of its first value. */
    public void appendTo(Database database) {
        List<String> declared = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            int column = i;
            Object value = rows.stream()
                    .map(row -> row.get(column))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            declared.add(Database.quoted(columns.get(i))
                    + (value instanceof String
                            ? " TEXT"
                            : value instanceof Double ? " REAL" : value == null ? "" : " INTEGER"));
        }
        database.execute(
                "CREATE TABLE IF NOT EXISTS " + Database.quoted(name) + " (" + String.join(", ", declared) + ")");
        database.executeForEach(
                "INSERT INTO " + Database.quoted(name) + " VALUES (?" + ", ?".repeat(columns.size() - 1) + ")", rows);
    }

    public void replaceIn(Database database) {
        database.execute("DROP TABLE IF EXISTS " + Database.quoted(name));
        if (!rows.isEmpty()) {
            appendTo(database);
        }
    }
}
