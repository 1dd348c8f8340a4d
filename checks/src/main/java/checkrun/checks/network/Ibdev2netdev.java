package checkrun.checks.network;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code ibdev2netdev}. */
public record Ibdev2netdev(List<RdmaPort> ports) {
    private static final Pattern LINE =
            Pattern.compile("(\\S+)\\s+port\\s+(\\d+)\\s+==>\\s*([^\\s(]*)\\s*\\((\\w+)\\)");

    public static Ibdev2netdev parse(String text) throws UnreadableException {
        List<RdmaPort> ports = new ArrayList<>();
        for (String line : Text.lines(text)) {
            Matcher row = LINE.matcher(line);
            if (row.matches()) {
                String state = row.group(4);
                boolean up = state.equalsIgnoreCase("Up") || state.equalsIgnoreCase("ACTIVE");
                ports.add(new RdmaPort(
                        row.group(1),
                        Long.parseLong(row.group(2)),
                        up,
                        state,
                        Text.words(row.group(3)),
                        null,
                        null,
                        null,
                        null,
                        null));
            } else if (line.contains(" port") || (!ports.isEmpty() && !text.endsWith("\n"))) {
                throw new UnreadableException("a line is incomplete: " + line);
            }
        }
        if (ports.isEmpty()) {
            throw new UnreadableException("it lists no port");
        }
        return new Ibdev2netdev(ports);
    }
}
