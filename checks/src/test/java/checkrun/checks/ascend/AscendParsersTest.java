package checkrun.checks.ascend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import checkrun.checks.Corpus;
import checkrun.checks.parser.UnreadableException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The captures, and synthetic texts for layouts that they lack. */
class AscendParsersTest {
    private static final String TWO_CHIPS = """
            | NPU Name    | Health       | Power(W) Temp(C) Hugepages-Usage(page) |
            | Chip Phy-ID | Bus-Id       | AICore(%) Memory-Usage(MB) HBM-Usage(MB) |
            | 4 Ascend910 | OK           | 150.5 40 0 / 0 |
            | 0 8         | 0000:1D:00.0 | 0 0 / 0 3000 / 65536 |
            | 4 Ascend910 | Alarm        | - NA 0 / 0 |
            | 1 9         | 0000:1F:00.0 | 0 0 / 0 50000/ 65536 |
            | NPU Chip | Process id | Process name | Process memory(MB) |
            """;

    @TestFactory
    Stream<DynamicTest> eachCaptureGivesItsFacts() throws IOException {
        return Corpus.tests(Set.of("npu-smi", "hccn_tool", "hccl_test"), AscendParsersTest::terms);
    }

    private static Map<String, Object> terms(String file, String text) throws UnreadableException {
        if (file.startsWith("npu-smi")) {
            JsonNode facts = Corpus.facts("npu-smi/info", text);
            JsonNode chips = facts.get("gpus");
            return Map.of(
                    "version",
                    facts.get("version"),
                    "npuIds",
                    chips.findValues("npu"),
                    "name",
                    chips.findValues("model"),
                    "health",
                    chips.findValues("health"),
                    "powerW",
                    chips.findValues("power_w"),
                    "tempC",
                    chips.findValues("temperature_c"));
        }
        if (file.startsWith("hccn_tool")) {
            JsonNode port = Corpus.facts("hccn_tool", text).at("/ports/0");
            List<String> times = text.lines()
                    .filter(line -> line.contains("LINK"))
                    .map(line -> line.replaceAll(".*(\\d\\d:\\d\\d:\\d\\d).*", "$1"))
                    .toList();
            return Map.of(
                    "link",
                    port.path("link"),
                    "netHealth",
                    port.path("net_health"),
                    "linkUpCount",
                    port.path("link_up_count"),
                    "records",
                    port.path("changes"),
                    "newestFirst",
                    times.equals(
                            times.stream().sorted(Comparator.reverseOrder()).toList()));
        }
        JsonNode facts = Corpus.facts("hccl_test", text);
        JsonNode rows = facts.get("rows");
        JsonNode last = rows.path(rows.size() - 1);
        return Map.of(
                "rows",
                rows.size(),
                "allCheckResults",
                rows.findValues("check"),
                "lastSize",
                last.path("size"),
                "lastAlgBandwidth",
                last.path("algbw"),
                "retcode",
                facts.path("retcode"),
                "errorLines",
                facts.get("errors")
                        .valueStream()
                        .filter(line -> line.asText().contains("retcode"))
                        .count());
    }

    @Test
    void chipsOfOneCardGoByTheirDeviceNumbers() throws UnreadableException {
        NpuSmi table = NpuSmi.parse(TWO_CHIPS + "| 4 1 | 77 | my job | 47000 |\n+===+\n");
        assertThat(table.gpus().get(1))
                .isEqualTo(new NpuSmi.Chip(9, 4, 1, "Ascend910", "Alarm", "0000:1f:00.0", null, null, 50000L, 65536L));
        assertThat(table.processes()).containsExactly(new NpuSmi.Job(9, 77, "my job", 47000L));
        assertThat(table.complete()).isTrue();
    }

    @Test
    void aCutOrStrangeListOfProcessesIsNotAnEmptyOne() throws UnreadableException {
        assertThat(NpuSmi.parse(TWO_CHIPS + "+===+\n").complete()).isFalse();
        assertThatThrownBy(() -> NpuSmi.parse(TWO_CHIPS + "| Query failed |\n+===+\n"))
                .isInstanceOf(UnreadableException.class);
    }

    @Test
    void columnsGoByTheirHeadings() throws UnreadableException {
        NpuSmi table = NpuSmi.parse("""
                | NPU ID | Name | Health | Temp(C) Power(W) |
                |        |      | Bus-Id | NPU Util(%) HBM-Usage(MB) |
                | 2      | 950  | OK     | 55 300.5 |
                |        |      | NA     | 0 10 / 20 |
                """);
        assertThat(table.gpus()).containsExactly(new NpuSmi.Chip(2, 2, 0, "950", "OK", null, 300.5, 55.0, 10L, 20L));
        assertThat(HcclTest.parse("""
                data_size(Bytes): | aveg_time(us): | alg_bandwidth(GB/s): | bus_bandwidth(GB/s): | check_result:
                8000 | 2.0 | 4.0 | 7.0 | NULL
                """).rows()).containsExactly(new HcclTest.Row(8000, 2.0, 4.0, null));
    }
}
