package checkrun.checks.collective;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A run of nccl-tests or one of its ports (MCCL, RCCL), with what mpirun printed. Each part that is not recognised
 * is null, so that the rest can still be judged.
 *
 * @param runs how many jobs printed their banner here; more than one means that the ranks did not join each other
 * @param reducedMaxBytes the size to which the test cut its sweep for want of memory
 * @param outOfBounds one entry per footer, as in {@code avgBusbw}, which is in GB/s
 */
public record CollectiveTest(
        long runs,
        @Nullable List<Rank> ranks,
        @Nullable Boolean validation,
        @Nullable Long reducedMaxBytes,
        @Nullable ResultTable table,
        List<OutOfBounds> outOfBounds,
        List<Double> avgBusbw,
        List<String> warnings,
        List<String> failures,
        List<String> errors,
        @Nullable LaunchFailure launch) {
    // Taking a log line out with its line end rejoins a result row that it had split.
    private static final Pattern INFO = Pattern.compile(
            "(?:(?:\\[[-\\d :.]{10,30}] )?" + "[A-Za-z][\\w.-]{0,80}:\\d+:\\d+ \\[\\d+] )?[NMR]CCL INFO .*\\n?");
    private static final Pattern BANNER = Pattern.compile("nThreads? \\d+ nGpus \\d+");
    private static final Pattern VALIDATION = Pattern.compile("validation: *(\\d+)");
    private static final Pattern REDUCED = Pattern.compile("Reducing maxBytes to (\\d+)");
    private static final Pattern RANK = Pattern.compile("Rank +(\\d+) .*?Pid +\\d+ +on +(\\S+) +device +(\\d+)");
    private static final Pattern WARNING = Pattern.compile("[NMR]CCL WARN");
    private static final Pattern FAILURE = Pattern.compile("Test \\w+ failure");
    private static final Pattern ERROR =
            Pattern.compile("ERROR|Test failure|(?i:Out of bounds values)(?:.*[:=])?+(?!.*\\d)");

    public record Rank(long rank, String host, long device) {}

    public record OutOfBounds(long count, String verdict) {}

    public static CollectiveTest parse(String output) throws UnreadableException {
        String text = output.contains("CCL INFO") ? INFO.matcher(output).replaceAll("") : output;
        List<String> lines = Text.lines(text);
        List<Rank> ranks = RANK.matcher(text)
                .results()
                .map(rank -> new Rank(Long.parseLong(rank.group(1)), rank.group(2), Long.parseLong(rank.group(3))))
                .toList();
        List<Double> averages = Footers.averages(text);
        Long validation = Text.integer(VALIDATION, text);
        CollectiveTest test = new CollectiveTest(
                Text.count(BANNER, text),
                ranks.isEmpty() ? null : ranks,
                validation == null ? null : validation > 0,
                Text.integer(REDUCED, text),
                ResultTable.read(lines),
                Footers.outOfBounds(text),
                averages,
                matching(WARNING, lines),
                matching(FAILURE, lines),
                matching(ERROR, lines),
                LaunchFailure.read(text));
        if (test.runs() == 0
                && averages.isEmpty()
                && test.table() == null
                && test.launch() == null
                && test.warnings().isEmpty()
                && test.failures().isEmpty()) {
            throw new UnreadableException("it holds no result of a collective test");
        }
        return test;
    }

    private static List<String> matching(Pattern pattern, List<String> lines) {
        return lines.stream().filter(pattern.asPredicate()).toList();
    }
}
