package checkrun.checks.musa;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code mthreads-gmi} without arguments.
 *
 * @param processState none, listed, query-failed, unrecognised, or absent when there is no such section
 * @param complete whether the closing rule was printed
 */
public record GmiTable(
        @Nullable String version,
        @Nullable String driver,
        @Nullable List<Gpu> gpus,
        String processState,
        @Nullable List<GpuProcess> processes,
        boolean complete) {
    private static final Pattern VERSION = Pattern.compile("mthreads-gmi: *(\\S+)");
    private static final Pattern DRIVER = Pattern.compile("Driver Version: *(\\S+)");
    private static final Pattern CARD = Pattern.compile("^(\\d+)\\s([^|]*)\\|([^|]*)\\|(.*)$");
    private static final Pattern USED = Pattern.compile("(\\d+)MiB\\s*\\(");
    private static final Pattern TOTAL = Pattern.compile("\\((\\d+)MiB\\)");
    private static final Pattern UTILISATION = Pattern.compile("^\\s*(\\d+)%");
    private static final Pattern WIDTH = Pattern.compile("\\|\\s*(\\d+)x\\s*\\(");
    private static final Pattern MAX_WIDTH = Pattern.compile("\\((\\d+)x\\)");
    private static final Pattern PROCESS = Pattern.compile("(\\d+)\\s+(\\d+)\\s+(.*)");
    private static final Pattern PROCESS_MEMORY = Pattern.compile("(?:^|\\s)(?:<?(\\d+)MiB|N/A)$");
    private static final Pattern RULE = Pattern.compile("-{10,}");

    public record Gpu(
            long index,
            @Nullable String model,
            @Nullable String address,
            @Nullable Long utilisation,
            @Nullable Long usedMib,
            @Nullable Long totalMib,
            @Nullable Long width,
            @Nullable Long maxWidth) {}

    public record GpuProcess(
            long gpu, long pid, String name, @Nullable Long usedMib) {}

    public static GmiTable parse(String text) throws UnreadableException {
        List<String> lines = Text.lines(text);
        int heading = lines.indexOf("Processes:");
        List<Gpu> gpus = Text.sections(heading < 0 ? lines : lines.subList(0, heading), CARD).stream()
                .map(GmiTable::gpu)
                .toList();
        List<String> section = heading < 0 ? List.of() : lines.subList(heading, lines.size());
        List<GpuProcess> processes = section.stream()
                .map(PROCESS::matcher)
                .filter(Matcher::matches)
                .map(GmiTable::process)
                .toList();
        if (gpus.isEmpty() && processes.isEmpty()) {
            throw new UnreadableException("it has no row for a GPU");
        }
        String state = processes.isEmpty() ? stateWithoutRows(section) : "listed";
        return new GmiTable(
                Text.find(VERSION, text),
                Text.find(DRIVER, text),
                gpus.isEmpty() ? null : gpus,
                state,
                state.equals("none") || state.equals("listed") ? processes : null,
                section.stream().anyMatch(line -> RULE.matcher(line).matches()));
    }

    private static String stateWithoutRows(List<String> section) {
        if (section.isEmpty()) {
            return "absent";
        }
        if (section.stream().anyMatch(line -> line.contains("Failed to query"))) {
            return "query-failed";
        }
        return section.contains("No running processes found") ? "none" : "unrecognised";
    }

    private static Gpu gpu(Text.Section card) {
        String load = card.heading().group(4);
        String below = card.lines().isEmpty() ? null : card.lines().get(0);
        return new Gpu(
                card.index(),
                Text.stated(card.heading().group(2)),
                Text.pciAddress(card.heading().group(3)),
                Text.integer(UTILISATION, load),
                Text.integer(USED, load),
                Text.integer(TOTAL, load),
                Text.integer(WIDTH, below),
                Text.integer(MAX_WIDTH, below));
    }

    private static GpuProcess process(Matcher row) {
        return new GpuProcess(
                Long.parseLong(row.group(1)),
                Long.parseLong(row.group(2)),
                PROCESS_MEMORY.matcher(row.group(3)).replaceFirst("").strip(),
                Text.integer(PROCESS_MEMORY, row.group(3)));
    }
}
