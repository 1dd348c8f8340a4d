package checkrun.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import checkrun.checks.parser.UnreadableException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Forms that neither the simulated nodes nor the corpus show. All texts here are synthetic. */
class RocmParsersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            rocm-smi | GPU  Temp (DieEdge)  AvgPwr  SCLK  VRAM%\\n0  50.0c  N/A  800Mhz  3% | /gpus/0 | {"index":0,"temperatures":{"edge":50.0},"sclk_mhz":800,"vram_pct":3.0,"links":{},"access":{}}
            rocm-smi | GPU  Temp  AvgPwr  VRAM%\\n0  50.0c  3% | /gpus/0 | {"index":0,"temperatures":{},"links":{},"access":{}}
            rocm-smi | WARNING: no driver for the fan\\n{"card1": {"GPU use (%)": 7}} | /gpus/0/use_pct | 7.0
            rocm-smi | {"card0": {"GPU use (%)": "N/A", "VRAM Total Used Memory (B)": "10 | /gpus/0 | {"index":0,"temperatures":{},"links":{},"access":{}}
            rocm-smi | {"card0": {"Device ID": "0x74a1", "Card series": "0x1002"}} | /gpus/0/model | "0x74a1"
            rocm-smi | GPU[0] : sclk clock level: S: (95Mhz) | /gpus/0/sclk_mhz | 95
            rocm-smi | = Link Type between two GPUs =\\n GPU0 GPU1\\nGPU0 0 XGMI\\nGPU1 XGMI 0 | /gpus/1/links | {"0":"XGMI"}
            rocm-smi | WARNING: No AMD GPUs specified | /error | "WARNING: No AMD GPUs specified"
            hy-smi | DCU[2] : PCI Bus: 0000:9F:00.0 --> OAM ID: 1 | /gpus/0/address | "0000:9f:00.0"
            hy-smi | HCU Mode New VRAM% Temp\\n0 Normal x 2.5% 51.0C | /gpus/0/vram_pct | 2.5
            sysfs/amdgpu | d/ras/aca_umc:ue: 1\\nd/ras/aca_umc:de: 2\\nd/pcie_replay_count:3\\nend | /cards/0/counts | {"pcie replays":3,"umc de":2,"umc ue":1}
            rocm-bandwidth-test | Device: 2, X, GPU-1, 5:0.0\\nUnidirectional copy peak bandwidth GB/s\\nD/D 0 1 2\\n0 N/A N/A 9\\n1 N/A N/A 20\\n2 N/A 21 900 | /gpus | [{"device":2,"bus":"05","to_card":20.0,"from_card":21.0,"inside":900.0}]
            """)
    void readsItsFacts(String parser, String text, String fact, String expected) throws UnreadableException {
        assertThat(Corpus.facts(parser, text.replace("\\n", "\n")).at(fact)).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hy-smi | HCU Temp AvgPwr
            sysfs/amdgpu | d/ras/umc_err_count:ue: 0
            rocm-bandwidth-test | Unidirectional copy peak bandwidth GB/s\\nD/D 0 1\\n0 N/A 9
            """)
    void refusesWhatIsIncomplete(String parser, String text) {
        assertThatThrownBy(() -> Corpus.facts(parser, text.replace("\\n", "\n")))
                .isInstanceOf(UnreadableException.class);
    }
}
