package checkrun.checks.network;

import org.jspecify.annotations.Nullable;

/** @param version the RoCE version, v1 or v2 */
public record Gid(
        String device,
        long port,
        long index,
        String gid,
        @Nullable String ipv4,
        @Nullable String version,
        @Nullable String netdev) {}
