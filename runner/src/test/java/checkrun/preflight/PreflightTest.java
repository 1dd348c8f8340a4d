package checkrun.preflight;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.input.Problems;
import checkrun.input.Resources;
import checkrun.input.Source;
import checkrun.playbook.load.PlaybookLoader;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the checklist does as a whole, on simulated nodes. */
class PreflightTest {
    private static final List<String> ELEVEN = List.of(
            "MCCL_PROTOS=2",
            "MCCL_ALGOS=1",
            "MCCL_IB_GID_INDEX=3",
            "MCCL_BUFFSIZE=20971520",
            "MUSA_BLOCK_SCHEDULE_MODE=1",
            "MUSA_BLOCK_DISTRIBUTION_GRANULARITY=0",
            "MCCL_IB_QPS_PER_CONNECTION=16",
            "MCCL_CROSS_NIC=0",
            "MCCL_IB_TC=136",
            "MCCL_IB_TIMEOUT=20",
            "MCCL_IB_RETRY_CNT=7");

    private Cli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new Cli(folder);
    }

    private Ran play(String nodes, String... flags) {
        return cli.play(
                "preflight.yaml",
                Stream.concat(Stream.of("-i", cli.simulated(nodes.split("; "))), Stream.of(flags))
                        .toArray(String[]::new));
    }

    @Test
    void theDemoPassesEveryStageAndSaysThatItIsSimulated() {
        Ran ran = cli.play("preflight.yaml", "-i", "inventories/demo.yaml").exits(0);
        assertThat(ran.json().get("simulated").asBoolean()).isTrue();
        assertThat(ran.host("gpu-02").get("stages").toString())
                .isEqualTo(
                        "{'gpu':'passed','copy':'passed','links':'passed','network':'passed','collective':'passed','consistency':'passed','pairs':'passed'}"
                                .replace('\'', '"'));
        assertThat(ran.results("gpu-01", "runtime").get(0).get("notes").toString())
                .contains("4.3.0", "1111111")
                .doesNotContain("2222222");
        assertThat(ran.results("gpu-01", "rdma").get(0).get("notes").toString()).contains("not checked", "mlx5_4");
    }

    @Test
    void theConsoleShowsGridFindingsAndVerdict() {
        Ran ran = cli.run("play", "preflight", "-i", "demo-faulty").exits(1);
        assertThat(ran.out())
                .containsPattern("gpu-02 +passed +passed +failed +blocked +blocked +blocked +blocked +no\n")
                .containsSubsequence(
                        "FAILED gpu-02: links/mtlink",
                        "GPU 3 has 2 links down",
                        "expected: 0",
                        "observed: 2",
                        "mthreads-gmi mtlink -s",
                        "advice: ")
                .endsWith(
                        "NOT READY (simulated): 2 of 6 hosts ready; failed: gpu-02, gpu-04, gpu-05; in use: gpu-03.\n")
                .doesNotContain("\033");
        assertThat(ran.err()).contains("gpu-02: links failed\n").doesNotContain("\033");
    }

    @Test
    void collectivesGetTheChecklistsFlagsAndASitesChanges() {
        String standard = play("a healthy; b healthy")
                .exits(0)
                .results("a", "pair-allreduce")
                .get(0)
                .get("repeat")
                .asText();
        assertThat(standard)
                .contains(ELEVEN)
                .contains(ELEVEN.stream()
                        .map(setting -> "-x " + setting.split("=")[0] + " ")
                        .toList())
                .contains(
                        "-np 16 --allow-run-as-root --bind-to none",
                        "--mca btl_tcp_if_include bond0",
                        "plm_rsh_agent 'ssh -p 62216 ")
                .contains(
                        "'198.18.0.2 slots=8' '198.18.0.3 slots=8'",
                        "all_reduce_perf -n 2 -w 1 -b 8M -e 128M -f 2 -g 1 -t 1");
        Ran heavier = play(
                        "a healthy",
                        "-e",
                        "mccl_env=MCCL_IB_TC=160,MCCL_NEW=a b",
                        "-e",
                        "max_bytes=1024M",
                        "-e",
                        "iterations=5")
                .exits(0);
        assertThat(heavier.result("alltoall").get("repeat").asText())
                .contains(
                        "MCCL_IB_TC=160", "MCCL_NEW='a b'", "-x MCCL_NEW", "MCCL_ALGOS=1", "-n 5 -w 1 -b 8M -e 1024M");
    }

    @Test
    void oneHostIsJudgedForSingleNodeTraining() {
        Ran ran = play("a no-iface,no-rdma").exits(0);
        assertThat(ran.host("a").get("ready").asBoolean()).isTrue();
        assertThat(ran.host("a").at("/stages/network").asText()).isEqualTo("warned");
        assertThat(ran.host("a").at("/stages/pairs").asText()).isEqualTo("skipped");
        assertThat(cli.run("play", "preflight.yaml", "-i", cli.simulated("a healthy"))
                        .out())
                .contains("for single-node training only");
    }

    @Test
    void aLimitCannotPassOneNodeOfAFleet() {
        Ran ran = play("a healthy; b healthy", "-l", "a").exits(3);
        assertThat(ran.host("a").get("stopped_at").asText()).isEqualTo("pairs");
        assertThat(play("a rdma-down; b healthy", "-l", "a")
                        .exits(1)
                        .host("a")
                        .get("stopped_at")
                        .asText())
                .isEqualTo("network");
    }

    @Test
    void theOnlySoundHostIsUnknownAndNotFailed() {
        assertThat(play("a healthy; b link-down")
                        .exits(1)
                        .host("a")
                        .get("status")
                        .asText())
                .isEqualTo("unknown");
    }

    @Test
    void anOddHostMeetsOneWhosePairPassed() {
        Ran ran =
                play("a healthy; b pair-fails; c healthy; d healthy; e healthy").exits(1);
        JsonNode odd = ran.results("e", "pair-allreduce").get(0);
        assertThat(odd.get("peers").toString()).isIn("[\"a\"]", "[\"c\"]", "[\"d\"]");
        assertThat(odd.get("round").asInt()).isGreaterThan(1);
        assertThat(ran.json().get("hosts").findValuesAsText("ready"))
                .containsExactly("true", "false", "true", "true", "true");
    }

    @Test
    void aPairsFindingIsShownOnceForBoth() {
        assertThat(cli.run("play", "preflight.yaml", "-i", cli.simulated("a no-sshd", "b no-sshd"))
                        .exits(1)
                        .out())
                .contains("FAILED a, b: pairs/peer-login")
                .containsOnlyOnce("on a: ")
                .containsOnlyOnce("/usr/sbin/sshd");
    }

    @Test
    void eitherMembersFloorAppliesToAPair() {
        assertThat(play("a healthy; b healthy min_pair_busbw=100").exits(1).findings("a"))
                .contains("under the floor of 100");
    }

    @Test
    void anImpossibleSweepStartsNoLoad() throws IOException {
        Ran ran = play("a healthy", "-e", "min_bytes=256M").exits(3);
        assertThat(Files.readString(ran.record().resolve("evidence.jsonl"))).doesNotContain("mpirun");
    }

    @Test
    void twoNodesWithOneAddressFail() {
        assertThat(play("a healthy; b duplicate-address").exits(1).findings("b"))
                .contains("both nodes have the training address 198.18.0.2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"--keep-going", "--stages=collective", "--start-at=copy", "--skip-stages=gpu", "--stages=pairs"})
    void noFlagLoadsABusyNode(String flag) throws IOException {
        Ran ran = play("a busy; b busy", flag).exits(1);
        assertThat(ran.host("a").get("in_use").asBoolean()).isTrue();
        assertThat(Files.readString(ran.record().resolve("evidence.jsonl"))).doesNotContain("muMemcpyTest", "mpirun");
    }

    @Test
    void aJobThatStartsLateOnThePeerStopsThePairTest() throws IOException {
        Ran ran = play("a healthy; b busy-later").exits(1);
        assertThat(ran.host("b").get("in_use").asBoolean()).isTrue();
        assertThat(ran.findings("b")).contains("the load was not started: GPU 0 is in use");
        assertThat(ran.host("a").get("status").asText()).isEqualTo("unknown");
        assertThat(ran.host("a").get("in_use").asBoolean()).isFalse();
        assertThat(Files.readString(ran.record().resolve("evidence.jsonl"))).doesNotContain("-np 16");
    }

    @Test
    void aUsersOwnLoadCheckIsGuardedToo() {
        Ran ran = cli.play(
                        cli.checks("- {id: burn, run: 'true', load: true}"), "-i", cli.simulated("a busy", "b healthy"))
                .exits(1);
        assertThat(ran.statuses(null, "burn")).containsExactly("failed", "passed");
    }

    @Test
    void aHungQueryEndsAllWorkOnThatHost() {
        Ran ran = play("a gmi-hangs query_timeout=1s", "--keep-going").exits(1);
        assertThat(ran.statuses("a", null).stream().filter(status -> !status.matches("blocked|skipped")))
                .containsExactly("failed");
    }

    @Test
    void stagesLeftOutMakeARunPartial() {
        Ran ran = play("a healthy; b healthy", "--stages", "copy").exits(0);
        assertThat(ran.json().get("partial").asBoolean()).isTrue();
        assertThat(ran.host("a").get("ready").asBoolean()).isFalse();
        assertThat(List.of("idle", "query", "copy-ce", "mtlink"))
                .flatMap(check -> ran.statuses("a", check))
                .containsExactly("passed", "skipped", "passed", "skipped");
    }

    @Test
    void aDryRunPrintsEveryCommandAndTouchesNothing() {
        // Port 1 of this machine is closed, so any attempt to connect would show.
        Ran ran = cli.run(
                        "play",
                        "preflight.yaml",
                        "-i",
                        cli.file("h.txt", "127.0.0.[1-2] ansible_port=1\n"),
                        "--dry-run")
                .exits(0);
        assertThat(ran.err()).isEmpty();
        assertThat(ran.out())
                .containsSubsequence(
                        "mthreads-gmi -q",
                        "mthreads-gmi -L",
                        "musaInfo",
                        "musa_runtime_version",
                        "MUSA_MEMCPY_PATH=2 muMemcpyTest -f 1024 -t 1024 -s 1",
                        "MUSA_MEMCPY_PATH=3",
                        "mthreads-gmi mtlink -s",
                        "lspci",
                        "ip addr show",
                        "/proc/net/bonding/bond0",
                        "ibdev2netdev",
                        "show_gids",
                        "alltoall_perf",
                        "all_reduce_perf",
                        "ping",
                        "ssh -p 62216",
                        "-np 16")
                .doesNotContain("ssh-keygen", "authorized_keys");
        assertThat(cli.run(
                                "play",
                                "preflight.yaml",
                                "-i",
                                cli.file("h.txt", "127.0.0.[1-2] ansible_port=1\n"),
                                "--image",
                                "a/b:1",
                                "--dry-run")
                        .out())
                .contains(
                        "run -i --rm --runtime=mthreads --privileged --network=host --ipc=host --name checkrun-",
                        "ssh-keygen");
    }

    @Test
    void everyLibraryFileIsUsedByABuiltInPlaybook() {
        Set<String> used = Resources.list("playbooks").stream()
                .flatMap(name ->
                        PlaybookLoader.load(Source.builtIn("playbooks", name).orElseThrow(), List.of(), new Problems())
                                .sources()
                                .stream())
                .map(source -> source.name().replace("builtin:library/", ""))
                .collect(toSet());
        // It is there for the playbooks of users.
        used.add("mccl/perf.yaml");
        assertThat(Resources.list("library")).isNotEmpty().isSubsetOf(used);
    }
}
