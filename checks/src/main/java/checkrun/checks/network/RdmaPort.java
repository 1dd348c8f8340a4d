package checkrun.checks.network;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param netdevs the network interfaces that this port carries */
public record RdmaPort(
        String device,
        long port,
        boolean up,
        String state,
        List<String> netdevs,
        @Nullable String linkLayer) {}
