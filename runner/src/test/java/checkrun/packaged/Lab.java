package checkrun.packaged;

import static java.util.stream.Collectors.joining;

import checkrun.Needs;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cluster of lab/cluster/lab: real sshd, Podman and Open MPI in namespaces. Only cards and RDMA are simulated. */
final class Lab implements AutoCloseable {
    static final String IMAGE = "198.19.255.254:5000/training";

    private static final String SCRIPT =
            Needs.CHECKOUT.resolve("lab/cluster/lab").toString();

    final Path folder;

    private final String dir;

    Lab(int nodes) throws IOException {
        this(nodes, "full");
    }

    /** Much quicker to start: it has no image, registry or simulated hardware. */
    static Lab ofSshd(int nodes) throws IOException {
        return new Lab(nodes, "sshd");
    }

    private Lab(int nodes, String kind) throws IOException {
        Ran check = Started.run(Path.of("target").toAbsolutePath(), SCRIPT, "check", kind);
        Needs.that(check.code() == 0, check.out().strip());
        folder = Files.createTempDirectory(Path.of("/var/tmp"), "checkrun-lab");
        dir = folder.resolve("lab").toString();
        Ran up = Started.run(folder, SCRIPT, "up", dir, String.valueOf(nodes), kind);
        if (up.code() != 0) {
            close();
        }
        up.exits(0);
    }

    static String address(int node) {
        return "198.19.0." + (node + 1);
    }

    String hosts(String suffix, int... nodes) {
        return new Cli(folder)
                .file(
                        "hosts.txt",
                        IntStream.of(nodes)
                                .mapToObj(n -> "node" + n + " ansible_host=" + address(n)
                                        + " simulated=true sysroot=/run/sim-node/sysroot " + suffix + "\n")
                                .collect(joining()));
    }

    /** The command line of a run, with these variables in its environment. */
    List<String> command(List<String> env, String playbook, String hosts, String... flags) {
        Stream<String> play =
                Stream.of(SCRIPT, "controller", dir, "env", "-u", "SSH_AUTH_SOCK", "--default-signal=INT");
        return Stream.of(
                        play,
                        env.stream(),
                        Stream.of(Started.LAUNCHER, "play", playbook, "-i", hosts, "-o", "json"),
                        Stream.of(flags))
                .flatMap(part -> part)
                .toList();
    }

    Started start(String playbook, String hosts, String... flags) {
        return Started.in(folder, command(List.of(), playbook, hosts, flags));
    }

    Ran play(String playbook, String hosts, String... flags) {
        return start(playbook, hosts, flags).finish();
    }

    /** Starts Slurm, with these lines added to its configuration. */
    void slurm(int nodes, String... settings) {
        Stream.of("slurmctld", "slurmd", "srun").forEach(Needs::program);
        Started.in(
                        folder,
                        Stream.concat(
                                        Stream.of(
                                                Needs.CHECKOUT
                                                        .resolve("lab/cluster/slurm")
                                                        .toString(),
                                                dir,
                                                String.valueOf(nodes)),
                                        Stream.of(settings))
                                .toList())
                .finish()
                .exits(0);
    }

    /** A shell line on the controller, with checkrun and the lab's Slurm at hand. */
    Started shell(String script) {
        return Started.in(
                folder,
                List.of(
                        SCRIPT,
                        "controller",
                        dir,
                        "env",
                        "-u",
                        "SSH_AUTH_SOCK",
                        "SLURM_CONF=" + dir + "/slurm/slurm.conf",
                        "PATH=" + Needs.CHECKOUT + ":" + System.getenv("PATH"),
                        "sh",
                        "-ec",
                        script));
    }

    String onController(String script) {
        return Started.run(folder, SCRIPT, "controller", dir, "sh", "-ec", script)
                .exits(0)
                .out();
    }

    String on(int node, String script) {
        return Started.run(folder, SCRIPT, "node", dir, String.valueOf(node), "sh", "-ec", script)
                .exits(0)
                .out();
    }

    void faults(int node, String faults) {
        Started.run(folder, SCRIPT, "faults", dir, String.valueOf(node), faults).exits(0);
    }

    /** What the simulated cards were asked to do. */
    String loads(int node) {
        return on(node, "cat /run/sim-node/loads 2>/dev/null || true");
    }

    /** Processes, containers and files, for comparing before and after a run. Sessions of sshd are sshd's own. */
    String inventoryOfThings(int node) {
        return on(node, """
                podman ps -a --format '{{.Names}}'
                ps -eo pid=,ppid=,stat=,args= | awk -v me=$$ '$1 != me && $2 != me && $3 !~ /Z/ && $5 !~ /^root/ { print $1, $4 }'
                find /tmp /dev/shm /root -mindepth 1 ! -name libpod_lock | sort
                for container in $(podman ps -q); do
                  # One that ends meanwhile gives a line that no other listing has.
                  (cd "/proc/$(podman inspect --format '{{.State.Pid}}' "$container")/root" && find tmp root run -mindepth 1 -path run/sim-node -prune -o -print | sort && find root -type f -exec cksum {} +) || echo "changing $$"
                done
                """);
    }

    @Override
    public void close() {
        Path target = Path.of("target").toAbsolutePath();
        Started.run(target, SCRIPT, "down", dir).exits(0);
        Started.run(target, "rm", "-rf", folder.toString()).exits(0);
    }
}
