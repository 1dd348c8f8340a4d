package checkrun.checks.nvidia;

import checkrun.checks.parser.Parser;
import java.util.Map;

/** The parsers of NVIDIA's tools, by name. */
public final class NvidiaParsers {
    public static final Map<String, Parser> ALL = Map.of(
            "nvidia-smi/query", SmiError.or(SmiQuery::parse),
            "nvidia-smi/nvlink", SmiError.or(Nvlinks::parse),
            "nvidia-smi/nvlink-errors", SmiError.or(NvlinkErrors::parse),
            "nvidia-smi/topo", SmiError.or(SmiTopology::parse),
            "nvidia/xid", XidLog::parse,
            "nvbandwidth", Nvbandwidth::parse,
            "dcgmi/diag", DcgmDiag::parse);

    private NvidiaParsers() {}
}
