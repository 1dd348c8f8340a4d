package checkrun.checks.rocm;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code rocm-smi} and {@code hy-smi}: the table, the lines of any {@code --show} flags, or their JSON.
 *
 * @param error what the tool said in place of any card
 */
public record Smi(
        @Nullable String error,
        @Nullable String label,
        @Nullable String driver,
        List<Card> gpus) {
    private static final Pattern ERROR = Pattern.compile(
            "(?im)^(.*(?:driver.* not |no \\w* ?driver|no \\w* ?(?:gpu|dcu|hcu|device)s?\\b|smi returned|init\\w* fail).*)");
    private static final Pattern AMOUNT = Pattern.compile("^(-?\\d+(?:\\.\\d+)?)(?:\\W?[CcW%])?$");
    private static final Pattern MHZ = Pattern.compile("(?i)(\\d+)\\s*mhz");
    private static final Pattern SPEED = Pattern.compile("([\\d.]+)\\s*GT/s");
    private static final Pattern WIDTH = Pattern.compile("GT/s,?\\s*x(\\d+)");
    private static final Pattern ID = Pattern.compile("(0x\\p{XDigit}{4})");

    /**
     * @param links the kind of link to each other card
     * @param access whether it can reach each other card's memory
     */
    public record Card(
            long index,
            @Nullable String address,
            @Nullable String model,
            @Nullable String vendor,
            @Nullable String deviceId,
            @Nullable String bios,
            @Nullable String uuid,
            @Nullable String serial,
            Map<String, Double> temperatures,
            @Nullable Double powerW,
            @Nullable Double powerCapW,
            @Nullable Long sclkMhz,
            @Nullable Long mclkMhz,
            @Nullable String perf,
            @Nullable String mode,
            @Nullable Double usePct,
            @Nullable Double decodePct,
            @Nullable Double encodePct,
            @Nullable Double vramPct,
            @Nullable Long totalMib,
            @Nullable Long usedMib,
            @Nullable Long gttMib,
            @Nullable Double pcieSpeed,
            @Nullable Long pcieWidth,
            Map<String, String> links,
            Map<String, String> access) {}

    public static Smi parse(String text) throws UnreadableException {
        SmiFields fields = new SmiFields(text);
        List<Card> cards = new ArrayList<>();
        fields.cards.forEach((index, card) -> cards.add(card(index, card)));
        String error = cards.isEmpty() ? Text.find(ERROR, text) : null;
        if (cards.isEmpty() && error == null) {
            throw new UnreadableException("it lists no card");
        }
        return new Smi(Text.stated(error), fields.label, fields.system.get("driver version"), cards);
    }

    private static Card card(long index, Map<String, String> fields) {
        String id = Text.find(ID, first(fields, "(device|[a-z]{3}) id|ids|model"));
        // Without a PCI id database the series is a number, and the vendor's in some releases.
        String series = first(fields, "card series");
        return new Card(
                index,
                Text.pciAddress(first(fields, "pci bus.*")),
                series == null || series.startsWith("0x") ? id : series,
                first(fields, "card vendor"),
                id,
                first(fields, "vbios.*"),
                first(fields, "unique id"),
                first(fields, "serial number"),
                temperatures(fields),
                amount(fields, "(average|current).* package power.*|avgpwr|power"),
                amount(fields, "max .*package power.*|pwrcap"),
                within(fields, "sclk.*", MHZ).map(Long::valueOf).orElse(null),
                within(fields, "mclk.*", MHZ).map(Long::valueOf).orElse(null),
                first(fields, "performance level|perf"),
                first(fields, "mode"),
                amount(fields, "[a-z]cu( use \\(%\\)|%)|gpu( use \\(%\\)|%)"),
                amount(fields, "dec%"),
                amount(fields, "enc%"),
                amount(fields, "vram%"),
                mebibytes(fields, "vram total memory"),
                mebibytes(fields, "vram total used memory"),
                mebibytes(fields, "gtt total memory"),
                within(fields, "pcie clock.*", SPEED).map(Double::valueOf).orElse(null),
                within(fields, "pcie clock.*", WIDTH).map(Long::valueOf).orElse(null),
                byPeer(fields, "link type "),
                byPeer(fields, "link access "));
    }

    private static Map<String, Double> temperatures(Map<String, String> fields) {
        Pattern sensor = Pattern.compile("^temperature \\(sensor ([^)]+)\\)");
        Map<String, Double> degrees = new LinkedHashMap<>();
        fields.forEach((key, value) -> {
            String name = Text.find(sensor, key);
            Double reading = Text.decimal(AMOUNT, value);
            if (name != null && reading != null) {
                degrees.put(name, reading);
            }
        });
        return degrees;
    }

    private static Map<String, String> byPeer(Map<String, String> fields, String prefix) {
        Map<String, String> peers = new LinkedHashMap<>();
        fields.forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                peers.put(key.substring(prefix.length()), value.toUpperCase(Locale.ROOT));
            }
        });
        return peers;
    }

    private static @Nullable Long mebibytes(Map<String, String> fields, String key) {
        Double bytes = amount(fields, key + " \\(b\\)");
        Double size = bytes == null ? amount(fields, key + " \\(mi?b\\)") : Double.valueOf(bytes / (1 << 20));
        return size == null ? null : Long.valueOf(size.longValue());
    }

    private static @Nullable Double amount(Map<String, String> fields, String keys) {
        return within(fields, keys, AMOUNT).map(Double::valueOf).orElse(null);
    }

    private static @Nullable String first(Map<String, String> fields, String keys) {
        return values(fields, keys).findFirst().orElse(null);
    }

    private static Optional<String> within(Map<String, String> fields, String keys, Pattern part) {
        return values(fields, keys)
                .map(value -> Text.find(part, value))
                .filter(Objects::nonNull)
                .findFirst();
    }

    private static Stream<String> values(Map<String, String> fields, String keys) {
        Predicate<String> wanted = Pattern.compile(keys).asMatchPredicate();
        return fields.entrySet().stream()
                .filter(field -> wanted.test(field.getKey()))
                .map(Map.Entry::getValue);
    }
}
