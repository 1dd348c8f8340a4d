package checkrun.checks.nvidia;

import checkrun.checks.parser.Parser;
import java.util.Map;

/** The parsers of NVIDIA's tools, by name. */
public final class NvidiaParsers {
    public static final Map<String, Parser> ALL = Map.of(
            "nvidia-smi/query", SmiError.or(Parser.of(SmiQuery.class, SmiQuery::parse)),
            "nvidia-smi/nvlink", SmiError.or(Parser.of(Nvlinks.class, Nvlinks::parse)),
            "nvidia-smi/nvlink-errors", SmiError.or(Parser.of(NvlinkErrors.class, NvlinkErrors::parse)),
            "nvidia-smi/topo", SmiError.or(Parser.of(SmiTopology.class, SmiTopology::parse)),
            "nvidia/xid", Parser.of(XidLog.class, XidLog::parse),
            "nvbandwidth", Parser.of(Nvbandwidth.class, Nvbandwidth::parse),
            "dcgmi/diag", Parser.of(DcgmDiag.class, DcgmDiag::parse));

    private NvidiaParsers() {}
}
