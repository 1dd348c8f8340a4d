package checkrun.faults;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Ran;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an operator would say of real output from Ascend's tools. */
class AscendCapturesTest {
    @TempDir
    Path folder;

    private static Map<String, String> table(String capture) {
        return Map.of("npu-smi", Captured.cat("npu-smi/" + capture));
    }

    @Test
    void alarmsAndJobsAreNamedAndTheDriversOwnMemoryIsNoJob() {
        Ran ran = new Captured(folder)
                .host("training", "ascend", table("training-24.1.txt"))
                .host("idle", "ascend gpus_per_node=2", table("910b1-23.0.excerpt.txt"))
                .host("old", "ascend gpus_per_node=4", table("inference-old.txt"))
                .host("full", "ascend gpus_per_node=1", table("910-early.excerpt.txt"))
                .play("preflight-ascend", "ascend-health,ascend-idle");
        assertThat(ran.statuses(null, "ascend-health"))
                .containsExactlyInAnyOrder("warned", "passed", "passed", "passed");
        assertThat(ran.findings("training")).contains("NPU 7 reports its health as Warning", "NPU 5 is in use");
        assertThat(ran.findings("idle") + ran.findings("old")).isEmpty();
        assertThat(ran.findings("full")).contains("NPU 0 holds 30711 MiB");
    }

    @Test
    void onlyAFailedProbeRefusesAPort() {
        String health = "[ \"$3\" = -net_health ] || exec " + Captured.cat("hccn_tool/link-up.txt") + "\n";
        Ran ran = new Captured(folder)
                .host("init", "ascend", Map.of("hccn_tool", health + Captured.cat("hccn_tool/net-health-init.txt")))
                .host(
                        "failed",
                        "ascend",
                        Map.of("hccn_tool", health + Captured.cat("hccn_tool/net-health-socket-failed.txt")))
                .play("npu-health", "ascend-ports");
        assertThat(ran.statuses("init", "ascend-ports")).containsExactly("warned");
        assertThat(ran.statuses("failed", "ascend-ports")).containsExactly("failed");
    }

    @Test
    void busBandwidthComesFromSizeAndTime() {
        String success = Captured.cat("hccl_test/allreduce-success.txt");
        Ran ran = new Captured(folder)
                .host(
                        "good",
                        "ascend min_bytes=64M max_bytes=64M warn_busbw=40",
                        Map.of("all_reduce_test", success + " | sed '3,15d'"))
                .host("error", "ascend", Map.of("all_reduce_test", Captured.cat("hccl_test/retcode-7.txt")))
                .play("preflight-ascend", "ascend-allreduce");
        assertThat(ran.statuses("good", "ascend-allreduce")).containsExactly("passed");
        // 64 MiB in 2630.2 us, times 2 * 7 / 8.
        assertThat(ran.results("good", "ascend-allreduce")
                        .get(0)
                        .at("/metrics/0/value")
                        .asDouble())
                .isEqualTo(44.65);
        assertThat(ran.findings("error")).contains("retcode: 7");
    }

    @Test
    void anMpichLauncherGetsItsOwnOptions() {
        String mpich =
                "[ \"$1\" != --version ] || exec echo HYDRA build details:\n[ \"$1 $2\" = '-n 8' ] && shift 2 && exec \"$@\"";
        Ran ran = new Captured(folder)
                .host("n", "ascend", Map.of("mpirun", mpich))
                .play("preflight-ascend", "ascend-allreduce");
        assertThat(ran.status("ascend-allreduce")).isEqualTo("passed");
    }
}
