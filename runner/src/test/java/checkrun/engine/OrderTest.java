package checkrun.engine;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Eventually;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stages, failing fast, pairs and locks, on hosts that are all this machine. */
class OrderTest {
    private static final String TWO_STAGES = """
            stages:
              - id: one
                checks:
                  - {id: first, run: '[ {{ host.name }} != bad ]'}
                  - {id: same-layer, run: 'true'}
              - id: two
                checks:
                  - {id: free, run: 'true'}
                  - {id: bound, run: 'true', needs: [first]}
            """;

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void setUp() {
        cli = new Cli(folder);
    }

    private String playbook(String text) {
        return cli.file("p.yaml", text.replace("DIR", folder.toString()));
    }

    @Test
    void aHostFinishesItsFailingStageAndOthersGoOn() {
        Ran ran = cli.play(playbook(TWO_STAGES), "-i", cli.localHosts("bad", "good"))
                .exits(1);
        assertThat(ran.statuses("bad", null)).containsExactly("failed", "passed", "blocked", "blocked");
        assertThat(ran.host("bad").get("stopped_at").asText()).isEqualTo("one");
        assertThat(ran.host("good").get("ready").asBoolean()).isTrue();
        assertThat(ran.json().get("complete").asBoolean()).isTrue();
    }

    @Test
    void keepGoingDoesNotOverrideNeeds() {
        Ran ran = cli.play(playbook(TWO_STAGES), "-i", cli.localHosts("bad"), "--keep-going")
                .exits(1);
        assertThat(ran.statuses("bad", null)).containsExactly("failed", "passed", "passed", "blocked");
    }

    @Test
    void startAtPullsInWhatIsNeeded() {
        Ran ran = cli.play(playbook(TWO_STAGES), "-i", cli.localHosts("good"), "--start-at", "two")
                .exits(0);
        assertThat(ran.statuses("good", null)).containsExactly("passed", "skipped", "passed", "passed");
        assertThat(ran.host("good").get("ready").asBoolean()).isFalse();
    }

    @Test
    void failFastEndsTheOtherHostsCommands() {
        Ran ran = cli.play(
                        cli.checks("""
                - id: c
                  run: |
                    [ {{ host.name }} = bad ] || { echo $$ > DIR/pid; exec sleep 600; }
                    until [ -s DIR/pid ]; do sleep 0.1; done; exit 1
                - {id: d, run: 'true'}
                """.replace("DIR", folder.toString())),
                        "-i",
                        cli.localHosts("bad", "slow"),
                        "--fail-fast")
                .exits(1);
        assertThat(ran.statuses("bad", null)).containsExactly("failed", "passed");
        assertThat(ran.statuses("slow", null)).containsExactly("blocked", "blocked");
        assertThat(ran.json().get("complete").asBoolean()).isFalse();
        assertThat(ran.host("slow").get("ready").asBoolean()).isFalse();
        assertThat(Eventually.isRunning(folder.resolve("pid"))).isFalse();
    }

    @Test
    void hostsDoNotWaitForEachOtherBetweenHostStages() {
        cli.play(playbook("""
                stages:
                  - id: one
                    checks: [{id: a, run: '[ {{ host.name }} = quick ] || until [ -e DIR/two ]; do sleep 0.1; done', timeout: 30s}]
                  - id: two
                    checks: [{id: b, run: touch DIR/two}]
                """), "-i", cli.localHosts("slow", "quick")).exits(0);
    }

    @Test
    void oneForkIsEnoughForPairsAndLimitsTheWork() {
        Ran ran = cli.play(playbook("""
                stages:
                  - id: one
                    checks: [{id: alone, run: 'mkdir DIR/busy && sleep 0.2 && rmdir DIR/busy && echo {{ host.name }}', register: me}]
                  - id: two
                    scope: pairs
                    checks:
                      - {id: second, side: second, run: 'echo {{ peer.facts.me.stdout }}', expect: [stdout.trim() == peer.name]}
                """), "-i", cli.localHosts("a", "b", "c", "d"), "--forks", "1")
                .exits(0);
        assertThat(ran.results(null, "second"))
                .map(result -> result.get("ran_on").asText())
                .containsExactly("b", "b", "d", "d");
    }

    @Test
    void pairsRunSideBySideAndEitherSideFailsBoth() {
        Ran ran = cli.play(playbook("""
                stages:
                  - id: two
                    scope: pairs
                    checks:
                      - {id: meet, run: 'touch DIR/{{ host.name }}; until [ -e DIR/a ] && [ -e DIR/c ]; do sleep 0.1; done', timeout: 30s}
                      - {id: both, side: both, run: '[ {{ host.name }} != b ]'}
                """), "-i", cli.localHosts("a", "b", "c", "d"))
                .exits(1);
        assertThat(ran.statuses(null, "meet")).containsOnly("passed");
        assertThat(Stream.of("a", "b", "c", "d")
                        .map(host -> ran.statuses(host, "both").get(0)))
                .containsExactly("failed", "failed", "passed", "passed");
    }

    @Test
    void aHungPairTestHaltsNeitherMember() {
        Ran ran = cli.play(playbook("""
                stages:
                  - id: two
                    scope: pairs
                    checks: [{id: hangs, run: sleep 60, timeout: 100ms, on_timeout: halt}, {id: next, side: both, run: 'true'}]
                """), "-i", cli.localHosts("a", "b")).exits(1);
        assertThat(ran.statuses("b", null)).containsExactly("failed", "passed");
    }

    @Test
    void underKeepGoingAFailedHostIsNotPairedWithASoundOne() {
        Ran ran = cli.play(
                        playbook(TWO_STAGES + "  - {id: three, scope: pairs, checks: [{id: pair, run: 'true'}]}"),
                        "-i",
                        cli.localHosts("a", "bad", "c"),
                        "--keep-going")
                .exits(1);
        assertThat(ran.results("a", "pair").get(0).get("peers").toString()).isEqualTo("[\"c\"]");
    }

    @Test
    void loadsOnOneNodeTakeTurnsAndLeaveNoLock() throws IOException {
        Path locks = Files.createDirectory(folder.resolve("locks"));
        cli.play(playbook("""
                stages:
                  - {id: one, checks: [{id: a, load: true, run: mkdir DIR/busy && sleep 0.3 && rmdir DIR/busy}]}
                  - {id: two, scope: pairs, checks: [{id: b, load: true, run: mkdir DIR/busy && sleep 0.3 && rmdir DIR/busy}]}
                """), "-i", cli.localHosts("a", "b", "c", "d"), "-e", "lock_dir=" + locks)
                .exits(0);
        assertThat(locks).isEmptyDirectory();
    }

    @Test
    void aLiveLockIsRespectedAndADeadOneIsTakenOver() throws IOException {
        String playbook = cli.checks("- {id: c, load: true, run: touch " + folder + "/ran}");
        String namespace = Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString();
        Path lock = folder.resolve("checkrun.lock");
        Files.createSymbolicLink(
                lock,
                Path.of("other 9999999999 " + namespace + " "
                        + ProcessHandle.current().pid()));
        Ran waited = cli.play(playbook, "-e", "lock_dir=" + folder, "-e", "lock_timeout=1s")
                .exits(3);
        assertThat(waited.findings(null)).contains("another run has held the lock");
        assertThat(folder.resolve("ran")).doesNotExist();
        assertThat(lock).isSymbolicLink();
        for (String dead : List.of("other 9999999999 " + namespace + " 99999999", "other 1 elsewhere 1")) {
            Files.deleteIfExists(lock);
            Files.createSymbolicLink(lock, Path.of(dead));
            cli.play(playbook, "-e", "lock_dir=" + folder).exits(0);
        }
        assertThat(cli.play(playbook, "-e", "lock_dir=" + folder + "/absent")
                        .exits(3)
                        .findings(null))
                .contains("cannot take the node's lock");
    }
}
