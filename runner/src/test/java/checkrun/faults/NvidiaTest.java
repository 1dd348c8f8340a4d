package checkrun.faults;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The verdicts that real captures get, and what {@code gpu health} asks of the driver. */
class NvidiaTest {
    @TempDir
    Path folder;

    /** Each row is a capture's name, its host's status, and part of a finding. */
    private void verdicts(String tool, String checks, String rows) {
        Captured nodes = new Captured(folder);
        List<String[]> cases = rows.lines().map(row -> row.split(" *; *", -1)).toList();
        for (int i = 0; i < cases.size(); i++) {
            nodes.host("n" + i, "nvidia", Map.of(tool, Captured.cat(cases.get(i)[0])));
        }
        Ran ran = nodes.play("gpu-health", checks);
        for (int i = 0; i < cases.size(); i++) {
            String about = cases.get(i)[0] + "\n" + ran.findings("n" + i);
            assertThat(ran.host("n" + i).get("status").asText()).as(about).isEqualTo(cases.get(i)[1]);
            assertThat(ran.findings("n" + i)).as(about).contains(cases.get(i)[2]);
        }
    }

    @Test
    void queries() {
        verdicts("nvidia-smi", "nvidia-cards,nvidia-clocks,nvidia-memory,nvidia-state", """
                nvidia-smi-q/a10-535-remap-pending.txt; failed; remap_pending
                nvidia-smi-q/remap-failure.excerpt.txt; failed; remap_failed
                nvidia-smi-q/h100x8-535-power-brake.txt; failed; GPU 7 is throttled
                nvidia-smi-q/h100x8-535-sw-thermal.txt; failed; GPU 2 is throttled
                nvidia-smi-q/h200-590-idle.txt; passed;
                nvidia-smi-q/mixed-x3-535-idle-gen1.txt; warned; unlike the other cards
                nvidia-smi-q/rtx2080-610-deprecated-suffix.txt; warned; persistence mode
                nvidia-smi-q/rtx4090x8-535-unknown-error-field.txt; warned; ECC is off
                nvidia-smi-q/rtx5000x8-460.txt; warned; ECC is off
                nvidia-smi-xml/a100-mig-v12.excerpt.xml; unknown; every attached card
                nvidia-smi-xml/h100x8-570-v12.excerpt.xml; warned; persistence mode
                nvidia-smi-xml/t4-v11.xml; warned; persistence mode
                nvidia-smi-xml/v100sx8-460-v11.excerpt.xml; warned; persistence mode
                nvidia-smi-errors/lost-gpu.txt; failed; 0000:0f:00.0
                nvidia-smi-errors/no-devices.txt; failed; No devices were found
                """);
    }

    @Test
    void kernelLogs() {
        verdicts("dmesg", "nvidia-kernel-log", """
                dmesg/api-mismatch-no-xid.excerpt.log; warned; another version
                dmesg/xid-decode-iso.excerpt.log; warned; Xid 13
                dmesg/xid13-31-32-chinese-locale.excerpt.log; warned; Xid 32
                dmesg/xid119-gsp-timeout.excerpt.log; failed; Xid 119
                dmesg/xid145-149-nvlink5.excerpt.log; failed; 0019:01:00.0 | Xid 149
                dmesg/xid62-154-119-syslog.excerpt.log; failed; Xid 154
                dmesg/xid79-sxid20034.excerpt.log; failed; SXid 20034
                dmesg/s30-harmless-xid-record-excerpt.txt; passed;
                """);
    }

    @Test
    void healthMakesEachQueryOnceAndLoadsNothing() throws IOException {
        Path calls = folder.resolve("calls");
        String noted = "echo \"${0##*/} $*\" >>" + calls + "; simulated \"$@\"";
        new Captured(folder)
                .host("n", "nvidia,busy", Map.of("nvidia-smi", noted, "nvbandwidth", noted, "dcgmi", noted));

        new Cli(folder)
                .run(
                        "gpu",
                        "health",
                        "-i",
                        new Cli(folder).simulated("n nvidia,busy simulate_tools=" + folder.resolve("n")))
                .exits(0);

        assertThat(Files.readAllLines(calls)).containsExactly("nvidia-smi -q", "nvidia-smi nvlink -s");
    }
}
