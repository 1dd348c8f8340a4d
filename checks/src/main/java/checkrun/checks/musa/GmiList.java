package checkrun.checks.musa;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code mthreads-gmi -L}. */
public record GmiList(List<Gpu> gpus) {
    private static final Pattern LINE = Pattern.compile("GPU\\s*(\\d+)\\s*:(.*)\\(UUID\\s*:([^)]*)\\)");

    public record Gpu(
            long index, @Nullable String model, @Nullable String uuid) {}

    public static GmiList parse(String text) throws UnreadableException {
        List<Gpu> gpus = Text.sections(Text.lines(text), LINE).stream()
                .map(gpu -> new Gpu(
                        gpu.index(),
                        Text.stated(gpu.heading().group(2)),
                        Text.stated(gpu.heading().group(3))))
                .toList();
        if (gpus.isEmpty()) {
            throw new UnreadableException("it lists no GPU");
        }
        return new GmiList(gpus);
    }
}
