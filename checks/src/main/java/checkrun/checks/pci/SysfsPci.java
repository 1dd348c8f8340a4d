package checkrun.checks.pci;

import checkrun.checks.parser.SysfsListing;
import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A {@link SysfsListing} taken in /sys/bus/pci/devices. */
public final class SysfsPci {
    private static final Pattern HEX = Pattern.compile("^0x([0-9a-f]{4})");
    private static final Pattern INTEGER = Pattern.compile("^(\\d+)$");

    private SysfsPci() {}

    public static PciDevices parse(String text) throws UnreadableException {
        List<PciDevices.Device> devices = new ArrayList<>();
        SysfsListing.read(text).forEach((address, files) -> {
            String code = Text.find(HEX, files.get("class"));
            Long width = Text.integer(INTEGER, files.get("current_link_width"));
            devices.add(new PciDevices.Device(
                    address,
                    null,
                    code,
                    Text.find(HEX, files.get("vendor")),
                    Text.find(HEX, files.get("device")),
                    null,
                    code != null && code.startsWith("03"),
                    files.containsKey("physfn/vendor"),
                    // The width field has six bits, and a card that is gone reads as all ones.
                    width != null && width >= 63,
                    Text.decimal(PciDevices.SPEED, files.get("current_link_speed")),
                    Text.decimal(PciDevices.SPEED, files.get("max_link_speed")),
                    width,
                    Text.integer(INTEGER, files.get("max_link_width")),
                    List.of(),
                    Text.words(files.getOrDefault("upstream", ""))));
        });
        return new PciDevices(devices, false);
    }
}
