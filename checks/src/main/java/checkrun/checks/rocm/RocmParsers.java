package checkrun.checks.rocm;

import checkrun.checks.parser.Parser;
import java.util.Map;

/** The parsers of AMD's and Hygon's tools, by name. */
public final class RocmParsers {
    public static final Map<String, Parser> ALL = Map.of(
            "rocm-smi",
            Parser.ofBothStreams(Parser.of(Smi.class, Smi::parse)),
            "hy-smi",
            Parser.ofBothStreams(Parser.of(Smi.class, Smi::parse)),
            "rocm-bandwidth-test",
            Parser.of(BandwidthTest.class, BandwidthTest::parse),
            "sysfs/amdgpu",
            Parser.of(RasCounters.class, RasCounters::parse));

    private RocmParsers() {}
}
