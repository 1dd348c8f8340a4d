package checkrun.checks.ascend;

import checkrun.checks.parser.Parser;
import java.util.Map;

/** The parsers of Ascend's tools, by name. */
public final class AscendParsers {
    public static final Map<String, Parser> ALL = Map.of(
            "npu-smi/info", NpuSmi::parse,
            "npu-smi/details", NpuDetails::parse,
            "hccn_tool", HccnTool::parse,
            "hccl_test", Parser.ofBothStreams(HcclTest::parse));

    private AscendParsers() {}
}
