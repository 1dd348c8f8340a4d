package checkrun.checks.network;

import checkrun.checks.parser.SysfsListing;
import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@link SysfsListing} taken in /sys/class/infiniband. */
public record SysfsInfiniband(List<RdmaPort> ports, List<Gid> gids) {
    private static final Pattern STATE_FILE = Pattern.compile("ports/(\\d+)/state");
    private static final Pattern GID_FILE = Pattern.compile("ports/(\\d+)/gids/(\\d+)");
    private static final Pattern MAPPED_IPV4 = Pattern.compile("^(?:0000:){5}ffff:([0-9a-f]{4}:[0-9a-f]{4})$");
    private static final Pattern VERSION = Pattern.compile("RoCE (v\\d)");
    private static final Pattern NAMED_STATE = Pattern.compile("^\\d+: *(.+)");
    private static final String NET = "device/net/";

    public static SysfsInfiniband parse(String text) throws UnreadableException {
        List<RdmaPort> ports = new ArrayList<>();
        List<Gid> gids = new ArrayList<>();
        SysfsListing.read(text)
                .forEach((device, files) -> files.forEach((file, value) -> {
                    Matcher state = STATE_FILE.matcher(file);
                    Matcher gid = GID_FILE.matcher(file);
                    if (state.matches()) {
                        ports.add(port(device, state.group(1), value, files));
                    } else if (gid.matches()) {
                        gids.add(gid(device, gid.group(1), gid.group(2), value, files));
                    }
                }));
        gids.sort(Comparator.comparing(Gid::device).thenComparing(Gid::port).thenComparing(Gid::index));
        return new SysfsInfiniband(ports, gids);
    }

    private static RdmaPort port(String device, String port, String state, Map<String, String> files) {
        boolean onlyPort =
                files.keySet().stream().filter(STATE_FILE.asMatchPredicate()).count() == 1;
        Set<String> netdevs = new LinkedHashSet<>();
        files.forEach((file, value) -> {
            if (file.startsWith("ports/" + port + "/gid_attrs/ndevs/")) {
                netdevs.add(value);
            } else if (file.startsWith(NET)) {
                // device/net is per PCI function; dev_port tells the ports of one function apart, from 0.
                String name = file.substring(NET.length());
                String devPort = files.get(file + "/dev_port");
                if (!name.contains("/")
                        && (onlyPort || String.valueOf(Long.parseLong(port) - 1).equals(devPort))) {
                    netdevs.add(name);
                }
            }
        });
        String name = state.replaceFirst("^\\d+: *", "");
        return new RdmaPort(
                device,
                Long.parseLong(port),
                name.equals("ACTIVE"),
                name,
                List.copyOf(netdevs),
                files.get("ports/" + port + "/link_layer"),
                Text.find(NAMED_STATE, files.get("ports/" + port + "/phys_state")),
                Text.decimal(RdmaPort.RATE, files.get("ports/" + port + "/rate")),
                files.getOrDefault("board_id", files.get("hca_type")),
                files.get("fw_ver"));
    }

    private static Gid gid(String device, String port, String index, String value, Map<String, String> files) {
        String attributes = "ports/" + port + "/gid_attrs/";
        return new Gid(
                device,
                Long.parseLong(port),
                Long.parseLong(index),
                value,
                ipv4(value),
                Text.find(VERSION, files.get(attributes + "types/" + index)),
                files.get(attributes + "ndevs/" + index));
    }

    private static @Nullable String ipv4(String gid) {
        String hex = Text.find(MAPPED_IPV4, gid);
        if (hex == null) {
            return null;
        }
        long bits = Long.parseLong(hex.replace(":", ""), 16);
        return (bits >> 24) + "." + ((bits >> 16) & 255) + "." + ((bits >> 8) & 255) + "." + (bits & 255);
    }
}
