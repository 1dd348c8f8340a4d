package checkrun.checks.nvidia;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** {@code nvidia-smi nvlink -e}. The counters are cumulative, and their names depend on the link's generation. */
public record NvlinkErrors(List<Gpu> gpus) {
    private static final Pattern COUNTER = Pattern.compile("^Link (\\d+): *([^:]+): *(\\d{1,18})$");

    /** @param counters by name, such as {@code crc_errors}, and then by link */
    public record Gpu(long index, Map<String, Map<String, Long>> counters) {}

    public static NvlinkErrors parse(String text) throws UnreadableException {
        List<Gpu> gpus = new ArrayList<>();
        for (Text.Section card : Text.sections(Text.lines(text), Nvlinks.HEADING)) {
            Map<String, Map<String, Long>> counters = new LinkedHashMap<>();
            for (Text.Section line : Text.sections(card.lines(), COUNTER)) {
                counters.computeIfAbsent(SmiFields.key(line.heading().group(2)), name -> new LinkedHashMap<>())
                        .put(
                                line.heading().group(1),
                                Long.valueOf(line.heading().group(3)));
            }
            gpus.add(new Gpu(card.index(), counters));
        }
        if (gpus.isEmpty()) {
            throw new UnreadableException("it has no GPU heading");
        }
        return new NvlinkErrors(gpus);
    }
}
