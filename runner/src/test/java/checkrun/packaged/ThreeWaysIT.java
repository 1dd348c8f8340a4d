package checkrun.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Eventually;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.shell.Waiting;
import checkrun.shell.Watch;
import checkrun.text.ShellWords;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The whole checklist by each way in, with the packaged jar. */
class ThreeWaysIT {
    private static final String SIXTEEN_RANKS =
            "pair 16 -n 2 -w 1 -b 8M -e 128M -f 2 -g 1 -t 1" + " node1:3".repeat(8) + " node2:3".repeat(8);

    private static Lab lab;

    // Not before all: a skip there would not be counted.
    @BeforeEach
    void up() throws IOException {
        lab = lab == null ? new Lab(3) : lab;
    }

    @AfterAll
    static void down() {
        if (lab != null) {
            lab.close();
        }
    }

    @AfterEach
    void reset() {
        for (int node = 1; lab != null && node <= 3; node++) {
            lab.on(node, "ip link set eth0 up; podman rm -af -t 0");
            lab.faults(node, "healthy");
        }
    }

    /** Section 1 of the checklist. */
    private static void startContainers() {
        for (int node = 1; node <= 2; node++) {
            lab.on(
                    node,
                    "podman run -d --privileged --network=host --ipc=host --name hw-check " + Lab.IMAGE
                            + " sh -c 'while :; do sleep 9999 & wait; done'");
        }
    }

    /** Section 7.1 of the checklist. */
    private static void startTheNodesOwnSshd() {
        String inside = "podman exec hw-check sh -ec ";
        StringBuilder keys = new StringBuilder(lab.onController("cat ~/.ssh/id_ed25519.pub"));
        for (int node = 1; node <= 2; node++) {
            keys.append(
                    lab.on(
                            node,
                            inside
                                    + ShellWords.quoted(
                                            "mkdir -m 700 /root/.ssh; ssh-keygen -q -t rsa -b 2048 -N '' -f /root/.ssh/id_rsa; cat /root/.ssh/id_rsa.pub")));
        }
        for (int node = 1; node <= 2; node++) {
            lab.on(
                    node,
                    inside
                            + ShellWords.quoted("echo '" + keys
                                    + "' > /root/.ssh/authorized_keys; mkdir -p /run/sshd; /usr/sbin/sshd"));
            lab.onController("ssh-keyscan -p 62216 " + Lab.address(node) + " >> ~/.ssh/known_hosts");
        }
    }

    private static List<String> things() {
        return IntStream.rangeClosed(1, 3).mapToObj(lab::inventoryOfThings).toList();
    }

    private static void isLeftAsItWas(List<String> before, long endedAtNanos) {
        List<String> now = things();
        while (!now.equals(before) && System.nanoTime() - endedAtNanos < TimeUnit.SECONDS.toNanos(30)) {
            Waiting.pause(Duration.ofMillis(500), Watch.PATIENT);
            now = things();
        }
        assertThat(now).isEqualTo(before);
    }

    private static Ran playLeavingNothing(String hosts, String... flags) {
        List<String> before = things();
        Ran ran = lab.play("preflight.yaml", hosts, flags);
        isLeftAsItWas(before, System.nanoTime());
        return ran;
    }

    private static void allReady(Ran ran) {
        // The image lacks some tools of the checks that only warn.
        assertThat(List.of("container", "copy", "links", "collective", "consistency", "pairs"))
                .as(ran.exits(0).findings(null))
                .allMatch(stage -> ran.host("node1")
                        .get("stages")
                        .path(stage)
                        .asText("passed")
                        .equals("passed"));
        assertThat(ran.json().get("hosts").findValuesAsText("ready")).containsOnly("true");
        assertThat(ran.json().get("simulated").asBoolean()).isTrue();
        assertThat(lab.loads(1))
                .contains("muMemcpyTest 2", "muMemcpyTest 3", "alltoall 8", "allreduce 8", SIXTEEN_RANKS);
    }

    @Test
    void straightIntoTheContainersSshd() {
        startContainers();
        startTheNodesOwnSshd();
        String hosts = lab.hosts("ansible_port=62216", 1, 2);
        Ran ran = playLeavingNothing(hosts);
        allReady(ran);
        assertThat(ran.results("node1", "ping-management").get(0).get("command").asText())
                .endsWith(" 198.19.0.3");
        assertThat(ran.results("node1", "ping-training").get(0).get("command").asText())
                .endsWith("-I bond0 198.18.0.3");

        lab.on(
                2,
                "podman exec hw-check sh -c 'grep -v ssh-rsa /root/.ssh/authorized_keys > /k; cat /k > /root/.ssh/authorized_keys'");
        Ran refused = playLeavingNothing(hosts, "--stages", "pairs").exits(1);
        assertThat(refused.statuses(null, "peer-login")).containsExactly("failed", "failed");
        assertThat(refused.findings("node2"))
                .contains("on node1: cannot log in to node2 at 198.18.0.3 port 62216", "Permission denied");
    }

    @Test
    void intoARunningContainer() {
        startContainers();
        String hosts = lab.hosts("", 1, 2);
        Ran without = playLeavingNothing(hosts, "--container", "hw-check", "--stages", "pairs")
                .exits(1);
        assertThat(without.results("node1", "peer-login").get(0).get("advice").asText())
                .contains(
                        "--start-sshd",
                        "ssh-keygen -t rsa -N '' -f /root/.ssh/id_rsa",
                        "mkdir -p /run/sshd\n  /usr/sbin/sshd");
        // As in images that lock root's password.
        lab.on(2, "podman exec hw-check sh -ec " + ShellWords.quoted("""
                printf 'root:x:0:0::/root:/bin/sh\\nsshd:x:100:65534::/:/bin/false\\n' > /etc/passwd; echo 'root:!locked:::::::' > /etc/shadow
                mkdir /etc/pam.d; printf '%s required pam_permit.so\\n' auth account session > /etc/pam.d/sshd
                """));
        allReady(playLeavingNothing(hosts, "--container", "hw-check", "--start-sshd"));
        assertThat(lab.play("preflight.yaml", hosts, "--container", "absent", "--keep-going")
                        .exits(3)
                        .findings("node1"))
                .contains("no container named absent is running")
                .hasLineCount(1);
    }

    @Test
    void fromAnImageBesideAContainerThatHasThePort() {
        startContainers();
        startTheNodesOwnSshd();
        lab.on(3, "podman rmi -af");
        String hosts = lab.hosts("", 1, 2, 3);
        Ran never = playLeavingNothing(lab.hosts("", 3), "--image", Lab.IMAGE, "--pull", "never")
                .exits(1);
        assertThat(never.findings("node3")).contains("is not on the node, and --pull is never");
        Ran ran = playLeavingNothing(lab.hosts("", 1, 2, 3), "--image", Lab.IMAGE);
        allReady(ran);
        assertThat(ran.err()).contains("node3: image: ");
        assertThat(ran.results("node1", "peer-login").get(0).get("command").asText())
                .startsWith("ssh -p 62217 ");
        assertThat(lab.loads(3)).contains("node3:3 node1:3");
        assertThat(lab.play("preflight.yaml", hosts, "--image", Lab.IMAGE + ":absent")
                        .exits(1)
                        .findings("node2"))
                .contains("could not be pulled");
        assertThat(playLeavingNothing(hosts, "--image", Lab.IMAGE, "-e", "container_runtime=absent")
                        .exits(1)
                        .findings("node1"))
                .contains("no shell started in the container");
    }

    @Test
    void eachNodesRanksGetItsOwnGidIndex() {
        lab.faults(2, "gid-elsewhere");
        String hosts = new Cli(lab.folder)
                .file("mixed.txt", "198.19.0.2 mccl_env=MCCL_OWN=1\n198.19.0.3 mccl_env=MCCL_IB_GID_INDEX=1\n");
        lab.play(
                        "preflight.yaml",
                        hosts,
                        "--image",
                        Lab.IMAGE,
                        "--stages",
                        "network,pairs",
                        "-e",
                        "sysroot=/run/sim-node/sysroot")
                .exits(0);
        assertThat(lab.loads(1)).contains(" node1:3".repeat(8) + " node2:1".repeat(8));
    }

    @Test
    void oneNodeNeedsNoTrainingInterface() {
        Ran ran = lab.play("preflight.yaml", lab.hosts("iface=bond9", 1), "--image", Lab.IMAGE)
                .exits(0);
        assertThat(ran.findings("node1")).contains("there is no interface bond9", "bond0 (198.18.0.2)");
        assertThat(ran.status("allreduce")).isEqualTo("passed");
    }

    @ParameterizedTest
    @CsvSource({
        "image, KILL",
        "image, INT",
        "image, cut",
        "container, KILL",
        "direct, KILL",
        "direct, timeout",
        "image, container"
    })
    void howeverAHungPairTestEndsNothingIsLeftWithinThirtySeconds(String way, String ending) {
        List<String> flags = new ArrayList<>(
                List.of("--stages", "pairs", "-e", "collective_timeout=" + (ending.equals("timeout") ? "15s" : "10m")));
        if (way.equals("image")) {
            flags.addAll(List.of("--image", Lab.IMAGE));
        } else {
            startContainers();
        }
        if (way.equals("container")) {
            flags.addAll(List.of("--container", "hw-check", "--start-sshd"));
        } else if (way.equals("direct")) {
            startTheNodesOwnSshd();
        }
        lab.faults(2, "ranks-ignore-sigterm");
        lab.faults(1, "pair-hangs ranks-ignore-sigterm");
        List<String> before = things();
        Started run = lab.start(
                "preflight.yaml",
                lab.hosts(way.equals("direct") ? "ansible_port=62216" : "", 1, 2),
                flags.toArray(String[]::new));
        Eventually.holds("sixteen ranks", () -> lab.loads(1).contains(SIXTEEN_RANKS));
        assertThat(lab.on(2, "pgrep -cx rank")).isEqualTo("8\n");
        switch (ending) {
            case "cut" -> List.of(1, 2).forEach(node -> lab.on(node, "ip link set eth0 down"));
            case "container" -> lab.on(1, "podman kill -a");
            case "timeout" ->
                assertThat(run.finish().exits(1).findings("node2")).contains("timed out after 15s");
            default -> run.signal(ending);
        }
        isLeftAsItWas(before, System.nanoTime());
        run.finish()
                .exits(Map.of("KILL", 137, "INT", 130, "cut", 3, "container", 3, "timeout", 1)
                        .get(ending));
    }
}
