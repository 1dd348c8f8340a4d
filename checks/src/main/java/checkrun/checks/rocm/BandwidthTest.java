package checkrun.checks.rocm;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The one-way matrix of {@code rocm-bandwidth-test}, in GB/s. */
public record BandwidthTest(List<Card> gpus) {
    private static final Pattern DEVICE =
            Pattern.compile("Device:\\s*(\\d+),.*\\b(\\p{XDigit}{1,2}):\\p{XDigit}{1,2}\\.\\d");

    /**
     * @param device the test's own number, which counts processors too
     * @param bus two hexadecimal digits
     * @param toCard the best from any processor, and so for {@code fromCard}
     */
    public record Card(long device, @Nullable String bus, double toCard, double fromCard, double inside) {}

    public static BandwidthTest parse(String text) throws UnreadableException {
        List<String> lines = Text.lines(text);
        Map<Integer, String> buses = new HashMap<>();
        for (String line : lines) {
            Matcher device = DEVICE.matcher(line);
            if (device.find()) {
                buses.put(Integer.valueOf(device.group(1)), "%02x".formatted(Integer.parseInt(device.group(2), 16)));
            }
        }
        List<List<Double>> rates = lines.stream()
                .dropWhile(line -> !line.matches("(?i)unidirectional.*GB/s.*"))
                .skip(2)
                .takeWhile(line -> line.matches("\\d+\\s.*"))
                .map(line -> Text.words(line).stream()
                        .skip(1)
                        .map(cell -> cell.equals("N/A") ? 0 : Double.parseDouble(cell))
                        .toList())
                .toList();
        if (rates.isEmpty() || rates.stream().anyMatch(row -> row.size() != rates.size())) {
            throw new UnreadableException("it has no whole matrix of one-way copies");
        }
        // Only a card copies to itself.
        List<Integer> processors = IntStream.range(0, rates.size())
                .filter(i -> rates.get(i).get(i) == 0)
                .boxed()
                .toList();
        return new BandwidthTest(IntStream.range(0, rates.size())
                .filter(i -> !processors.contains(i))
                .mapToObj(i -> new Card(
                        i,
                        buses.get(i),
                        processors.stream()
                                .mapToDouble(p -> rates.get(p).get(i))
                                .max()
                                .orElse(0),
                        processors.stream()
                                .mapToDouble(p -> rates.get(i).get(p))
                                .max()
                                .orElse(0),
                        rates.get(i).get(i)))
                .toList());
    }
}
