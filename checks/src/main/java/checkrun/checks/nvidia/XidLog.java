package checkrun.checks.nvidia;

import static java.util.Objects.requireNonNullElse;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Xid and SXid lines of a kernel log. One fault writes many, so they are grouped by device and code. */
public record XidLog(List<Event> events) {
    private static final Pattern LINE = Pattern.compile("\\b(S?Xid) \\((?:PCI:)?([0-9A-Fa-f:.]+)\\): *(\\d+),(.*)");
    private static final Pattern FATAL = Pattern.compile("(?i)(?<![\\w=-])(non-?)?fatal\\b");
    private static final Pattern ACTION = Pattern.compile(" to 0x\\p{XDigit}+ \\(([^)]+)\\)");
    private static final Pattern STAMP = Pattern.compile("^(?:<\\d+>)?\\[ *(\\d+\\.\\d+)]");
    // A log may be clean. The last form heads the excerpt that the kernel/log check prints.
    private static final Pattern LOG =
            Pattern.compile("(?m)NVRM|kernel:|^\\[.*\\d]|\\p{XDigit}{2}:\\p{XDigit}{2}\\.\\d|^checkrun-");

    /**
     * @param address a card's has no function number in the log, and gets 0
     * @param fatal where the line says so
     * @param action the recovery action that the line names
     * @param at in seconds of uptime
     * @param text the last of the gravest lines, from which the three above come
     */
    public record Event(
            String kind,
            String address,
            long code,
            long lines,
            @Nullable Boolean fatal,
            @Nullable String action,
            @Nullable Double at,
            String text) {
        private int gravity() {
            if (fatal == null) {
                return 0;
            }
            return fatal ? 2 : 1;
        }

        private Event join(Event later) {
            Event shown = later.gravity() >= gravity() ? later : this;
            return new Event(kind, address, code, lines + later.lines, shown.fatal, shown.action, shown.at, shown.text);
        }
    }

    public static XidLog parse(String text) throws UnreadableException {
        Map<String, Event> events = new LinkedHashMap<>();
        for (String line : Text.lines(text)) {
            Matcher xid = LINE.matcher(line);
            if (xid.find()) {
                String device = xid.group(2);
                Matcher fatal = FATAL.matcher(xid.group(4));
                Event event = new Event(
                        xid.group(1),
                        requireNonNullElse(Text.pciAddress(device.contains(".") ? device : device + ".0"), device),
                        Long.parseLong(xid.group(3)),
                        1,
                        fatal.find() ? Boolean.valueOf(fatal.group(1) == null) : null,
                        Text.find(ACTION, xid.group(4)),
                        Text.decimal(STAMP, line),
                        line);
                events.merge(event.kind() + event.address() + " " + event.code(), event, Event::join);
            }
        }
        if (events.isEmpty() && !LOG.matcher(text).find()) {
            throw new UnreadableException("it has no line of a kernel log");
        }
        return new XidLog(List.copyOf(events.values()));
    }
}
