package checkrun.checks.musa;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.List;
import java.util.regex.Pattern;

/** {@code mthreads-gmi -pm}. */
public record GmiProcessMonitor(List<GpuProcess> processes) {
    private static final Pattern HEADER = Pattern.compile("^gpu\\s+pid\\b");
    private static final Pattern ROW = Pattern.compile("^(\\d+)\\s+(\\d+)\\s+(\\S+)\\s+(\\S+)");

    public record GpuProcess(long gpu, long pid, String memoryUse, String gpuUse) {}

    public static GmiProcessMonitor parse(String text) throws UnreadableException {
        List<Text.Section> samples = Text.sections(Text.lines(text), HEADER);
        if (samples.isEmpty()) {
            throw new UnreadableException("it has no 'gpu pid' header");
        }
        return new GmiProcessMonitor(Text.sections(
                        samples.get(samples.size() - 1).lines(), ROW)
                .stream()
                .map(row -> new GpuProcess(
                        row.index(),
                        Long.parseLong(row.heading().group(2)),
                        row.heading().group(3),
                        row.heading().group(4)))
                .toList());
    }
}
