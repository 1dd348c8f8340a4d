package checkrun.checks.network;

import checkrun.checks.parser.Parser;
import java.util.Map;

/** The parsers of interfaces and RDMA devices, by name. */
public final class NetworkParsers {
    public static final Map<String, Parser> ALL = Map.ofEntries(
            Map.entry("sysfs/infiniband", Parser.of(SysfsInfiniband.class, SysfsInfiniband::parse)),
            Map.entry("ibdev2netdev", Parser.of(Ibdev2netdev.class, Ibdev2netdev::parse)),
            Map.entry("ibstat", Parser.ofBothStreams(Parser.of(Ibstat.class, Ibstat::parse))),
            Map.entry("ibv_devinfo", Parser.ofBothStreams(Parser.of(IbvDevinfo.class, IbvDevinfo::parse))),
            Map.entry("perftest", Parser.of(Perftest.class, Perftest::parse)),
            Map.entry("show_gids", Parser.of(ShowGids.class, ShowGids::parse)),
            Map.entry("bonding", Parser.of(Bond.class, Bond::parse)),
            Map.entry("ip/addr", Parser.of(IpAddr.class, IpAddr::parse)));

    private NetworkParsers() {}
}
