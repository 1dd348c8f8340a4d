package checkrun.inventory;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.input.Typed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** A table with a header row, as a spreadsheet saves it. Columns that it does not know become variables. */
final class Spreadsheet {
    private static final int MAX_TITLE_LINES = 20;
    private static final String NAME = "name";
    private static final String ADDRESS = "ansible_host";
    private static final String GROUPS = "groups";
    private static final Map<String, Pattern> HEADINGS = Map.of(
            NAME,
            Pattern.compile("(host|node|server|machine)_?(s|name)?|name|主机名?称?|节点名?称?|机器名|名称"),
            ADDRESS,
            Pattern.compile(
                    "((host|ssh|mgmt|management)_)?(ip|ip_?addr(ess)?|addr(ess)?)|ansible_host|(管理|主机|节点)?_?(ip|ip_?地址|地址)"),
            "ansible_port",
            Pattern.compile("(ssh_?|ansible_)?(port|端口号?)"),
            "ansible_user",
            Pattern.compile("(ssh_?|ansible_)?(user(_?name)?|用户名?|账号)"),
            "slots",
            Pattern.compile("slots|gpus|gpu_?数量?|卡数"),
            GROUPS,
            Pattern.compile("groups?|分?组名?"));

    // A capitalised word is a title unless it holds a digit.
    private static final Pattern HOST_LINE =
            Pattern.compile("(?:[a-z\\d]|[A-Z][A-Za-z_.-]*+\\[?\\d)[\\w.@:,\\[\\]-]*+(?:\\s+\\w+=.*|\\s*#.*)?");
    private static final Pattern FORMULA_ERROR = Pattern.compile("#(N/A|NAME\\?|[A-Z/0]+!)|#{4,}");

    private static final int MAX_HEADER = 10_000;
    private static final Pattern EDGES = Pattern.compile("(?U)^\\s++|(?<!\\s)\\s++$");
    private static final Pattern REMARK = Pattern.compile("(?is)#.*|```|total|合计|总计");
    private static final Pattern DECIMAL = Pattern.compile("\\d{1,9}\\.\\d{1,20}([eE]\\+?0?\\d)?|\\d[eE]\\+?0?\\d");
    private static final Pattern GAP = Pattern.compile("[\\s-]+");

    private final Source source;
    private final String separator;
    private final int headerLine;
    private final List<String> columns;

    private Spreadsheet(Source source, String separator, int headerLine, List<String> columns) {
        this.source = source;
        this.separator = separator;
        this.headerLine = headerLine;
        this.columns = columns;
    }

    /** Empty unless one of the first lines is a header that names the hosts' column, with a row under it. */
    static Optional<Spreadsheet> recognise(Source source) {
        List<String> lines = source.text().lines().limit(MAX_TITLE_LINES + 2L).toList();
        for (int i = 0; i < Math.min(lines.size(), MAX_TITLE_LINES); i++) {
            String line = lines.get(i);
            if (line.strip().startsWith("[") || line.length() > MAX_HEADER) {
                break;
            }
            String unquoted = line.replaceAll("\"[^\"]*\"", "");
            String separator = Stream.of("\t", ",", "，", ";", "；", "|")
                    .filter(unquoted::contains)
                    .findFirst()
                    .orElse(",");
            List<String> columns =
                    cells(line, separator).stream().map(Spreadsheet::column).toList();
            long filled = columns.stream().filter(column -> !column.isEmpty()).count();
            boolean rowsFollow = lines.stream().skip(i + 1L).anyMatch(row -> !row.isBlank());
            // Alone on a line, "node" or "server" may well be a host.
            boolean sure = filled > 1
                    || (!Typed.ascii(line).strip().matches("node|server|machine")
                            && !followsHosts(lines.subList(0, i)));
            if (!line.matches(".*([=\\[{]|: ).*")
                    && (!line.strip().startsWith("#") || line.startsWith("#" + separator) || line.startsWith("\"#\""))
                    && (rowsFollow
                            || columns.stream().filter(HEADINGS::containsKey).count() > 1)
                    && sure
                    && (columns.contains(NAME) || columns.contains(ADDRESS))) {
                return Optional.of(new Spreadsheet(source, separator, i + 1, columns));
            }
        }
        return Optional.empty();
    }

    private static CSVFormat format(String separator) {
        return CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .get();
    }

    /** None if the line is no whole row. */
    private static List<String> cells(String line, String separator) {
        try (CSVParser parser = CSVParser.parse(line, format(separator))) {
            return parser.stream().findFirst().map(CSVRecord::toList).orElse(List.of());
        } catch (IOException | UncheckedIOException e) {
            return List.of();
        }
    }

    private static boolean followsHosts(List<String> earlier) {
        return earlier.stream()
                .anyMatch(line -> HOST_LINE.matcher(Typed.ascii(line).strip()).matches());
    }

    private static String column(String heading) {
        String name = GAP.matcher(Typed.ascii(heading).replace("\"", "").strip().toLowerCase(Locale.ROOT))
                .replaceAll("_");
        return HEADINGS.entrySet().stream()
                .filter(known -> known.getValue().matcher(name).matches())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(name);
    }

    void read(Roster roster, Problems problems) {
        columns.stream()
                .filter(column -> !column.isEmpty() && columns.indexOf(column) != columns.lastIndexOf(column))
                .forEach(column -> problems.error(at(headerLine), "two columns mean '" + column + "'; rename one"));
        List<String> title = source.text().lines().limit(headerLine - 1L).toList();
        for (int i = 0; i < title.size(); i++) {
            List<String> cells = cells(title.get(i), separator);
            int named = columns.indexOf(columns.contains(NAME) ? NAME : ADDRESS);
            if (cells.stream().filter(cell -> !cell.isEmpty()).count() > 1
                    && !title.get(i).strip().startsWith("#")
                    && cells.size() > named
                    && followsHosts(List.of(cells.get(named)))) {
                problems.error(
                        at(i + 1),
                        "this looks like a host's row, but it stands above the header on line " + headerLine);
            }
        }
        String rows = source.text().lines().skip(headerLine).collect(joining("\n"));
        long line = headerLine + 1L;
        try (CSVParser parser = CSVParser.parse(rows, format(separator))) {
            Iterator<CSVRecord> records = parser.iterator();
            while (!roster.isFull() && records.hasNext()) {
                row(records.next().toList(), at((int) line), roster, problems);
                line = headerLine + parser.getCurrentLineNumber() + 1;
            }
        } catch (IOException | UncheckedIOException e) {
            problems.error(at((int) line), "a quote in this row is not closed, or text follows it");
        }
    }

    private void row(List<String> cells, Position at, Roster roster, Problems problems) {
        Map<String, String> values = new LinkedHashMap<>();
        for (int i = 0; i < cells.size(); i++) {
            String cell = EDGES.matcher(Typed.value(cells.get(i))).replaceAll("");
            if (i == 0 && isNoHost(cell, cells, at, problems)) {
                return;
            }
            if (!cell.isEmpty() && i >= columns.size()) {
                problems.error(
                        at,
                        "this row has more cells than the header; put quotes around a cell that holds '" + separator
                                + "'");
                return;
            }
            if (!cell.isEmpty() && !columns.get(i).isEmpty()) {
                values.put(
                        columns.get(i), List.of("slots", "ansible_port").contains(columns.get(i)) ? whole(cell) : cell);
            }
        }
        if (values.isEmpty() || repeatsHeader(cells)) {
            return;
        }
        String name = values.containsKey(NAME) ? values.remove(NAME) : values.remove(ADDRESS);
        if (name == null) {
            problems.error(at, "this row names no host");
            return;
        }
        List<String> groups = HostRanges.split(Typed.ascii(requireNonNullElse(values.remove(GROUPS), "")), ",;| ");
        List<Node.Entry> vars = new ArrayList<>();
        values.forEach((key, value) -> vars.add(new Node.Entry(key, at, new Node.Scalar(value, true, at))));
        roster.add(name, at, groups, vars);
    }

    private boolean repeatsHeader(List<String> cells) {
        return cells.size() == columns.size()
                && IntStream.range(0, cells.size())
                        .allMatch(i -> column(cells.get(i)).equals(columns.get(i)));
    }

    /** A comment or a total. Outside the hosts' own column, '#' may as well begin a rack's number. */
    private boolean isNoHost(String first, List<String> cells, Position at, Problems problems) {
        if (!REMARK.matcher(first).matches()
                || FORMULA_ERROR.matcher(first).matches()
                || (columns.get(0).equals("#") && first.matches("#\\d*"))) {
            return false;
        }
        int named = columns.indexOf(columns.contains(NAME) ? NAME : ADDRESS);
        if (named > 0 && named < cells.size() && cells.get(named).matches(".*[A-Za-z.].*")) {
            problems.warning(at, "'" + cells.get(named) + "' is left out, since its row begins with '" + first + "'");
        }
        return true;
    }

    /** A spreadsheet may write 22 as 22.0 or 2.20E+01. */
    private static String whole(String cell) {
        return DECIMAL.matcher(cell).matches()
                ? new BigDecimal(cell).stripTrailingZeros().toPlainString()
                : cell;
    }

    private Position at(int line) {
        return new Position(source.name(), line, 1);
    }
}
