package checkrun.faults;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands and playbooks as a whole, for each vendor. */
class HealthCommandsTest {
    private Cli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new Cli(folder);
    }

    @ParameterizedTest
    @CsvSource({"gpu, nvidia", "gpu, musa", "gpu, amd", "dcu, hygon", "npu, ascend"})
    void aHealthyNodePassesAndOneWithoutTheseCardsDoesNot(String command, String vendor) {
        String other = command.equals("gpu") ? "hygon" : "nvidia";
        Ran ran = cli.run(
                        command,
                        "health",
                        "--json",
                        "-f",
                        cli.simulated("a " + vendor, "b no-accelerator", "c " + other))
                .exits(3);
        assertThat(ran.json().get("hosts").findValuesAsText("status"))
                .as(ran.findings("a"))
                .containsExactly("passed", "unknown", "unknown");
        assertThat(ran.findings("c")).contains("this node has " + other + " cards");
    }

    @Test
    void aJobIsNoFaultAndTheCardsAreListed() {
        assertThat(cli.run("gpu", "health", "-i", cli.simulated("a busy"))
                        .exits(0)
                        .out())
                .containsPattern("\na +7 +.*S5000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"musa", "nvidia", "amd", "hygon", "ascend"})
    void twoHealthyNodesAreAccepted(String vendor) {
        Ran ran = cli.play(
                        "acceptance.yaml", "-i", cli.simulated("a " + vendor, "b " + vendor), "-e", "heavy_steps=512M")
                .exits(0);
        assertThat(ran.host("a").get("stages").valueStream().map(JsonNode::asText))
                .as(ran.findings("a"))
                .hasSize(10)
                .containsOnly("passed");
        assertThat(ran.statuses("a", vendor.equals("ascend") ? "ascend-pair-allreduce-steps" : "pair-allreduce-steps"))
                .containsExactly("passed");
    }

    @Test
    void theCheapChecksWarnInAPreflightAndFailInAcceptance() {
        String hosts = cli.simulated("a log-unreadable");
        Ran preflight = cli.play("preflight.yaml", "-i", hosts).exits(0);
        assertThat(preflight.host("a").get("ready").asBoolean()).isTrue();
        assertThat(preflight.findings("a")).contains("cannot be called clean");
        cli.play("acceptance.yaml", "-i", hosts).exits(3);
    }

    @Test
    void eachCardInTheKernelLogHasAFindingOfItsOwn(@TempDir Path tools) throws IOException {
        String line =
                "echo '[863000.000000] amdgpu 0000:%s:00.0: amdgpu: 1 uncorrectable hardware errors detected in umc block'\n";
        assertThat(Files.writeString(
                                tools.resolve("dmesg"),
                                "#!/bin/sh\n" + line.formatted("4a")
                                        + line.formatted("1a").repeat(40))
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        Cli own = new Cli(tools);
        assertThat(own.play(own.checks("- use: amd/kernel-log"), "-i", own.simulated("a amd simulate_tools=" + tools))
                        .exits(1)
                        .findings(null)
                        .lines())
                .map(finding -> finding.split(" ")[0])
                .containsExactly("0000:4a:00.0", "0000:1a:00.0");
    }
}
