package checkrun.checks.musa;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** {@code mthreads-gmi mtlink -s}. The layout is inferred from {@code mtlink -e}. */
public record MtlinkStatus(List<Gpu> gpus, long linksUp, long linksDown) {
    private static final Pattern UP = Pattern.compile("\\bLINK UP\\b");
    private static final Pattern DOWN = Pattern.compile("\\bLINK DOWN\\b");
    private static final Pattern TOKEN = Pattern.compile("\\bLINK (?:UP|DOWN)\\b");
    private static final Pattern IMPAIRED =
            Pattern.compile("(?i)(?<!not )\\b(?:down\\b|downgrad|degrad)\\w*+(?!\\s*[:=]\\s*(?:no|none|false|0)\\b)");

    /** @param linksDown links in any state but up */
    public record Gpu(long index, List<Link> links, long linksUp, long linksDown) {}

    /** @param state up, down or other */
    public record Link(long index, String state, String text) {}

    public static MtlinkStatus parse(String text) throws UnreadableException {
        List<Gpu> gpus = new ArrayList<>();
        long tokens = 0;
        long downTokens = 0;
        for (Map.Entry<Long, Map<Long, List<String>>> card :
                MtlinkListing.read(text).entrySet()) {
            List<Link> links = new ArrayList<>();
            for (Map.Entry<Long, List<String>> link : card.getValue().entrySet()) {
                if (link.getValue().stream().anyMatch(line -> Text.count(TOKEN, line) > 1)) {
                    throw new UnreadableException("a line holds several links");
                }
                String said = String.join(", ", link.getValue());
                tokens += Text.count(TOKEN, said);
                downTokens += Text.count(DOWN, said);
                links.add(new Link(link.getKey(), state(said), said));
            }
            long up = links.stream().filter(link -> link.state().equals("up")).count();
            gpus.add(new Gpu(card.getKey(), links, up, links.size() - up));
        }
        if ((tokens == 0 && TOKEN.matcher(text).find()) || downTokens != Text.count(DOWN, text)) {
            throw new UnreadableException("link states stand outside the 'Link N:' lines");
        }
        return new MtlinkStatus(
                gpus,
                gpus.stream().mapToLong(Gpu::linksUp).sum(),
                gpus.stream().mapToLong(Gpu::linksDown).sum());
    }

    private static String state(String said) {
        if (DOWN.matcher(said).find()) {
            return "down";
        }
        return UP.matcher(said).find() && !IMPAIRED.matcher(said).find() ? "up" : "other";
    }
}
