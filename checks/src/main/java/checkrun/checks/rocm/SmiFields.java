package checkrun.checks.rocm;

import checkrun.checks.parser.Text;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reduces every layout of rocm-smi and hy-smi, or several in a row, to lower-case keys and their values. */
final class SmiFields {
    private static final Pattern STRING =
            Pattern.compile("\"([^\"\\n]*+)\"\\s*+(?::\\s*+(?:(\\{)|\"([^\"\\n]*+)\"|([\\w.-]++)))?");
    private static final Pattern CARD = Pattern.compile("^card(\\d+)$");
    private static final Pattern PREFIXED = Pattern.compile("([A-Z]{3})\\[(\\d+)]\\s*(.*)");
    private static final Pattern KEYED = Pattern.compile(":\\s*(\\w+ clock level|[^:]+):?(.*)");
    private static final Pattern DRIVER = Pattern.compile("(?i)^driver version\\s*:(.*)");
    private static final Pattern BETWEEN = Pattern.compile("(link \\w+) between \\D*(\\d+) and (\\d+)");
    private static final Pattern NUMBER = Pattern.compile("(\\d+)");

    final Map<Long, Map<String, String>> cards = new TreeMap<>();
    final Map<String, String> system = new HashMap<>();

    @Nullable
    String label;

    private List<String> columns = List.of();
    private String sensor = "edge";
    private String matrix = "";
    private List<String> matrixColumns = List.of();

    SmiFields(String text) {
        readJson(text);
        Text.lines(text).forEach(this::readLine);
    }

    // Hygon's JSON can lack commas, so the pairs are read without its grammar.
    private void readJson(String text) {
        Map<String, String> target = new HashMap<>();
        Matcher pair = STRING.matcher(text);
        while (pair.find()) {
            String key = pair.group(1).toLowerCase(Locale.ROOT).replaceFirst(":$", "");
            String value = pair.group(3) == null ? pair.group(4) : pair.group(3);
            Matcher between = BETWEEN.matcher(key);
            if (pair.group(2) != null) {
                Long index = Text.integer(CARD, key);
                target = index == null ? system : card(index);
            } else if (between.find()) {
                link(between.group(1), between.group(2), between.group(3), value);
                link(between.group(1), between.group(3), between.group(2), value);
            } else {
                put(target, key, value);
            }
        }
    }

    private void readLine(String line) {
        Matcher prefixed = PREFIXED.matcher(line);
        String lower = line.toLowerCase(Locale.ROOT);
        put(system, "driver version", Text.find(DRIVER, line));
        if (prefixed.matches() && prefixed.group(3).startsWith(":")) {
            label = prefixed.group(1);
            Matcher keyed = KEYED.matcher(prefixed.group(3));
            if (keyed.matches()) {
                put(
                        card(Long.parseLong(prefixed.group(2))),
                        keyed.group(1).strip().toLowerCase(Locale.ROOT),
                        keyed.group(2));
            }
        } else if (line.matches("[A-Z]{3}\\[?\\d+]?(\\s.*)?")) {
            readMatrixLine(Text.words(line));
        } else if (lower.contains(" between ") || lower.contains("accessibility")) {
            matrix = lower.contains("link type") ? "link type" : lower.contains("accessib") ? "link accessibility" : "";
            matrixColumns = List.of();
        } else if (lower.matches("(device|[a-z]{3})\\s.*\\btemp\\b.*")) {
            label = Text.words(line).get(0);
            columns = cells(lower.replaceAll("\\([^)]*\\)", ""));
            sensor = lower.contains("junction") ? "junction" : "edge";
        } else if (lower.contains("(junction)")) {
            sensor = "junction";
        } else if (lower.contains("end of")) {
            columns = List.of();
        } else if (!columns.isEmpty() && line.matches("\\d+\\s.*")) {
            readRow(cells(line));
        }
    }

    // A bracketed group or a list with commas is one cell.
    private static List<String> cells(String line) {
        return Text.words(line.replaceAll("\\[\\s*([^]\\s]*)[^]]*]", "$1").replaceAll(",\\s+", ","));
    }

    private void readRow(List<String> cells) {
        Map<String, String> card = card(Long.parseLong(cells.get(0)));
        // Cells that do not match the heading could be taken for their neighbours.
        for (int i = 1; cells.size() == columns.size() && i < cells.size(); i++) {
            String column = columns.get(i);
            put(card, column.equals("temp") ? "temperature (sensor " + sensor + ") (c)" : column, cells.get(i));
        }
    }

    private void readMatrixLine(List<String> words) {
        if (matrixColumns.isEmpty()) {
            matrixColumns = words;
        } else if (!matrix.isEmpty() && words.size() == matrixColumns.size() + 1) {
            for (int i = 0; i < matrixColumns.size(); i++) {
                link(
                        matrix,
                        Text.find(NUMBER, words.get(0)),
                        Text.find(NUMBER, matrixColumns.get(i)),
                        words.get(i + 1));
            }
        }
    }

    private void link(String kind, @Nullable String from, @Nullable String to, @Nullable String value) {
        if (from != null && to != null && !from.equals(to)) {
            put(card(Long.parseLong(from)), (kind.equals("link type") ? "link type " : "link access ") + to, value);
        }
    }

    private Map<String, String> card(long index) {
        return cards.computeIfAbsent(index, unused -> new LinkedHashMap<>());
    }

    private static void put(Map<String, String> fields, String key, @Nullable String value) {
        String stated = Text.stated(value);
        if (stated != null && !stated.matches("(?i)unknown|unsupported|not supported.*")) {
            fields.put(key, stated);
        }
    }
}
