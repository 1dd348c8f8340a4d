package checkrun.faults;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The verdicts of the PCIe and network checks over real captures. */
class NetworkCapturesTest {
    @TempDir
    Path folder;

    private static String at(String tool, String file) {
        return Captured.cat(tool + "/" + file);
    }

    @Test
    void onlyLostWidthFailsACardsLink() {
        String playbook = new Cli(folder).file("links.yaml", """
                name: Links
                vars: {addresses: []}
                stages:
                  - id: links
                    checks:
                      - {id: cards, argv: ["true"], register: {accelerator: "{'on_bus': addresses}"}}
                      - use: pci/links
                """);
        String[][] cases = {
            {"h100x8-nvswitch-ok.excerpt.txt", "0000:19:00.0,0000:db:00.0", "passed"},
            {"idle-speed-downgraded.excerpt.txt", "0000:41:00.0,0000:62:00.0", "passed"},
            {"new-no-ok-marker.excerpt.txt", "0000:02:00.0", "passed"},
            {"vm-t4-idle-and-vf-x0.txt", "0001:00:00.0", "passed"},
            {"vm-t4-idle-and-vf-x0.txt", "c93f:00:02.0", "unknown"},
            {"access-denied.excerpt.txt", "0000:00:03.0", "unknown"},
            {"single-v-no-lnksta.excerpt.txt", "0000:1a:00.0", "unknown"},
            {"x1-riser-width-downgraded.excerpt.txt", "0000:0a:00.0", "failed"},
            {"new-no-ok-marker.excerpt.txt", "0000:02:00.0,0000:03:00.0", "failed"}
        };
        Captured nodes = new Captured(folder);
        for (int i = 0; i < cases.length; i++) {
            nodes.host("n" + i, "no-sysfs addresses=" + cases[i][1], Map.of("lspci", at("lspci", cases[i][0])));
        }
        Ran ran = nodes.play(playbook, "cards,pcie-links");
        for (int i = 0; i < cases.length; i++) {
            assertThat(ran.statuses("n" + i, "pcie-links")).as(cases[i][0]).containsExactly(cases[i][2]);
        }
    }

    /** The ports' interfaces are not in ibstat's output, so only the first is the training one. */
    private static Map<String, String> stating(String capture, String then) {
        return Map.of(
                "ibstat", at("ibstat", capture) + then,
                "ibdev2netdev",
                        at("ibstat", capture) + " | awk -F \"'\" '/^CA /{d=$2} /^[ \\t]*State:/{"
                                + "print d, \"port 1 ==>\", (n++ ? \"eth\" n : \"bond0\"), (/Active/ ? \"(Up)\" : \"(Down)\")}'");
    }

    @Test
    void slowerManagementPortsAndSparesAreNoFault() {
        Ran ran = new Captured(folder)
                .host("a100", "no-sysfs", stating("a100-all-active.txt", ""))
                .host("h100", "no-sysfs", stating("h100-all-active.txt", ""))
                .host("spares", "no-sysfs", stating("h100-some-down.txt", ""))
                .host("polling", "no-sysfs", stating("h100-polling.txt", ""))
                .host("wanted", "no-sysfs rdma_devices=mlx5_0,mlx5_11", stating("h100-polling.txt", ""))
                .host("panic", "no-sysfs", stating("ibpanic-exit-255.txt", "; exit 255"))
                .play("acceptance", "rdma,rdma-ibstat,rdma-rate");
        for (String host : List.of("a100", "h100", "spares", "polling")) {
            assertThat(ran.statuses(host, "rdma-rate")).as(ran.findings(host)).containsExactly("passed");
        }
        assertThat(ran.findings("wanted")).contains("mlx5_11 port 1 is Down");
        assertThat(ran.statuses("panic", "rdma-ibstat")).containsExactly("failed");
    }

    private static Map<String, String> verbs(String capture, String device) {
        return Map.of(
                "ibv_devinfo",
                at("ibv_devinfo", capture),
                "ibdev2netdev",
                "echo '" + device + " port 1 ==> bond0 (Up)'");
    }

    @Test
    void onlyTheMtuOfAPortInUseCounts() {
        Ran ran = new Captured(folder)
                .host("native", "no-sysfs", verbs("ib-dual-port.txt", "mlx4_0"))
                .host("spares", "no-sysfs", verbs("roce-two-down.txt", "rocep1s0f1"))
                .host("small", "no-sysfs", verbs("roce-active-mtu1024.excerpt.txt", "mlx5_0"))
                .play("acceptance", "interface,rdma,rdma-rate,mtu");
        assertThat(Stream.of("native", "spares", "small").flatMap(host -> ran.statuses(host, "mtu").stream()))
                .containsExactly("passed", "passed", "warned");
    }

    @Test
    void bandwidthIsHeldAgainstAPortOf200() {
        Captured nodes = new Captured(folder);
        Map<String, String> verdicts = Map.of(
                "ib-all-sizes-mbps.log", "passed",
                "roce-cuda-duration.txt", "passed",
                "roce-run-infinitely.excerpt.txt", "failed");
        verdicts.keySet()
                .forEach(file ->
                        nodes.host(file, "rails rdma_devices=mlx5_0", Map.of("ib_write_bw", at("ib_write_bw", file))));
        Ran ran = nodes.play("acceptance", "rdma-loopback");
        verdicts.forEach((file, status) ->
                assertThat(ran.statuses(file, "rdma-loopback")).as(file).containsExactly(status));
    }
}
