package checkrun.checks.pci;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The facts of {@link Lspci} and {@link SysfsPci}. */
public record PciDevices(List<Device> devices, boolean accessDenied) {
    static final Pattern SPEED = Pattern.compile("(\\d+(?:\\.\\d+)?) ?GT/s");

    /**
     * @param display whether the class is 03xx, which a card's audio function is not
     * @param lost whether its configuration reads as all ones, as after it fell off the bus
     * @param speed in GT/s
     * @param marks what lspci adds to speed and width; which words appear depends on its version
     * @param upstream the bridges above it, nearest first, where the listing states them
     */
    public record Device(
            String address,
            @Nullable String kind,
            @Nullable String classCode,
            @Nullable String vendorId,
            @Nullable String deviceId,
            @Nullable String driver,
            boolean display,
            boolean virtual,
            boolean lost,
            @Nullable Double speed,
            @Nullable Double maxSpeed,
            @Nullable Long width,
            @Nullable Long maxWidth,
            List<String> marks,
            List<String> upstream) {}
}
