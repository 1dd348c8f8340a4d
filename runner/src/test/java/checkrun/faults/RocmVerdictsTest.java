package checkrun.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Needs;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Verdicts on real output of rocm-smi and hy-smi, and on whole simulated nodes. */
class RocmVerdictsTest {
    @TempDir
    Path folder;

    private Ran play(String vendor, String tool, Map<String, Integer> captures) {
        Captured nodes = new Captured(folder);
        captures.forEach((file, cards) -> nodes.host(
                file.split("\\.")[0],
                vendor + " gpus_per_node=" + cards,
                Map.of(tool, Captured.cat(tool + "/" + file))));
        return nodes.play("preflight-" + vendor, "V-query,V-sensors,V-idle".replace("V", vendor));
    }

    private static String statuses(Ran ran, String host, String vendor) {
        return Stream.of("query", "sensors", "idle")
                .map(check -> ran.results(host, vendor + "-" + check)
                        .get(0)
                        .get("status")
                        .asText())
                .collect(joining(" "));
    }

    @Test
    void amdCardsAreHealthyAndOnlyHeldMemoryRefuses() {
        Ran ran = play(
                "amd", "rocm-smi", Map.of("mi100-rocm602.json", 4, "mi300x8-two-line-rows.txt", 8, "concise-a.txt", 1));
        assertThat(statuses(ran, "mi100-rocm602", "amd")).isEqualTo("passed passed passed");
        assertThat(statuses(ran, "concise-a", "amd")).isEqualTo("passed passed failed");
        assertThat(statuses(ran, "mi300x8-two-line-rows", "amd")).isEqualTo("passed passed failed");
        assertThat(ran.findings("mi300x8-two-line-rows"))
                .contains("GPU 3 holds memory")
                .doesNotContain("GPU 2");
    }

    @Test
    void hygonCardsAreHealthyWhateverTheirPowerAndNoReadingIsNoPass() {
        Ran ran = play(
                "hygon",
                "hy-smi",
                Map.of(
                        "dcu-4-mode-na.txt",
                        4,
                        "hcu-8-idle-dec-enc.txt",
                        8,
                        "dcu-8-loaded-8w.txt",
                        8,
                        "hcu-8-vram-busy.txt",
                        8,
                        "json-missing-commas.excerpt.txt",
                        2,
                        "showid.txt",
                        8));
        for (String idle : List.of("dcu-4-mode-na", "hcu-8-idle-dec-enc")) {
            assertThat(statuses(ran, idle, "hygon")).as(idle).isEqualTo("passed passed passed");
        }
        for (String busy : List.of("dcu-8-loaded-8w", "hcu-8-vram-busy", "json-missing-commas")) {
            assertThat(statuses(ran, busy, "hygon")).as(busy).isEqualTo("passed passed failed");
        }
        assertThat(statuses(ran, "showid", "hygon")).isEqualTo("passed unknown unknown");
    }

    @ParameterizedTest
    @ValueSource(strings = {"amd", "hygon"})
    void theDemoIsReady(String vendor) {
        String inventory =
                Needs.CHECKOUT.resolve("inventories/demo-" + vendor + ".yaml").toString();
        assertThat(new Cli(folder)
                        .play("preflight-" + vendor, "-i", inventory)
                        .exits(0)
                        .findings(null))
                .isEmpty();
    }

    @Test
    void aSitesOwnLogRuleFailsANode() {
        Cli cli = new Cli(folder);
        Ran ran = cli.play(
                "dcu-health",
                "--checks",
                "hygon-kernel-log",
                "-i",
                cli.simulated("n hygon,rocm-log-page-fault"),
                "-e",
                "hygon_more_log_rules=[{pattern: gfxhub0, severity: fail, say: our rule, advice: Call us.}]");
        assertThat(ran.exits(1).findings("n")).contains("our rule");
    }
}
