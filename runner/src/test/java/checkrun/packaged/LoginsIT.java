package checkrun.packaged;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Eventually;
import checkrun.Needs;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.text.ShellWords;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which people already reach their nodes, with the packaged jar against OpenSSH and Dropbear. */
class LoginsIT {
    private static final String GATE = Lab.address(1);
    private static final String NODE = Lab.address(2);
    private static final String HIDDEN = "198.18.0.3";
    private static final AtomicInteger PORTS = new AtomicInteger(2200);

    private static Lab lab;
    private static Cli files;
    private static String home;
    private static String playbook;

    @BeforeEach
    void up() throws IOException {
        if (lab == null) {
            lab = new Lab(2);
            files = new Cli(lab.folder);
            home = lab.onController("echo ~").strip();
            playbook = files.file(
                    "p.yaml",
                    "stages: [{id: s, checks: [{id: c, run: 'hostname; id -un', expect: [\"stdout.startsWith('node2')\"]}]}]");
            // Accounts of the node's own: a password "secret", and the controller's key.
            lab.on(2, """
                    mkdir -m 755 /run/ops /run/ops/.ssh; cp /root/.ssh/authorized_keys /run/ops/.ssh; chmod 644 /run/ops/.ssh/*; chmod 1777 /tmp
                    grep -E '^(root|sshd):' /etc/passwd > /run/passwd; : > /run/shadow
                    hash=$(perl -e 'print crypt("secret", q($6$salt$))')
                    for shell in bash dash zsh tcsh ash; do
                      echo "$shell:x:4242:4242::/run/ops:$(command -v $shell || echo /run/ash)" >> /run/passwd; echo "$shell:$hash:::::::" >> /run/shadow
                    done
                    echo 'root:*:::::::' >> /run/shadow; ln -s "$(command -v busybox)" /run/ash; cut -d: -f7 /run/passwd > /run/shells
                    for file in passwd shadow shells; do mount --bind /run/$file /etc/$file; done; chmod 755 /run /root
                    """);
        }
        lab.onController(": > ~/.ssh/config");
    }

    @AfterAll
    static void down() {
        if (lab != null) {
            lab.close();
        }
    }

    /** Starts another sshd on node 2, and returns its address. */
    private static String sshd(String options) {
        int port = PORTS.incrementAndGet();
        lab.on(
                2,
                "/usr/sbin/sshd -f /dev/null -h " + home + "/../node2/host_key -o StrictModes=no -o PidFile=none -p "
                        + port + " " + options);
        return NODE + ":" + port;
    }

    private static Ran play(String hosts, String... flags) {
        return with("A=1", hosts, flags);
    }

    private static Ran with(String variable, String hosts, String... flags) {
        return Started.in(lab.folder, lab.command(List.of(variable), playbook, hosts + ",", flags))
                .finish();
    }

    @ParameterizedTest
    @ValueSource(strings = {"openssh", "dropbear"})
    void everyLoginShellWorksForAnotherUser(String server) {
        Stream.of("zsh", "tcsh", "busybox", "dropbear").forEach(Needs::program);
        String address = NODE;
        if (server.equals("dropbear")) {
            lab.on(
                    2,
                    "chown -R 4242 /run/ops; dropbearkey -t ed25519 -f /run/dropbear_key; dropbear -r /run/dropbear_key -p 2022 -P /run/dropbear.pid");
            address += ":2022";
        }
        String suffix = "@" + address;
        String hosts = Stream.of("bash", "dash", "zsh", "tcsh", "ash", "root")
                .map(user -> user + suffix)
                .collect(joining(","));
        assertThat(play(hosts, "--host-keys", "accept-new").exits(0).statuses(null, "c"))
                .hasSize(6)
                .containsOnly("passed");
    }

    @Test
    void sshConfigNamesTheHostAndOneJumpConnectionServesAll() throws IOException {
        files.file("lab/home/.ssh/config", "Include conf.d/*\nHost gate\n  HostName " + GATE + "\n");
        files.file(
                "lab/home/.ssh/conf.d/gpus",
                "Match originalhost gpu-*\n  HostName " + HIDDEN + "\n  HostKeyAlias " + NODE + "\n  ProxyJump gate\n");
        Path log = lab.folder.resolve("lab/node1.log");
        long before = Files.readAllLines(log).stream()
                .filter(line -> line.startsWith("Accepted"))
                .count();
        assertThat(play("gpu-[1-8]").exits(0).statuses(null, "c")).hasSize(8);
        assertThat(Files.readAllLines(log).stream()
                        .filter(line -> line.startsWith("Accepted"))
                        .count())
                .isEqualTo(before + 1);
    }

    @Test
    void jumpChainsAndProxyCommandsReachAHiddenNode() {
        play(HIDDEN, "-J", GATE + ",root@" + NODE + ":22", "--host-keys", "accept-new")
                .exits(0);
        assertThat(play(HIDDEN + ":1", "-J", GATE).exits(3).findings(null))
                .contains("the jump host " + GATE + " could not reach it");
        assertThat(play(HIDDEN, "-J", GATE + ":1").exits(3).findings(null))
                .contains("jump host " + GATE + ":1: ", "Connection refused");
        String ssh =
                "ssh -F /dev/null -i %d/.ssh/id_ed25519 -o UserKnownHostsFile=%d/.ssh/known_hosts -W %h:%p " + GATE;
        files.file("lab/home/.ssh/config", "Host loop\n  ProxyJump loop\nHost *\n  ProxyCommand " + ssh + "\n");
        Ran ran = play(HIDDEN + "," + HIDDEN + ":1,loop").exits(3);
        assertThat(ran.statuses(HIDDEN, "c")).containsExactly("passed");
        assertThat(ran.findings(null)).contains("ProxyCommand said: ", "Connection refused", "leads in a circle");
    }

    @Test
    void aJumpHostThatDiesMakesItsHostsUnreachableAndNothingRunsTwice() {
        String slow = files.checks(
                "- {id: c, run: '[ {{ host.name }} = direct ] || { echo ran >> /run/ran; sleep 600; }', timeout: 10m}");
        files.file(
                "lab/home/.ssh/config",
                "Host behind direct\n  HostName " + NODE + "\nHost behind\n  ProxyJump " + GATE + "\n");
        Started run = lab.start(slow, "behind,direct");
        Eventually.holds(
                "the command",
                () -> !lab.on(2, "cat /run/ran 2>/dev/null || true").isEmpty());
        lab.on(1, "ip link set eth0 down");
        try {
            Ran ran = run.finish().exits(3);
            assertThat(ran.statuses(null, "c")).containsExactly("unreachable", "passed");
            assertThat(lab.on(2, "cat /run/ran")).isEqualTo("ran\n");
            Eventually.within(
                    30,
                    "the node's own clean-up",
                    () -> lab.on(2, "pgrep -fx 'sleep 600' || true").isEmpty());
        } finally {
            lab.on(1, "ip link set eth0 up");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ed25519", "rsa -b 2048", "ecdsa -m PEM"})
    void lockedKeysWorkByPassphraseOrThroughAnAgent(String type) {
        String key = home + "/" + type.split(" ")[0];
        String agent = lab.onController("ssh-keygen -q -N '' -f " + key + " -t " + type + "; eval $(ssh-agent -a " + key
                        + ".sock) >/dev/null; echo $SSH_AGENT_PID;" + " ssh-add -q " + key
                        + "; ssh-keygen -q -p -N secret " + (type.contains("PEM") ? "-m PEM" : "") + " -f " + key
                        + " >/dev/null")
                .strip();
        try {
            String node = sshd("-o AuthorizedKeysFile=" + key + ".pub");
            with("SSH_AUTH_SOCK=" + key + ".sock", node).exits(0);
            if (type.equals("ed25519")) {
                lab.onController("cp " + key + " " + key + "-alone");
                files.file("lab/home/.ssh/config", "IdentitiesOnly yes\nBatchMode yes");
                with("SSH_AUTH_SOCK=" + key + ".sock", node, "--private-key", key + "-alone")
                        .exits(0);
            }
            with("CHECKRUN_SSH_PASSPHRASE=secret", node, "--private-key", key).exits(0);
            assertThat(with("CHECKRUN_SSH_PASSPHRASE=guess", node, "--private-key", key)
                            .exits(3)
                            .findings(null))
                    .contains("the passphrase is wrong");
        } finally {
            lab.onController("kill " + agent);
        }
    }

    @Test
    void userAndHostCertificatesAreHonoured() {
        lab.onController("""
                cd; for key in ca signed; do ssh-keygen -q -N '' -f $key -t ed25519; done; ssh-keygen -q -N '' -f signed-rsa -t rsa -b 2048
                ssh-keygen -q -s ca -I user -n root signed.pub signed-rsa.pub; mv signed-rsa-cert.pub elsewhere.pub
                for name in %s other; do cp ../node2/host_key.pub $name.pub; ssh-keygen -q -s ca -h -I host -n $name $name.pub; done
                echo "@cert-authority * $(cat ca.pub)" > authority
                """.formatted(NODE));
        String trusting =
                "-o AuthorizedKeysFile=none -o TrustedUserCAKeys=" + home + "/ca.pub -o HostCertificate=" + home + "/";
        String node = sshd(trusting + NODE + "-cert.pub");
        play(node, "--private-key", home + "/signed", "--known-hosts", home + "/authority")
                .exits(0);
        files.file(
                "lab/home/.ssh/config",
                "IdentityFile ~/signed-rsa\nCertificateFile ~/elsewhere.pub\nUserKnownHostsFile ~/authority\n");
        Ran ran = play(node + "," + sshd(trusting + "other-cert.pub")).exits(3);
        assertThat(ran.json().get("hosts").findValuesAsText("status")).containsExactly("passed", "unreachable");
    }

    @Test
    void aPasswordComesFromTheEnvironmentOrAPromptAndIsNeverRecorded() throws IOException {
        String node = "dash@" + sshd("-o PubkeyAuthentication=no -o KbdInteractiveAuthentication=no");
        assertThat(play(node).exits(3).findings(null)).contains("(the server takes password)", "no password was given");
        assertThat(with("CHECKRUN_SSH_PASSWORD=guess", node).exits(3).findings(null))
                .contains("the password was refused")
                .doesNotContain("guess");
        Path record = with("CHECKRUN_SSH_PASSWORD=secret", node).exits(0).record();
        for (File file : record.toFile().listFiles()) {
            assertThat(Files.readString(file.toPath())).doesNotContain("secret");
        }
        assertThat(typing(playbook, node + ",", List.of("-k"), "SSH password:", "secret"))
                .contains("exit 0")
                .doesNotContain("secret");
    }

    @Test
    void keyboardInteractiveWorksAndAnAlgorithmThatWeLackIsNamed() {
        lab.on(
                2,
                "printf '%s required pam_unix.so nodelay\\n' auth account session > /run/pam; mount --bind /run/pam /etc/pam.d/sshd");
        String node = "dash@" + sshd("-o UsePAM=yes -o AuthenticationMethods=keyboard-interactive");
        String narrow = sshd("-o Ciphers=chacha20-poly1305@openssh.com");
        Ran ran = with("CHECKRUN_SSH_PASSWORD=secret", node + "," + narrow).exits(3);
        assertThat(ran.statuses(node, "c")).as(ran.findings(null)).containsExactly("passed");
        assertThat(ran.findings(narrow)).contains("none of the algorithms that it offers: chacha20");
        assertThat(with("CHECKRUN_SSH_PASSWORD=guess", node).exits(3).findings(null))
                .contains("the password was refused");
    }

    /** Runs on a terminal with both output streams redirected, answers each prompt, and returns the screen. */
    private static String typing(String checks, String hosts, List<String> flags, String... promptsAndAnswers) {
        String socket = "tmux" + PORTS.incrementAndGet();
        Function<List<String>, Ran> tmux = words -> Started.in(
                        lab.folder,
                        Stream.concat(Stream.of(Needs.program("tmux"), "-S", socket, "-f", "/dev/null"), words.stream())
                                .toList())
                .finish();
        Supplier<String> screen =
                () -> tmux.apply(List.of("capture-pane", "-p", "-J")).out();
        String command = "XDG_STATE_HOME=$PWD "
                + ShellWords.line(lab.command(List.of(), checks, hosts, flags.toArray(String[]::new)))
                + " > out.json 2>&1; echo exit $?; grep message out.json; sleep 600";
        tmux.apply(List.of("new-session", "-d", "sh", "-c", command)).exits(0);
        try {
            for (int i = 0; i < promptsAndAnswers.length; i += 2) {
                String prompt = promptsAndAnswers[i];
                Eventually.holds(prompt, () -> screen.get().contains(prompt));
                tmux.apply(List.of("send-keys", promptsAndAnswers[i + 1], "Enter"))
                        .exits(0);
            }
            Eventually.holds("the end", () -> screen.get().contains("exit "));
            return screen.get();
        } finally {
            tmux.apply(List.of("kill-server"));
        }
    }

    /** Two hosts share the one prompt for a key that has no .pub file. */
    private static void entersAContainerAsRootAfterBothPrompts() {
        lab.onController("cd; cp .ssh/id_ed25519 locked; ssh-keygen -q -p -a 1 -N sesame -f locked");
        lab.on(2, "podman run -d --network=host -e WHERE=box --name box " + Lab.IMAGE + " sleep 600");
        String checks = files.checks("- {id: c, run: 'echo $WHERE $(id -u)', expect: [stdout.trim() == 'box 0']}");
        List<String> flags = List.of("-b", "-K", "--container", "box", "--private-key", home + "/locked");
        assertThat(typing(
                        checks,
                        "bash@" + NODE + ",dash@" + NODE,
                        flags,
                        "sudo password:",
                        "secret",
                        "Passphrase for",
                        "sesame"))
                .contains("exit 0")
                .doesNotContain("secret", "sesame");
    }

    @Test
    void sudoWorksWithAndWithoutAPassword() throws IOException {
        Needs.program("sudo");
        lab.on(2, """
                printf 'Defaults !fqdn\\nbash ALL=(ALL) NOPASSWD: ALL\\ndash ALL=(ALL) ALL\\n' > /run/sudoers; chmod 440 /run/sudoers
                sed -i 's/^\\(bash:x:\\)4242/\\14243/; s/^\\(dash:x:\\)4242/\\14244/' /run/passwd; cat /run/passwd > /etc/passwd
                echo '127.0.0.1 localhost node2' > /run/hosts; for file in sudoers hosts; do mount --bind /run/$file /etc/$file; done
                """);
        try {
            String checks = files.checks("""
                    - {id: own, run: id -u, expect: [stdout.trim() != '0']}
                    - {id: root, run: 'id -u; echo $SSH_CONNECTION; ps -eo args', become: true, expect: ['stdout.startsWith("0\\n198.19.")']}
                    """);
            String hosts = Stream.of("bash", "dash", "zsh")
                    .map(user -> user + "@" + NODE)
                    .collect(joining(","));
            BiFunction<String, String, Ran> run = (password, flag) -> Started.in(
                            lab.folder,
                            lab.command(List.of("CHECKRUN_BECOME_PASSWORD=" + password), checks, hosts, flag))
                    .finish();
            Ran each = run.apply("secret", "-v").exits(3);
            assertThat(each.statuses(null, "own")).containsOnly("passed");
            assertThat(each.statuses(null, "root"))
                    .as(each.findings(null))
                    .containsExactly("passed", "passed", "unknown");
            assertThat(each.findings(null)).contains("could not become root", "sudoers");
            assertThat(Files.readString(each.record().resolve("evidence.jsonl")))
                    .contains("sudo -k -S")
                    .doesNotContain("secret");
            Ran all = run.apply("", "-b").exits(1);
            assertThat(all.statuses("bash@" + NODE, null)).containsExactly("failed", "passed");
            assertThat(all.findings("dash@" + NODE)).contains("a password is required");
            assertThat(run.apply("guess", "-b").findings("dash@" + NODE)).contains("incorrect password");
            entersAContainerAsRootAfterBothPrompts();
        } finally {
            lab.on(2, "sed 's/:424[34]:/:4242:/' /run/passwd > /etc/passwd");
        }
    }

    @Test
    void maxStartupsRefusalsAreRetriedAndASilentServerIsGivenUp() {
        int port = Integer.parseInt(sshd("-o MaxStartups=3").split(":")[1]);
        lab.on(2, "setsid busybox nc -ll -p 2999 -e sleep 600 </dev/null >/dev/null 2>&1 & echo $! > /run/silent");
        files.file(
                "lab/home/.ssh/config",
                "Host silent\n  Port 2999\n  ConnectTimeout 2\nHost *\n  HostName " + NODE + "\n  Port " + port + "\n");
        Ran ran = play("gpu-[1-12],silent").exits(3);
        lab.on(2, "pkill -s $(cat /run/silent)");
        assertThat(ran.findings(null)).hasLineCount(1).contains("port 2999: no answer within 2s");
    }
}
