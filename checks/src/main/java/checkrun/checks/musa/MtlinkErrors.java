package checkrun.checks.musa;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code mthreads-gmi mtlink -e}. The counters are cumulative. */
public record MtlinkErrors(List<Gpu> gpus) {
    private static final Pattern REPLAY = Pattern.compile("(\\d+) replay");
    private static final Pattern RECOVERY = Pattern.compile("(\\d+) recovery");
    private static final Pattern FRAMING = Pattern.compile("(\\d+) framing");
    private static final Pattern FEC = Pattern.compile("(\\d+) fec");

    public record Gpu(long index, List<Link> links) {}

    public record Link(
            long index,
            @Nullable Long replay,
            @Nullable Long recovery,
            @Nullable Long framing,
            @Nullable Long fec) {}

    public static MtlinkErrors parse(String text) throws UnreadableException {
        if (!text.contains(" errors")) {
            throw new UnreadableException("it has no error counters");
        }
        List<Gpu> gpus = new ArrayList<>();
        MtlinkListing.read(text)
                .forEach((card, links) -> gpus.add(new Gpu(
                        card,
                        links.entrySet().stream()
                                .map(link -> link(link.getKey(), String.join("\n", link.getValue())))
                                .toList())));
        return new MtlinkErrors(gpus);
    }

    private static Link link(long index, String counters) {
        return new Link(
                index,
                Text.integer(REPLAY, counters),
                Text.integer(RECOVERY, counters),
                Text.integer(FRAMING, counters),
                Text.integer(FEC, counters));
    }
}
