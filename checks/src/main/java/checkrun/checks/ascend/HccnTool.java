package checkrun.checks.ascend;

import checkrun.checks.parser.UnreadableException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code hccn_tool -g} with {@code -link}, {@code -net_health}, {@code -ip} or {@code -link_stat}, for one port or several. */
public record HccnTool(List<Port> ports) {
    private static final Pattern CHANGE = Pattern.compile("\\d\\s+LINK (UP|DOWN)$");

    /** @param changes the link's history as printed, newest first; it is not the state */
    public record Port(
            @Nullable Long index,
            @Nullable String link,
            @Nullable String netHealth,
            @Nullable String address,
            @Nullable Long linkUpCount,
            @Nullable List<String> changes,
            String said) {}

    public static HccnTool parse(String text) throws UnreadableException {
        List<Port> ports = Answer.all(text).stream().map(HccnTool::port).toList();
        Port first = ports.get(0);
        if (Stream.of(first.index(), first.link(), first.netHealth(), first.address(), first.linkUpCount())
                .allMatch(Objects::isNull)) {
            throw new UnreadableException("it states nothing of a port");
        }
        return new HccnTool(ports);
    }

    private static Port port(Answer answer) {
        List<String> changes = answer.lines().stream()
                .map(CHANGE::matcher)
                .filter(Matcher::find)
                .map(found -> found.group(1))
                .toList();
        return new Port(
                answer.index(),
                answer.value("link status"),
                answer.value("net health status"),
                answer.value("ipaddr"),
                answer.total("link up count"),
                changes.isEmpty() ? null : changes,
                answer.said());
    }
}
