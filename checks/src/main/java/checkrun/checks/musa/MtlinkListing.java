package checkrun.checks.musa;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The layout of {@code mthreads-gmi mtlink}: a heading per card, then one or more lines per link. */
final class MtlinkListing {
    private static final Pattern CARD = Pattern.compile("^GPU\\s*(\\d+)\\s*:");
    private static final Pattern LINK = Pattern.compile("^Link\\s*(\\d+)\\s*:(.*)$");

    private MtlinkListing() {}

    /** The text after "Link N:", by card and link. */
    static Map<Long, Map<Long, List<String>>> read(String text) throws UnreadableException {
        Map<Long, Map<Long, List<String>>> cards = new TreeMap<>();
        for (Text.Section card : Text.sections(Text.lines(text), CARD)) {
            Map<Long, List<String>> links = new TreeMap<>();
            if (cards.put(card.index(), links) != null) {
                throw new UnreadableException("GPU " + card.index() + " has several headings");
            }
            for (Text.Section link : Text.sections(card.lines(), LINK)) {
                links.computeIfAbsent(link.index(), index -> new ArrayList<>())
                        .add(link.heading().group(2).strip());
            }
        }
        if (cards.values().stream().allMatch(Map::isEmpty)) {
            throw new UnreadableException("it has no 'Link N:' lines under 'GPU N :' headings");
        }
        return cards;
    }
}
