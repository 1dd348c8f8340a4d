package checkrun.checks.network;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code ibv_devinfo}.
 *
 * @param errors the lines in which it, or the shell, says why a device is not listed
 */
public record IbvDevinfo(List<Port> ports, List<String> errors) {
    private static final Pattern DEVICE = Pattern.compile("^hca_id:\\s*(\\S+)");
    private static final Pattern PORT = Pattern.compile("^port:\\s*(\\d+)");
    private static final Pattern STATE = Pattern.compile("^(PORT_\\w+)");
    private static final Pattern BYTES = Pattern.compile("^(\\d+)");
    private static final Pattern ERROR =
            Pattern.compile("^No IB devices found|^Failed to |^libibverbs: |ibv_devinfo.*(?:not found|error while)");

    /** @param linkLayer what tells RoCE from InfiniBand, since both state the transport InfiniBand */
    public record Port(
            String device,
            long port,
            boolean up,
            String state,
            @Nullable String linkLayer,
            @Nullable Long activeMtu,
            @Nullable Long maxMtu,
            @Nullable String firmware) {}

    public static IbvDevinfo parse(String text) throws UnreadableException {
        List<String> lines = Text.lines(text);
        List<Port> ports = new ArrayList<>();
        for (Text.Section device : Text.sections(lines, DEVICE)) {
            for (Text.Section port : Text.sections(device.lines(), PORT)) {
                String state = Text.find(STATE, port.field("state"));
                if (state == null) {
                    throw new UnreadableException(
                            "a port of " + device.heading().group(1) + " has no state");
                }
                ports.add(new Port(
                        device.heading().group(1),
                        port.index(),
                        state.equals("PORT_ACTIVE"),
                        state,
                        port.field("link_layer"),
                        Text.integer(BYTES, port.field("active_mtu")),
                        Text.integer(BYTES, port.field("max_mtu")),
                        device.field("fw_ver")));
            }
        }
        List<String> errors = lines.stream().filter(ERROR.asPredicate()).toList();
        if (ports.isEmpty() && errors.isEmpty()) {
            throw new UnreadableException("it lists no port");
        }
        return new IbvDevinfo(ports, errors);
    }
}
