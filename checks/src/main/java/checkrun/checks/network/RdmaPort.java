package checkrun.checks.network;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * @param netdevs the network interfaces that this port carries
 * @param rate in Gb/s; a port that is down states one too
 * @param model the board, or else the chip
 */
public record RdmaPort(
        String device,
        long port,
        boolean up,
        String state,
        List<String> netdevs,
        @Nullable String linkLayer,
        @Nullable String physicalState,
        @Nullable Double rate,
        @Nullable String model,
        @Nullable String firmware) {
    static final Pattern RATE = Pattern.compile("^(\\d+(?:\\.\\d+)?)");
}
