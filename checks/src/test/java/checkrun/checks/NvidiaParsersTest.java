package checkrun.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import checkrun.checks.parser.UnreadableException;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Forms that neither the simulated nodes nor the corpus show. All texts here are synthetic. */
class NvidiaParsersTest {
    private static String facts(String parser, String text) throws UnreadableException {
        return Parsers.create(parser, Map.of())
                .facts(text.replace("\\n", "\n"), "")
                .toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            nvidia-smi/query; KMD Version : 620.1\\nGPU 0000:01:00.0\\n  Product Name : Z; driver=620.1
            nvidia-smi/query; GPU 0000:01:00.0\\n ECC Errors\\n  Volatile\\n   Double Bit\\n    L2 Cache : 3\\n    Total : 3; uncorrected=3
            nvidia-smi/query; GPU 0000:01:00.0\\n ECC Errors\\n  Volatile\\n   SRAM Uncorrectable : 0\\n   DRAM Uncorrectable : N/A; memory={}
            nvidia-smi/query; Unable to determine the device handle for GPU0: 0000:01:00.0: Unknown Error\\nGPU 0000:02:00.0; index=1
            nvidia-smi/query; GPU 0000:01:00.0\\n Fan Speed : GPU requires reset; recovery=Reset
            nvidia-smi/topo; GPU0 mlx5_0 CPU Affinity\\nGPU0 X PIX 0-7; nic_paths=[PIX]}], nics=[mlx5_0]
            nvidia-smi/nvlink-errors; GPU 0: Z\\n Link 2: Link recovery failed events: 7; link_recovery_failed_events={2=7}
            nvidia/xid; NVRM: Xid (0000:01:00): 48, old; address=0000:01:00.0, code=48
            nvidia/xid; SXid (PCI:0000:05:00.0): 1, Fatal, x\\nSXid (PCI:0000:05:00.0): 1, Non-fatal, y; lines=2, fatal=true
            nvbandwidth; Running d2d.\\n 0 1\\n0 N/A 20.5\\n1 30.5 N/A\\nSUM d2d 51; [{index=0, gbps=30.5}, {index=1, gbps=20.5}]
            dcgmi/diag; |--- Stress ---+\\n| Power | Pass - GPUs: 0, 1 |\\n| | Fail - GPU: 2 |\\n+---+; test=Power, gpus=[2], status=fail
            dcgmi/diag; |--- Hardware ---+\\n| memory | Pass |\\n| | GPU1: Skip |\\n+---+; test=memory, gpus=[1], status=skip
            dcgmi/diag; {"DCGM Diagnostic": {"test_categories": [{"tests": [{"results": [{"entity_id": 4, "status": "Pass", "info": ["about 9.5 gigaflops"]}]}]}]}}; gpus=[4], status=pass, message=, gflops=9.5
            """)
    void readsItsFacts(String parser, String text, String expected) throws UnreadableException {
        assertThat(facts(parser, text)).contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            nvidia-smi/query; <nvidia_smi_log><gpu id="0000:01:00.0">
            nvidia-smi/query; <!DOCTYPE a []><nvidia_smi_log><gpu/></nvidia_smi_log>
            nvidia-smi/nvlink; GPU 0: Z\\n Link 0: 26.5
            nvidia-smi/topo; GPU0 GPU1\\nGPU0 X NV1
            nvbandwidth; Running h2d.\\n 0\\n0 20.5
            """)
    void refusesWhatIsIncompleteOrMalformed(String parser, String text) {
        assertThatThrownBy(() -> facts(parser, text)).isInstanceOf(UnreadableException.class);
    }
}
