package checkrun.checks.network;

import checkrun.checks.parser.Parser;
import java.util.Map;

/** The parsers of interfaces and RDMA devices, by name. */
public final class NetworkParsers {
    public static final Map<String, Parser> ALL = Map.ofEntries(
            Map.entry("sysfs/infiniband", SysfsInfiniband::parse),
            Map.entry("ibdev2netdev", Ibdev2netdev::parse),
            Map.entry("ibstat", Parser.ofBothStreams(Ibstat::parse)),
            Map.entry("ibv_devinfo", Parser.ofBothStreams(IbvDevinfo::parse)),
            Map.entry("perftest", Perftest::parse),
            Map.entry("show_gids", ShowGids::parse),
            Map.entry("bonding", Bond::parse),
            Map.entry("ip/addr", IpAddr::parse));

    private NetworkParsers() {}
}
