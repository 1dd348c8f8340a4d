package checkrun.checks.nvidia;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The matrices of {@code nvbandwidth}, in which each column is a card. A test counts once its SUM line is there. */
public record Nvbandwidth(List<Test> tests) {
    private static final Pattern RUNNING = Pattern.compile("^Running (\\w+)");
    private static final Pattern COLUMNS = Pattern.compile("[\\d\\s]+");
    private static final Pattern RATE = Pattern.compile("^(\\d+\\.\\d+)$");

    public record Test(String name, List<Gpu> gpus) {}

    /** @param gbps the lowest in its column */
    public record Gpu(long index, double gbps) {}

    public static Nvbandwidth parse(String text) throws UnreadableException {
        List<Test> tests = Text.sections(Text.lines(text), RUNNING).stream()
                .filter(test -> test.lines().stream().anyMatch(line -> line.startsWith("SUM ")))
                .map(test -> new Test(test.heading().group(1), matrix(test.lines())))
                .toList();
        if (tests.isEmpty()) {
            throw new UnreadableException("it has no finished test");
        }
        return new Nvbandwidth(tests);
    }

    private static List<Gpu> matrix(List<String> lines) {
        List<List<String>> rows = lines.stream()
                .dropWhile(COLUMNS.asMatchPredicate().negate())
                .takeWhile(line -> Character.isDigit(line.charAt(0)))
                .map(Text::words)
                .toList();
        Map<Long, Double> lowest = new TreeMap<>();
        for (List<String> row : rows.stream().skip(1).toList()) {
            for (int column = 0; column < Math.min(rows.get(0).size(), row.size() - 1); column++) {
                Double rate = Text.decimal(RATE, row.get(column + 1));
                if (rate != null) {
                    lowest.merge(Long.valueOf(rows.get(0).get(column)), rate, Math::min);
                }
            }
        }
        return lowest.entrySet().stream()
                .map(card -> new Gpu(card.getKey(), card.getValue()))
                .toList();
    }
}
