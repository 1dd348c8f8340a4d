package checkrun.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Schemas;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.faults.Afterwards;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Retests, outliers and reruns, through the command line. */
class CulpritsTest {
    /** A node's state is a file, so that it can change between runs while its variables do not. */
    private static final String PLAYBOOK = """
            before_load:
              - {id: idle, run: 'cat DIR/{{ host.name }}', expect: [{that: "!stdout.contains('busy')", in_use: 'true'}]}
            stages:
              - id: node
                checks:
                  - {id: state, run: 'cat DIR/{{ host.name }}', register: {state: stdout}, expect: ["!stdout.contains('broken')"]}
                  - {id: burn, load: true, run: 'echo {{ host.name }} >>DIR/burnt', metrics: {rate: "state.contains('weak') ? 60 : 100"}}
              - id: fleet
                scope: fleet
                checks:
                  - {id: version, same: "host.facts.state.contains('old')"}
                  - {id: like, outlier: host.metrics.rate}
              - id: pairs
                scope: SCOPE
                checks:
                  - id: meet
                    needs: [state]
                    load: true
                    run: cd DIR; cat {{ group.map(m, m.name) }}
                    expect:
                      - "!stdout.contains('bad') && size(stdout.split('cable')) < 3"
                      - "!stdout.contains('crowd') || size(group) < 5"
                    metrics: {rate: {value: "stdout.contains('slow') ? 5 : 10", unit: GB/s}}
                  - {id: fast, outlier: host.metrics.rate}
              - {id: after, checks: [{id: last, needs: [meet], run: 'true'}]}
            """;

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void setUp() {
        cli = new Cli(folder);
    }

    private Ran play(String scope, String states, String... flags) {
        String[] each = states.split(" ");
        IntStream.range(0, each.length).forEach(i -> cli.file("n" + i, each[i] + "\n"));
        cli.file("burnt", "");
        String hosts = cli.localHosts(IntStream.range(0, each.length)
                .mapToObj(i -> "n" + i + " rack=r" + i / 2 + " lock_dir="
                        + Path.of(cli.file("locks" + i + "/x", "")).getParent())
                .toArray(String[]::new));
        return cli.play(
                cli.file("p.yaml", PLAYBOOK.replace("DIR", folder.toString()).replace("SCOPE", scope)),
                Stream.concat(Stream.of("-i", hosts), Stream.of(flags)).toArray(String[]::new));
    }

    private static String notReady(Ran ran) {
        return ran.json()
                .get("hosts")
                .valueStream()
                .filter(host -> !host.get("ready").asBoolean())
                .map(host ->
                        host.get("name").asText() + " " + host.get("culprit").asText("-"))
                .collect(joining(", "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "pairs; ok bad ok ok; neighbours; n1 node",
                "pairs; ok bad; neighbours; n0 undetermined, n1 undetermined",
                "pairs; ok ok ok slow ok ok; neighbours; n3 node",
                "pairs; ok slow ok ok; neighbours; ''",
                "pairs; ok ok weak; neighbours; n2 -",
                "pairs; ok weak; neighbours; ''",
                "pairs; ok ok bad ok ok; all; n2 node",
                "pairs; ok ok ok bad ok ok; rack; n3 node",
                "pairs; bad ok ok ok; random:3; n0 node",
                "groups; ok ok ok ok ok bad; neighbours; n5 node"
            })
    void theCulpritIsNamedAndItsPartnerIsReady(String scope, String states, String pairing, String expected) {
        Ran ran = play(scope, states, "--pairing", pairing).exits(expected.isEmpty() ? 0 : 1);
        assertThat(notReady(ran)).isEqualTo(expected);
        assertThat(Schemas.violations("result", ran.json())).isEmpty();
        Ran again = cli.run("replay", "-o", "json").exits(ran.code());
        assertThat(Afterwards.results(again)).containsExactlyElementsOf(Afterwards.results(ran));
        assertThat(again.json().get("rulings")).isEqualTo(ran.json().get("rulings"));
    }

    @Test
    void anExcusedFailureStaysInTheRecordAndInNoVerdict() {
        Ran ran = play("pairs", "ok bad ok ok").exits(1);
        assertThat(ran.results("n0", "meet"))
                .map(result -> result.get("status").asText() + " " + result.get("excused"))
                .containsExactly("failed true", "passed false");
        assertThat(ran.statuses("n0", "last")).containsExactly("passed");
        assertThat(cli.run("report").out())
                .contains(
                        "this node (n1): it failed with n0, n3, which pass with others",
                        "cleared (n0, n3): it passed with n2, and the fault lies with n1",
                        "3 of 4 hosts ready")
                .doesNotContain("FAILED n0");
        assertThat(cli.run("report", "--lang", "zh").out()).contains("它与 n0, n3 测试失败");
        assertThat(cli.run("report", "--report", "hostfile=-").out()).isEqualTo("n0\nn2\nn3\n");
        assertThat(cli.run("report", "--report", "junit=-").out().split("<failure"))
                .hasSize(3);
        assertThat(cli.run("report", "--report", "html=-").out())
                .contains("Who met whom: pairs", "n0 + n1; round 1: failed (meet)", "the fault lies with n1");
        cli.run("report", "-l", "n0", "--bundle", cli.path("b.zip")).exits(0);
        cli.run("replay", cli.path("b.zip")).exits(0);
    }

    @Test
    void aSlowNodeIsMeasuredTwiceAndFewAreNotCompared() {
        assertThat(play("pairs", "ok ok weak").findings("n2"))
                .contains("like is 60, only 60% of the median of 3 like measurements, 100 | at least 70 | 60");
        assertThat(cli.read("burnt").lines()).containsExactlyInAnyOrder("n0", "n1", "n2", "n2");
        assertThat(play("pairs", "ok weak").results("n1", "like").toString()).contains("not compared");
    }

    @Test
    void aDryRunShowsEachGroup() {
        String playbook = cli.file(
                "p.yaml",
                "stages: [{id: s, scope: groups, size: 3, checks: [{id: c, run: 'echo {{ group.map(m, m.name) }}'}]}]");
        assertThat(cli.run("play", playbook, "-i", "a,b,c,d,e,f", "--dry-run")
                        .exits(0)
                        .out())
                .contains("echo a b c", "echo d e f");
    }

    @Test
    void thePartnerOfANodeThatTurnsBusyGetsAnother() {
        String playbook = cli.file(
                "p.yaml",
                "before_load: [{id: idle, expect: [{that: host.name != 'b', in_use: 'true'}]}]\nstages: [{id: s, scope: pairs, checks: [{id: c, load: true, run: 'true'}]}]");
        Ran ran = cli.play(
                        playbook,
                        "-i",
                        cli.simulated("a healthy", "b healthy", "c healthy", "d healthy"),
                        "--ignore-in-use")
                .exits(0);
        assertThat(notReady(ran)).isEqualTo("b -");
    }

    @Test
    void aRerunTestsOnlyWhoWasNotReadyAndMergesTheVerdict() {
        String first = play("pairs", "ok ok ok ok ok ok bad broken")
                .exits(1)
                .json()
                .get("id")
                .asText();

        Ran merged = play(
                        "pairs",
                        "busy ok ok ok ok ok ok ok",
                        "--rerun",
                        "last",
                        "--report",
                        "hostfile=" + cli.path("ready"))
                .exits(0);
        assertThat(cli.read("burnt").lines()).containsExactlyInAnyOrder("n6", "n7");
        assertThat(cli.read("ready").lines()).hasSize(8);
        assertThat(merged.json().get("rerun_of").asText()).isEqualTo(first);
        assertThat(Stream.of("n5", "n6")
                        .map(host ->
                                merged.results(host, "burn").get(0).get("age_s").asLong() > 0))
                .containsExactly(true, false);
        assertThat(cli.run("report").out()).contains("2 hosts tested now", " s ago");
        cli.run("replay").exits(0);
        play("pairs", "ok ok ok ok ok ok ok ok", "--rerun", "last").exits(0);
        assertThat(cli.read("burnt")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "ok ok ok ok ok ok weak, n6 -",
        "ok ok ok ok ok ok slow, n6 node",
        "ok ok ok ok ok ok old, n6 -",
        "ok ok ok ok ok ok bad, n6 node",
        "broken ok ok ok ok ok ok, n0 -"
    })
    void aRerunComparesWithTheEarlierFleetAndHidesNoNewFault(String states, String expected) {
        play("pairs", "ok ok ok ok ok ok broken").exits(1);
        assertThat(notReady(play("pairs", states, "--rerun", "last").exits(1))).isEqualTo(expected);
        assertThat(notReady(cli.run("replay", "-o", "json"))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "pairs; cable cable ok ok; cable cable ok ok; n0 link, n1 link",
                "pairs; ok ok ok ok bad ok bad ok; ok ok ok ok bad ok bad ok; n4 node, n6 node",
                "pairs; ok ok ok ok broken; bad ok ok ok ok; n0 node",
                "groups; ok ok ok ok ok broken; ok ok ok ok ok crowd; n0 undetermined, n1 undetermined, n2 undetermined, n3 undetermined, n4 undetermined, n5 undetermined"
            })
    void aRerunIsAsStrictAsTheFirstRun(String scope, String before, String now, String expected) {
        play(scope, before).exits(1);
        assertThat(notReady(play(scope, now, "--rerun", "last").exits(1))).isEqualTo(expected);
    }

    @Test
    void amongFiveASlowNodeDoesNotSetTheMedian() {
        assertThat(notReady(play("pairs", "slow ok ok ok ok").exits(1))).isEqualTo("n0 node");
    }

    @Test
    void theBuiltInChecklistNamesAPathAndAnUplinkInARerunToo() {
        String hosts =
                cli.simulated("a1 bad-path rack=a", "a2 bad-path rack=a", "b1 healthy rack=b", "b2 healthy rack=b");
        assertThat(notReady(cli.play("preflight.yaml", "-i", hosts).exits(1))).isEqualTo("a1 link, a2 link");
        hosts = cli.simulated(
                "a1 uplink-down rack=a",
                "a2 uplink-down rack=a",
                "b1 healthy rack=b",
                "b2 healthy rack=b",
                "c1 healthy rack=c",
                "c2 healthy rack=c");
        Ran ran = cli.play("preflight.yaml", "-i", hosts, "--pairing", "rack").exits(1);
        assertThat(ran.json().get("rulings").toString()).contains("rack a pass with each other");
        assertThat(notReady(cli.play("preflight.yaml", "-i", hosts, "--pairing", "rack", "--rerun", "last")
                        .exits(1)))
                .matches("a1 \\w+, a2 \\w+");
    }

    @Test
    void aRerunTakesOverOnlyWhatStillHolds() {
        play("pairs", "ok ok ok bad", "--stages", "node").exits(0);
        assertThat(play("pairs", "ok ok ok ok", "--rerun", "last").exits(2).err())
                .contains("proved no host");
        play("pairs", "ok ok ok bad").exits(1);
        assertThat(play("groups", "ok ok ok ok", "--rerun", "last").exits(2).err())
                .contains("another playbook");
        assertThat(play("pairs", "ok ok ok ok", "--rerun", "last", "-e", "kill_grace=3s")
                        .exits(0)
                        .err())
                .contains("3 that were ready");
        assertThat(cli.read("burnt").lines()).hasSize(4);
        assertThat(play("pairs", "ok ok", "--pairing", "row").exits(2).err()).contains("n0 has no 'row'");
    }

    @Test
    void theBuiltInChecklistFindsSlowNodesAndBisectsGroups() {
        String site = cli.file("site.yaml", "import: [preflight.yaml, parts/groups]");
        String hosts = cli.simulated(
                "a1 healthy",
                "a2 pair-degraded",
                "a3 node-slow",
                "a4 node-slow-once",
                "a5 healthy",
                "a6 fails-in-groups",
                "a7 healthy",
                "a8 healthy",
                "a9 healthy");
        Ran ran = cli.play(site, "-i", hosts).exits(1);
        assertThat(notReady(ran)).isEqualTo("a2 node, a3 -, a6 node");
        assertThat(cli.run("report", "last").out()).containsOnlyOnce("FAILED a2: pairs/pair-outlier");
        assertThat(ran.findings("a4"))
                .contains("it passed its retest, but at first the bus bandwidth in GB/s is 90.5, only 59%");
        assertThat(notReady(cli.play(
                        site,
                        "-i",
                        cli.file(
                                "hosts.txt",
                                cli.read("hosts.txt").replaceAll("simulate=(?!node-slow-once).*", "simulate=healthy")),
                        "--rerun",
                        "last")))
                .isEmpty();
    }
}
