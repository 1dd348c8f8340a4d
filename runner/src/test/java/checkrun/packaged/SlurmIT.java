package checkrun.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Eventually;
import checkrun.Needs;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real Slurm on the lab's nodes. */
class SlurmIT {
    /** A node's state is in its own /tmp. */
    private static final String PLAYBOOK = """
            before_load: [{id: idle, run: 'true'}]
            stages:
              - id: s
                checks:
                  - {id: state, run: hostname; cat /tmp/state; true, expect: [stdout.startsWith(host.name), {that: "!stdout.contains(word)", say: the card is "bad"}]}
                  - {id: burn, load: true, run: touch /tmp/burnt; sleep $(cat /tmp/pause || echo 0), undo: rm -f /tmp/pause}
            vars: {word: bad}
            """;

    private static Lab lab;

    @BeforeEach
    void up() throws IOException {
        if (lab == null) {
            lab = Lab.ofSshd(4);
            lab.slurm(4);
            new Cli(lab.folder).file("p.yaml", PLAYBOOK);
        }
    }

    @AfterEach
    void reset() {
        if (lab != null) {
            shell(
                    "scancel -u root; sinfo -h -N -t drain -o %N | xargs -r -I @ scontrol update NodeName=@ State=RESUME");
            IntStream.rangeClosed(1, 4).forEach(node -> lab.on(node, "rm -f /tmp/state /tmp/burnt"));
            Eventually.holds("idle nodes", () -> shell("sinfo -h -o %T").equals("idle\n"));
        }
    }

    @AfterAll
    static void down() {
        if (lab != null) {
            lab.close();
        }
    }

    private static String shell(String script) {
        return lab.shell(script).finish().exits(0).out();
    }

    private static Ran play(String flags) {
        return lab.shell("checkrun play p.yaml -o json " + flags).finish();
    }

    private static List<String> drained() {
        return shell("sinfo -h -N -t drain -o '%N %E'").lines().toList();
    }

    private static boolean wasLoaded(int node) {
        return lab.on(node, "ls /tmp").contains("burnt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"srun", "ssh"})
    void anotherJobsNodeIsNeitherLoadedNorDrained(String transport) {
        shell("salloc --no-shell -n 1 -w node2");
        Ran ran = play("-i slurm:partition=gpu --drain --ignore-in-use --transport " + transport)
                .exits(0);
        assertThat(ran.host("node2").get("in_use").asBoolean()).isTrue();
        assertThat(IntStream.rangeClosed(1, 4).filter(SlurmIT::wasLoaded)).containsExactly(1, 3, 4);
        assertThat(drained()).isEmpty();
        Eventually.holds(
                "the end of our allocation",
                () -> shell("squeue -h -n checkrun").isEmpty());
    }

    @Test
    void anAllocationIsTheInventoryAndASharedNodeTakesNoLoad() {
        shell("salloc --no-shell -n 1 -w node3");
        Ran ran = lab.shell("salloc -Q -N 2 -n 2 -w node[3-4] checkrun play p.yaml -i slurm: -o json")
                .finish()
                .exits(3);
        assertThat(ran.json().get("hosts").findValuesAsText("name")).containsExactly("node3", "node4");
        assertThat(ran.findings("node3")).contains("also allocated to job");
        assertThat(IntStream.rangeClosed(1, 4).filter(SlurmIT::wasLoaded)).containsExactly(4);
    }

    @Test
    void drainingIsAskedForCappedAndKeepsOthersReasons() {
        lab.on(1, "echo bad >/tmp/state");
        lab.on(2, "echo bad >/tmp/state");
        play("-i slurm:gpu").exits(1);
        assertThat(drained()).isEmpty();
        assertThat(play("-i slurm:gpu --drain --max-drain 1").exits(1).err()).contains("node2 failed, but is left in");
        assertThat(drained()).containsExactly("node1 checkrun: state: the card is 'bad'");

        shell("scontrol update NodeName=node2 State=DRAIN Reason='a new fan'");
        assertThat(play("-i slurm:gpu --transport ssh --drain --resume")
                        .exits(1)
                        .err())
                .contains("node2 is out already");
        IntStream.of(1, 2).forEach(node -> lab.on(node, "rm /tmp/state"));
        assertThat(play("-i slurm:gpu --resume").exits(3).findings("node1")).contains("since it is drained");
        shell("sed 's/- id: s$/&\\n    warn_only: \"true\"/' p.yaml >lenient.yaml");
        assertThat(lab.shell("checkrun play lenient.yaml -i slurm:gpu --transport ssh --resume -e word=node1")
                        .finish()
                        .exits(0)
                        .err())
                .contains("node1 stays out");
        play("-i slurm:gpu --transport ssh --resume").exits(0);
        assertThat(drained()).containsExactly("node2 a new fan");
    }

    @Test
    void srunStartsTheRanksOfPairsAndGroups() {
        shell(Needs.CHECKOUT
                + "/lab/cluster/make-image image.tar; echo 'import: [preflight.yaml, parts/groups]' >site.yaml");
        for (int node = 2; node <= 4; node++) {
            lab.faults(node, "healthy");
            lab.on(node, "mount -t tmpfs tmpfs /usr/local; tar -C / -xf " + lab.folder + "/image.tar ./usr/local");
        }
        Ran ran = lab.shell(
                        "checkrun play site.yaml -o json -i slurm:gpu -l 'node[2-4]' --stages pairs,groups -e sysroot=/run/sim-node/sysroot")
                .finish();
        assertThat(ran.code()).as(ran.findings(null)).isZero();
        assertThat(lab.loads(2)).contains(" node2:3".repeat(8) + " node3:3".repeat(8) + " node4:3".repeat(8));
    }

    @Test
    void aTypoDrainsNothing() {
        assertThat(play("-i slurm:gpu --drain -e word=node").exits(1).err()).contains("4 of 4 hosts failed");
        lab.shell(
                        "sed s/hostname/hostnam/ p.yaml | sed 's/; cat.*true,/,/' >typo.yaml; checkrun play typo.yaml -i slurm:gpu -l node1 --drain")
                .finish()
                .exits(3);
        assertThat(drained()).isEmpty();
    }

    @Test
    void aKilledControllerLeavesNothingOnTheNode() {
        lab.on(1, "echo 600 >/tmp/pause");
        Started run = lab.shell("exec checkrun play p.yaml -i slurm:gpu -l node1");
        Eventually.holds("the load", () -> wasLoaded(1));
        run.signal("KILL");
        Eventually.holds("the undo", () -> !lab.on(1, "ls /tmp; ps -eo args").matches("(?s).*(pause\n|sleep 600).*"));
    }

    @Test
    void theHooksDrainOnlyWhenAllowedAndNeverForANewPlaybook() {
        String hooks = lab.folder.resolve("hooks").toString();
        shell("mkdir " + hooks + "; cp " + Needs.CHECKOUT + "/examples/slurm/* " + hooks
                + "; grep -v burn p.yaml >light.yaml");
        Function<String, Integer> hook = line -> Integer.valueOf(lab.on(
                        1,
                        "printf '%s\\n' CHECKRUN=" + Started.LAUNCHER + " CHECKRUN_PLAYBOOK=" + lab.folder
                                + "/light.yaml CHECKRUN_STATE=/tmp/hook " + line.replaceFirst(":.*", "") + " >" + hooks
                                + "/checkrun.conf; JAVA_HOME=" + System.getProperty("java.home") + " SLURM_CONF="
                                + lab.folder + "/lab/slurm/slurm.conf SLURMD_NODENAME=node1 " + hooks + "/"
                                + line.replaceFirst(".*:", "") + " >&2 && echo 0 || echo $?")
                .strip());
        lab.on(1, "sed -i 's/stdout.startsWith(host.name), //' " + lab.folder + "/light.yaml; echo bad >/tmp/state");
        assertThat(hook.apply("CHECKRUN_PROLOG_DRAINS=yes:prolog"))
                .as("it has never passed")
                .isZero();
        hook.apply("A=1:health-check");
        assertThat(drained()).isEmpty();
        hook.apply("CHECKRUN_DRAIN=yes:health-check");
        assertThat(drained()).singleElement().asString().startsWith("node1 checkrun: state");

        lab.on(1, "rm /tmp/state");
        hook.apply("CHECKRUN_DRAIN=yes:health-check");
        assertThat(drained()).isEmpty();
        assertThat(hook.apply("A=1:prolog")).isZero();
        lab.on(1, "echo bad >/tmp/state");
        assertThat(hook.apply("CHECKRUN_PROLOG_DRAINS=yes:prolog")).isOne();
    }
}
