package checkrun.checks.network;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code show_gids}. */
public record ShowGids(List<Gid> gids) {
    // The IPv4 cell is empty on link-local rows; version and interface are empty on InfiniBand.
    private static final Pattern ROW = Pattern.compile("(\\S+)\\s+(\\d+)\\s+(\\d+)\\s+((?:[0-9a-f]{4}:){7}[0-9a-f]{4})"
            + "(?:\\s+(\\d+(?:\\.\\d+){3}))?(?:\\s+(v\\d))?(?:\\s+(\\S+))?");

    public static ShowGids parse(String text) throws UnreadableException {
        List<Gid> gids = Text.lines(text).stream()
                .map(ROW::matcher)
                .filter(Matcher::matches)
                .map(row -> new Gid(
                        row.group(1),
                        Long.parseLong(row.group(2)),
                        Long.parseLong(row.group(3)),
                        row.group(4),
                        row.group(5),
                        row.group(6),
                        row.group(7)))
                .toList();
        if (gids.isEmpty() && !text.contains("n_gids_found=0")) {
            throw new UnreadableException("it lists no GID");
        }
        return new ShowGids(gids);
    }
}
