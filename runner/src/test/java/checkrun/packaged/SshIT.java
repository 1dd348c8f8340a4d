package checkrun.packaged;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Eventually;
import checkrun.Needs;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The packaged jar against real OpenSSH. The nodes have only an Ed25519 key, which needs the multi-release jar. */
class SshIT {
    private static final String NODE = Lab.address(1);

    private static Lab lab;
    private static Cli files;
    private static String playbook;

    // Not before all: a skip there would not be counted.
    @BeforeEach
    void up() throws IOException {
        lab = lab == null ? Lab.ofSshd(1) : lab;
        files = new Cli(lab.folder);
        playbook = files.file(
                "name.yaml", "stages: [{id: s, checks: [{id: c, run: hostname, expect: [stdout.trim() == 'node1']}]}]");
    }

    @AfterAll
    static void down() {
        if (lab != null) {
            lab.close();
        }
    }

    private static String keyOf(String command) {
        return String.join(
                " ", List.of(lab.onController(command).strip().split(" ")).subList(0, 2));
    }

    private static String nodesKey() {
        return keyOf("cat ~/../node1/host_key.pub");
    }

    private static Ran withKnownHosts(String lines, String... flags) {
        String[] all = Stream.concat(Stream.of("--known-hosts", files.file("known", lines + "\n")), Stream.of(flags))
                .toArray(String[]::new);
        return lab.play(playbook, lab.hosts("", 1), all);
    }

    /** Runs the commands in a finding's advice. */
    private static void follow(Ran refused) {
        lab.onController(
                refused.result("connect").get("advice").asText().lines().skip(1).collect(joining("\n")));
        lab.play(playbook, lab.hosts("", 1), "--known-hosts", lab.folder + "/known")
                .exits(0);
    }

    @Test
    void anUnknownOrChangedKeyIsRefusedAndTheAdviceMendsIt() {
        Ran unknown = withKnownHosts("").exits(3);
        assertThat(unknown.findings("node1"))
                .contains(
                        "is unknown",
                        lab.onController("ssh-keygen -lf ~/../node1/host_key.pub")
                                .split(" ")[1]);
        follow(unknown);
        Ran changed = withKnownHosts("# nodes\n" + NODE + " " + keyOf("cat ~/.ssh/id_ed25519.pub"))
                .exits(3);
        assertThat(changed.findings("node1")).contains("has changed", "known:2");
        follow(changed);
    }

    @Test
    void acceptNewAddsAnUnknownKeyAndStillRefusesAChangedOne() {
        withKnownHosts("# nodes", "--host-keys", "accept-new").exits(0);
        assertThat(lab.folder.resolve("known")).hasContent("# nodes\n" + NODE + " " + nodesKey());
        assertThat(withKnownHosts(NODE + " " + keyOf("cat ~/.ssh/id_ed25519.pub"), "--host-keys", "accept-new")
                        .exits(3)
                        .findings("node1"))
                .contains("has changed");
    }

    @Test
    void hashedWildcardNegatedAndRevokedEntriesAreHonoured() {
        withKnownHosts(lab.onController("ssh-keyscan -H " + NODE)).exits(0);
        withKnownHosts("198.19.0.* " + nodesKey()).exits(0);
        withKnownHosts("198.19.0.*,!" + NODE + " " + nodesKey()).exits(3);
        assertThat(withKnownHosts(NODE + " " + nodesKey() + "\n@revoked * " + nodesKey())
                        .exits(3)
                        .findings("node1"))
                .contains("is revoked");
    }

    @Test
    void revokedHostKeysAreRefusedAndTheSystemsFileIsNeverWritten() {
        String global = files.file("global", "");
        String base = "UserKnownHostsFile none\nStrictHostKeyChecking no\nGlobalKnownHostsFile " + global + "\n";
        String config = files.file(
                "revoking",
                base + "Match originalhost revoked\n  RevokedHostKeys " + files.file("revoked", nodesKey())
                        + "\nHost *\n  HostName " + NODE);
        Ran ran = lab.play(playbook, "fresh,revoked", "--ssh-config", config).exits(3);
        assertThat(ran.statuses(null, "c")).containsExactly("passed", "blocked");
        assertThat(ran.findings("revoked")).contains("is revoked");
        assertThat(Path.of(global)).isEmptyFile();
    }

    @Test
    void anotherKeyOnAnotherPortIsUnknownAndNotChanged() {
        lab.on(1, """
                ssh-keygen -q -t ecdsa -N '' -f /run/ecdsa; ssh-keygen -q -t rsa -b 2048 -N '' -f /run/rsa
                /usr/sbin/sshd -f /dev/null -p 62216 -h /run/ecdsa -h /run/rsa -o UsePAM=no -o StrictModes=no -o PidFile=none
                """);
        assertThat(withKnownHosts(NODE + " " + nodesKey(), "--port", "62216")
                        .exits(3)
                        .findings("node1"))
                .contains("[" + NODE + "]:62216", "is unknown");
        // Only the less preferred of its two keys is known.
        withKnownHosts(lab.onController("ssh-keyscan -t rsa -p 62216 " + NODE), "--port", "62216")
                .exits(0);
    }

    @Test
    void aRefusedLoginSaysWhatWasOffered() {
        lab.onController(
                "cd; ssh-keygen -q -t ed25519 -N '' -f stranger; cp .ssh/id_ed25519 locked; ssh-keygen -q -p -N secret -f locked");
        String home = lab.onController("echo ~").strip();
        assertThat(lab.play(playbook, lab.hosts("", 1), "--private-key", home + "/stranger")
                        .exits(3)
                        .findings("node1"))
                .contains(
                        "login as root@" + NODE + " port 22 was refused (the server takes publickey)",
                        "stranger: the server refused it");
        assertThat(lab.play(
                                playbook,
                                lab.hosts("", 1),
                                "--private-key",
                                home + "/locked",
                                "--ssh-config",
                                files.file("batch", "BatchMode yes"))
                        .exits(3)
                        .findings("node1"))
                .contains("needs a passphrase");
    }

    @Test
    void aProcessThatSurvivesSigkillIsReportedAndItsHostLeftAlone() throws IOException {
        // A task in a frozen version-1 control group acts on no signal, like one stuck in a driver.
        Path freezer = Path.of("/sys/fs/cgroup/freezer");
        Needs.that(Files.isDirectory(freezer), "needs the version-1 freezer");
        Path group =
                Files.createDirectory(freezer.resolve(lab.folder.getFileName().toString()));
        try {
            Ran ran = lab.play(
                            files.checks("""
                    - id: stuck
                      run: sleep 600 & echo $! > /run/stuck; sleep 0.5; echo $! > GROUP/tasks; echo FROZEN > GROUP/freezer.state; wait
                      timeout: 3s
                      severity: warn
                    - {id: later, run: 'true'}
                    """.replace("GROUP", group.toString())),
                            lab.hosts("kill_grace=1s", 1),
                            "--keep-going")
                    .exits(1);
            assertThat(ran.findings("node1"))
                    .containsOnlyOnce("process " + lab.on(1, "cat /run/stuck").strip() + " survived SIGKILL");
            assertThat(ran.status("later")).isEqualTo("blocked");
        } finally {
            Files.writeString(group.resolve("freezer.state"), "THAWED");
            Eventually.holds("an empty control group", () -> group.toFile().delete());
        }
    }
}
