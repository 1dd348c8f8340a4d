package checkrun.checks.nvidia;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** {@code nvidia-smi nvlink -s}. */
public record Nvlinks(List<Gpu> gpus) {
    static final Pattern HEADING = Pattern.compile("^GPU (\\d+):");

    private static final Pattern LINK = Pattern.compile("^Link (\\d+): *(.*)");
    private static final Pattern RATE = Pattern.compile("^(\\d+(?:\\.\\d+)?) *GB/s");

    /**
     * @param gbps the rate of each active link
     * @param inactive the links that state no rate
     * @param allInactive whether one sentence stands in place of the links
     */
    public record Gpu(long index, List<Double> gbps, List<Long> inactive, boolean allInactive) {}

    public static Nvlinks parse(String text) throws UnreadableException {
        List<Gpu> gpus = new ArrayList<>();
        for (Text.Section card : Text.sections(Text.lines(text), HEADING)) {
            List<Double> rates = new ArrayList<>();
            List<Long> inactive = new ArrayList<>();
            for (Text.Section link : Text.sections(card.lines(), LINK)) {
                String state = link.heading().group(2);
                Double rate = Text.decimal(RATE, state);
                if (rate != null && rate > 0) {
                    rates.add(rate);
                } else if (rate != null || saysInactive(state)) {
                    inactive.add(link.index());
                } else {
                    throw new UnreadableException(
                            "link " + link.index() + " of GPU " + card.index() + " is '" + state + "'");
                }
            }
            boolean sentence = rates.isEmpty()
                    && inactive.isEmpty()
                    && card.lines().stream().anyMatch(Nvlinks::saysInactive);
            gpus.add(new Gpu(card.index(), rates, inactive, sentence));
        }
        if (gpus.isEmpty()) {
            throw new UnreadableException("it has no GPU heading");
        }
        return new Nvlinks(gpus);
    }

    private static boolean saysInactive(String text) {
        return text.toLowerCase(Locale.ROOT).contains("inactive");
    }
}
