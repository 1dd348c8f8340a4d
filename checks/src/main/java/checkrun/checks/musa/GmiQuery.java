package checkrun.checks.musa;

import static java.util.Objects.requireNonNullElse;

import checkrun.checks.general.JsonParser;
import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code mthreads-gmi -q}, as text or with {@code --json}. */
public record GmiQuery(@Nullable String driver, @Nullable Long attached, List<Gpu> gpus) {
    private static final Pattern CARD = Pattern.compile("^GPU ?(\\d+)\\s+([0-9A-Fa-f:.]+)$");
    // Only a padded colon ends a key: headings and values hold colons too.
    private static final Pattern ENTRY = Pattern.compile("\\s:(?:\\s+|$)");
    private static final Pattern INTEGER = Pattern.compile("^(\\d+)$");
    private static final Pattern LANES = Pattern.compile("^(\\d+)x");
    private static final Pattern MIB = Pattern.compile("^(\\d+) ?MiB");
    private static final Pattern CELSIUS = Pattern.compile("^(\\d+) ?C");
    private static final Pattern MHZ = Pattern.compile("^(\\d+) ?MHz");
    private static final Pattern PERCENT = Pattern.compile("^(\\d+) ?%");
    private static final Pattern WATTS = Pattern.compile("^(\\d+(?:\\.\\d+)?) ?W");

    public record Gpu(
            long index,
            @Nullable String model,
            @Nullable String bios,
            @Nullable String uuid,
            @Nullable String serial,
            @Nullable String address,
            @Nullable Long pcieGen,
            @Nullable Long maxPcieGen,
            @Nullable Long width,
            @Nullable Long maxWidth,
            @Nullable Long totalMib,
            @Nullable Long usedMib,
            @Nullable Long eccUncorrectable,
            @Nullable Long temperatureC,
            @Nullable Double powerW,
            @Nullable Double powerLimitW,
            @Nullable Double defaultPowerLimitW,
            @Nullable Long busyPercent,
            @Nullable Long clockMhz,
            @Nullable Long maxClockMhz,
            @Nullable Long thermalSlowdowns,
            @Nullable String onDieEcc,
            @Nullable String inlineEcc,
            @Nullable Long eccCorrectable,
            @Nullable String retirementPending) {}

    public static GmiQuery parse(String text) throws UnreadableException {
        GmiQuery query = text.stripLeading().startsWith("{") ? fromJson(text) : fromText(text);
        if (query.gpus().isEmpty() && !Long.valueOf(0).equals(query.attached())) {
            throw new UnreadableException("it describes no GPU");
        }
        return query;
    }

    private static GmiQuery fromText(String text) {
        List<String> lines = Text.lines(text);
        List<Gpu> gpus = new ArrayList<>();
        for (Text.Section card : Text.sections(lines, CARD)) {
            Map<String, String> fields = new HashMap<>();
            fields.put("Bus ID", card.heading().group(2));
            String heading = "";
            for (String line : card.lines()) {
                String[] entry = ENTRY.split(line, 2);
                if (entry.length == 2) {
                    put(fields, heading, entry[0], entry[1]);
                } else {
                    heading = line;
                }
            }
            gpus.add(gpu(card.index(), fields));
        }
        return new GmiQuery(
                Text.field(lines, "Driver Version"), Text.integer(INTEGER, Text.field(lines, "Attached GPUs")), gpus);
    }

    private static GmiQuery fromJson(String text) throws UnreadableException {
        Object root = new JsonParser().parse(text);
        List<Gpu> gpus = new ArrayList<>();
        if (root instanceof Map<?, ?> map && map.get("GPU") instanceof List<?> cards) {
            for (Object card : cards) {
                Map<String, String> fields = new HashMap<>();
                flatten(fields, "", card);
                gpus.add(gpu(
                        requireNonNullElse(Text.integer(INTEGER, fields.get("Index")), (long) gpus.size()), fields));
            }
        }
        Map<String, String> top = new HashMap<>();
        flatten(top, "", root);
        return new GmiQuery(
                Text.stated(top.get("Driver Version")), Text.integer(INTEGER, top.get("Attached GPUs")), gpus);
    }

    private static void flatten(Map<String, String> fields, String heading, Object node) {
        if (node instanceof Map<?, ?> map) {
            map.forEach((key, value) -> {
                if (value instanceof Map<?, ?>) {
                    flatten(fields, key.toString(), value);
                } else if (value != null) {
                    put(fields, heading, key.toString(), value.toString());
                }
            });
        }
    }

    // Keys such as "Max" recur, so each is also filed under its nearest heading.
    private static void put(Map<String, String> fields, String heading, String key, String value) {
        fields.putIfAbsent(key.strip(), value.strip());
        fields.putIfAbsent(heading.strip() + "/" + key.strip(), value.strip());
    }

    private static Gpu gpu(long index, Map<String, String> fields) {
        return new Gpu(
                index,
                Text.stated(fields.get("Product Name")),
                Text.stated(fields.get("MTBios Version")),
                Text.stated(fields.get("GPU UUID")),
                Text.stated(fields.get("Serial Number")),
                Text.pciAddress(fields.get("Bus ID")),
                Text.integer(INTEGER, fields.get("PCIe Generation/Current")),
                Text.integer(INTEGER, fields.get("PCIe Generation/Max")),
                Text.integer(LANES, fields.get("Link Width/Current")),
                Text.integer(LANES, fields.get("Link Width/Max")),
                Text.integer(MIB, fields.get("FB Memory Usage/Total")),
                Text.integer(MIB, fields.get("FB Memory Usage/Used")),
                Text.integer(INTEGER, fields.get("Volatile/DRAM Uncorrectable")),
                Text.integer(CELSIUS, fields.get("GPU Current Temp")),
                Text.decimal(WATTS, fields.get("Power Draw")),
                Text.decimal(WATTS, fields.get("Current Power Limit")),
                Text.decimal(WATTS, fields.get("Default Power Limit")),
                Text.integer(PERCENT, fields.get("Utilization/Gpu")),
                Text.integer(MHZ, fields.get("Clocks/Graphics")),
                Text.integer(MHZ, fields.get("Max Clocks/Graphics")),
                Text.integer(INTEGER, fields.get("Thermal Slowdown Stats/Count")),
                Text.stated(fields.get("On-die")),
                Text.stated(fields.getOrDefault("Inline/Current", fields.get("Ecc Mode/Current"))),
                Text.integer(INTEGER, fields.get("Volatile/DRAM Correctable")),
                Text.stated(fields.get("Pending Page Blacklist")));
    }
}
