package checkrun.checks.musa;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code musaInfo}. Its errors are known from captures; the healthy layout is inferred. */
public record MusaInfo(
        List<Gpu> gpus, @Nullable String error, @Nullable Long errorCode) {
    // Anchored, since the "peers:" lines name devices too.
    private static final Pattern DEVICE = Pattern.compile("^device#\\s*(\\d+)$");
    private static final Pattern BUS_TOKEN = Pattern.compile("pciBusID");
    private static final Pattern ERROR = Pattern.compile("error: '(.*)'\\(\\d+\\)");
    private static final Pattern ERROR_CODE = Pattern.compile("error: '.*'\\((\\d+)\\)");
    private static final Pattern GIB = Pattern.compile("^(\\d+(?:\\.\\d+)?) ?Gi?B");

    public record Gpu(
            long index,
            @Nullable String name,
            @Nullable String bus,
            @Nullable Double totalGib,
            @Nullable Double freeGib) {}

    public static MusaInfo parse(String text) throws UnreadableException {
        List<Gpu> gpus = Text.sections(Text.lines(text), DEVICE).stream()
                .map(device -> new Gpu(
                        device.index(),
                        device.field("Name"),
                        device.field("pciBusID"),
                        Text.decimal(GIB, device.field("memInfo.total")),
                        Text.decimal(GIB, device.field("memInfo.free"))))
                .toList();
        String error = Text.find(ERROR, text);
        boolean recognised =
                gpus.stream().anyMatch(gpu -> gpu.bus() != null) && Text.count(BUS_TOKEN, text) <= gpus.size();
        if (error == null && !recognised) {
            throw new UnreadableException("it has no 'device# N' blocks with one pciBusID each");
        }
        return new MusaInfo(gpus, error, Text.integer(ERROR_CODE, text));
    }
}
