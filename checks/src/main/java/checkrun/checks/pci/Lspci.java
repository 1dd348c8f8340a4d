package checkrun.checks.pci;

import static java.util.Objects.requireNonNull;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.List;
import java.util.regex.Pattern;

/** {@code lspci -vvv}, with or without {@code -D} and {@code -nn}. */
public final class Lspci {
    private static final Pattern HEADING =
            Pattern.compile("^((?:[0-9a-f]{4,8}:)?[0-9a-f]{2}:[0-9a-f]{2}\\.[0-7]) ([^:]+): (.*)$");
    private static final Pattern CLASS_CODE = Pattern.compile("(?:^|\\[|Class )([0-9a-f]{4})]?$");
    private static final Pattern VENDOR = Pattern.compile("\\b([0-9a-f]{4}):[0-9a-f]{4}\\b");
    private static final Pattern DEVICE = Pattern.compile("(?:\\b[0-9a-f]{4}:|Device )([0-9a-f]{4})\\b(?!:)");
    private static final Pattern DISPLAY = Pattern.compile("(VGA compatible|XGA compatible|3D|Display) controller");
    private static final Pattern WIDTH = Pattern.compile("Width x(\\d+)");
    private static final Pattern MARK = Pattern.compile("\\((\\w+)\\)");

    private Lspci() {}

    public static PciDevices parse(String text) throws UnreadableException {
        List<PciDevices.Device> devices = Text.sections(Text.lines(text), HEADING).stream()
                .map(Lspci::device)
                .toList();
        if (devices.isEmpty()) {
            throw new UnreadableException("it lists no PCI function");
        }
        return new PciDevices(devices, text.contains("<access denied>"));
    }

    private static PciDevices.Device device(Text.Section section) {
        String kind = section.heading().group(2);
        String name = section.heading().group(3);
        String code = Text.find(CLASS_CODE, kind);
        String status = section.field("LnkSta");
        String capability = section.field("LnkCap");
        return new PciDevices.Device(
                requireNonNull(Text.pciAddress(section.heading().group(1))),
                kind.replaceFirst(" \\[[0-9a-f]{4}]$", ""),
                code,
                Text.find(VENDOR, name),
                Text.find(DEVICE, name),
                section.field("Kernel driver in use"),
                code == null ? DISPLAY.matcher(kind).lookingAt() : code.startsWith("03"),
                name.contains("Virtual Function"),
                name.contains("(rev ff)"),
                Text.decimal(PciDevices.SPEED, status),
                Text.decimal(PciDevices.SPEED, capability),
                Text.integer(WIDTH, status),
                Text.integer(WIDTH, capability),
                MARK.matcher(status == null ? "" : status)
                        .results()
                        .map(mark -> mark.group(1))
                        .toList(),
                List.of());
    }
}
