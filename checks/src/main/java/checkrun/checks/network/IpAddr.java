package checkrun.checks.network;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code ip addr show}, from iproute2 or BusyBox. */
public record IpAddr(List<Interface> interfaces) {
    private static final Pattern HEADING = Pattern.compile("^\\d+:\\s+([^\\s@]+?)(?:@(\\S+))?:\\s+<([^>]*)>");
    private static final Pattern INET = Pattern.compile("^inet (\\d+(?:\\.\\d+){3})(?: peer [\\d.]+)?/(\\d+)\\s");
    private static final Pattern MASTER = Pattern.compile(" master (\\S+)");
    private static final Pattern MTU = Pattern.compile(" mtu (\\d+)");

    /**
     * @param up whether it is switched on and has a carrier
     * @param parent the interface under a VLAN
     * @param master the bond or bridge of which it is a member
     */
    public record Interface(
            String name,
            boolean up,
            @Nullable String parent,
            @Nullable String master,
            @Nullable Long mtu,
            List<Address> addresses) {}

    public record Address(String address, long prefix) {}

    public static IpAddr parse(String text) throws UnreadableException {
        List<Interface> interfaces = new ArrayList<>();
        for (Text.Section section : Text.sections(Text.lines(text), HEADING)) {
            List<String> flags = List.of(section.heading().group(3).split(",", -1));
            interfaces.add(new Interface(
                    section.heading().group(1),
                    flags.contains("UP") && !flags.contains("NO-CARRIER"),
                    section.heading().group(2),
                    Text.find(MASTER, section.headingLine()),
                    Text.integer(MTU, section.headingLine()),
                    Text.sections(section.lines(), INET).stream()
                            .map(inet -> new Address(
                                    inet.heading().group(1),
                                    Long.parseLong(inet.heading().group(2))))
                            .toList()));
        }
        if (interfaces.isEmpty()) {
            throw new UnreadableException("it lists no interface");
        }
        return new IpAddr(interfaces);
    }
}
