package checkrun.checks.rocm;

import checkrun.checks.parser.Parser;
import java.util.Map;

/** The parsers of AMD's and Hygon's tools, by name. */
public final class RocmParsers {
    public static final Map<String, Parser> ALL = Map.of(
            "rocm-smi",
            Parser.ofBothStreams(Smi::parse),
            "hy-smi",
            Parser.ofBothStreams(Smi::parse),
            "rocm-bandwidth-test",
            BandwidthTest::parse,
            "sysfs/amdgpu",
            RasCounters::parse);

    private RocmParsers() {}
}
