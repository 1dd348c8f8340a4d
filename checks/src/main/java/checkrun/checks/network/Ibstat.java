package checkrun.checks.network;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code ibstat}.
 *
 * @param panic why it stopped before the last device
 */
public record Ibstat(List<RdmaPort> ports, @Nullable String panic) {
    private static final Pattern DEVICE = Pattern.compile("^CA '([^']+)'");
    private static final Pattern PORT = Pattern.compile("^Port (\\d+):");
    private static final Pattern PANIC = Pattern.compile("ibpanic: (?:\\[\\d+] )?(.*)");

    public static Ibstat parse(String text) throws UnreadableException {
        List<RdmaPort> ports = new ArrayList<>();
        for (Text.Section device : Text.sections(Text.lines(text), DEVICE)) {
            List<Text.Section> own = Text.sections(device.lines(), PORT);
            if (own.isEmpty()) {
                throw new UnreadableException(device.headingLine() + " has no port");
            }
            for (Text.Section port : own) {
                ports.add(port(device, port));
            }
        }
        String panic = Text.find(PANIC, text);
        if (ports.isEmpty() && panic == null) {
            throw new UnreadableException("it lists no port");
        }
        return new Ibstat(ports, panic);
    }

    private static RdmaPort port(Text.Section device, Text.Section port) throws UnreadableException {
        String state = port.field("State");
        if (state == null) {
            throw new UnreadableException("a port of " + device.headingLine() + " has no state");
        }
        return new RdmaPort(
                device.heading().group(1),
                port.index(),
                state.equals("Active"),
                state,
                List.of(),
                port.field("Link layer"),
                port.field("Physical state"),
                Text.decimal(RdmaPort.RATE, port.field("Rate")),
                device.field("CA type"),
                device.field("Firmware version"));
    }
}
