package checkrun.checks.ascend;

import checkrun.checks.parser.Parser;
import java.util.Map;

/** The parsers of Ascend's tools, by name. */
public final class AscendParsers {
    public static final Map<String, Parser> ALL = Map.of(
            "npu-smi/info", Parser.of(NpuSmi.class, NpuSmi::parse),
            "npu-smi/details", Parser.of(NpuDetails.class, NpuDetails::parse),
            "hccn_tool", Parser.of(HccnTool.class, HccnTool::parse),
            "hccl_test", Parser.ofBothStreams(Parser.of(HcclTest.class, HcclTest::parse)));

    private AscendParsers() {}
}
