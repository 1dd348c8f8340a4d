package checkrun.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Eventually;
import checkrun.Needs;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.record.RunRecord;
import checkrun.record.Verdict;
import checkrun.shell.Completion;
import checkrun.shell.Waiting;
import checkrun.shell.Watch;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The packaged jar on real sshd nodes that misbehave as lab/cluster/misbehaviour.tsv lists. */
class MisbehaviourIT {
    private static final Path CLUSTER = Needs.CHECKOUT.resolve("lab/cluster");
    private static final String PLAYBOOK = CLUSTER.resolve("misbehaviour.yaml").toString();

    private record Fault(String name, String status, int starts, String variables, String words) {
        static Fault of(String line) {
            String[] cells = line.replaceAll("\t-(?=\t|$)", "\t").split("\t", -1);
            return new Fault(cells[0], cells[1], Integer.parseInt(cells[2]), cells[3], cells[4]);
        }
    }

    private Lab lab;

    @AfterEach
    void down() {
        if (lab != null) {
            lab.close();
        }
    }

    /** Node N gets the Nth fault. */
    private void up(List<String> faults) throws IOException {
        lab = Lab.ofSshd(faults.size());
        for (int node = 1; node <= faults.size(); node++) {
            lab.on(node, "/run/misbehave before " + faults.get(node - 1));
        }
    }

    private static String host(int node, String fault) {
        return "node" + node + " ansible_host=" + Lab.address(node) + " fault=" + fault;
    }

    private String hosts(String... lines) {
        return new Cli(lab.folder).file("hosts" + Arrays.hashCode(lines), String.join("\n", lines));
    }

    private long starts(int node) {
        return lab.folder.resolve("lab/node" + node + "/sim/starts").toFile().length() / "started\n".length();
    }

    private String leftovers(int node) {
        return lab.on(node, "exec /run/misbehave leftovers");
    }

    private void becomesClean(int node) {
        long start = System.nanoTime();
        String left = leftovers(node);
        while (!left.isEmpty() && System.nanoTime() - start < TimeUnit.SECONDS.toNanos(30)) {
            Waiting.pause(Duration.ofMillis(300), Watch.PATIENT);
            left = leftovers(node);
        }
        assertThat(left).as("left on node%s", node).isEmpty();
    }

    private static JsonNode evidence(Ran ran, int node) throws IOException {
        String start = "{\"host\":\"node" + node + "\",\"stage\":\"all\",\"check\":\"work\"";
        try (Stream<String> lines = Files.lines(ran.record().resolve("evidence.jsonl"))) {
            return new ObjectMapper()
                    .readTree(lines.filter(line -> line.startsWith(start) && line.contains("\"part\":\"command\""))
                            .findFirst()
                            .orElseThrow());
        }
    }

    @Test
    void everyFaultAtOnceGivesEachHostItsOwnStatusAndLeavesNothing() throws IOException {
        Needs.program("nft");
        List<Fault> faults = Files.readAllLines(CLUSTER.resolve("misbehaviour.tsv")).stream()
                .skip(1)
                .map(Fault::of)
                .toList();
        List<String> names = faults.stream().map(Fault::name).toList();
        up(names);
        String hosts = hosts(IntStream.range(0, faults.size())
                .mapToObj(i -> host(i + 1, names.get(i)) + " " + faults.get(i).variables())
                .toArray(String[]::new));
        // The launcher turns off the optimising compiler, without which a gigabyte is slow to decrypt.
        List<String> env = List.of("_JAVA_OPTIONS=-Xmx256m -XX:TieredStopAtLevel=4");
        Ran ran = Started.in(lab.folder, lab.command(env, PLAYBOOK, hosts))
                .finish()
                .exits(1);

        for (int node = 1; node <= faults.size(); node++) {
            Fault fault = faults.get(node - 1);
            String findings = ran.findings("node" + node);
            String what = fault.name() + ": " + findings;
            assertThat(ran.host("node" + node).get("status").asText()).as(what).isEqualTo(fault.status());
            assertThat(ran.host("node" + node).get("ready").asBoolean())
                    .as(what)
                    .isEqualTo(fault.status().equals("passed"));
            assertThat(findings).as(what).contains(fault.words());
            assertThat(starts(node)).as(what).isEqualTo(fault.starts());
            if (!fault.name().equals("dies")) {
                becomesClean(node);
            }
        }
        assertThat(ran.statuses("node" + (names.indexOf("tmp-full") + 1), "server"))
                .containsExactly("unknown");
        JsonNode gigabyte = evidence(ran, names.indexOf("gigabyte") + 1);
        assertThat(gigabyte.get("rc").asInt(-1)).isZero();
        assertThat(gigabyte.get("stdout").asText().length()).isEqualTo(Completion.OUTPUT_LIMIT);
        assertThat(evidence(ran, names.indexOf("binary") + 1).get("stderr").asText())
                .isEqualTo("\0��\033[2J\r�\n");
        // It printed every command line and environment on its node, and the only mark in them is its own.
        assertThat(evidence(ran, names.indexOf("markers") + 1)
                        .get("stdout")
                        .asText()
                        .replace("@" + "0123456789abcdef".repeat(2), "MARK"))
                .contains("MARK end 40 exited 0\nMARK bye\ntick\neof\n", "CHECKRUN_TOKEN=")
                .doesNotContainPattern("@[0-9a-f]{32}");
        assertThat(evidence(ran, names.indexOf("real-mark") + 1).get("stdout").asText())
                .containsPattern("cr_mark=@[0-9a-f]{32} cr_session=")
                .contains(" end 40 exited well\n", " bye\n", "x".repeat(600_000) + "\n");
    }

    @Test
    void aSecondRunWaitsForTheLockAndOutlivesTheKillOfTheFirst() throws IOException {
        up(List.of("none"));
        Started first = lab.start(PLAYBOOK, hosts(host(1, "endless")));
        Started second = null;
        try {
            Eventually.holds("the first load", () -> starts(1) == 1);
            assertThat(leftovers(1)).contains("sleep", "/tmp/checkrun.", "/dev/shm/checkrun.lock", "/root/changed");
            second = lab.start(PLAYBOOK, hosts(host(1, "none")));
            Ran impatient = lab.play(PLAYBOOK, hosts(host(1, "none") + " lock_timeout=2s"))
                    .exits(3);
            assertThat(impatient.findings("node1")).contains("another run has held the lock");
            // The run that ended took nothing of the first with it.
            assertThat(leftovers(1)).contains("misbehave", "/tmp/checkrun.", "/dev/shm/checkrun.lock");
            assertThat(starts(1)).isEqualTo(1);
        } finally {
            first.process().destroyForcibly();
        }
        second.finish().exits(0);
        assertThat(starts(1)).isEqualTo(2);
        becomesClean(1);
    }

    @Test
    void aFullDiskOnTheControllerEndsTheRunAndCleansTheNodes() throws IOException {
        up(List.of("none", "none"));
        // Node 2 fills the disk only once node 1 is in the middle of its command.
        lab.on(2, "ln -s 'other 9999999999 elsewhere 1' /dev/shm/checkrun.lock");
        String small =
                "mkdir disk; mount -t tmpfs -o size=64k tmpfs disk; \"$@\"; code=$?; cp -r disk kept; exit $code";
        List<String> command = new ArrayList<>(List.of("unshare", "--mount", "sh", "-c", small, "sh"));
        command.addAll(
                lab.command(List.of(), PLAYBOOK, hosts(host(1, "endless"), host(2, "flood")), "--log-dir", "disk"));
        Started run = Started.in(lab.folder, command);
        Eventually.holds("the load", () -> starts(1) == 1);
        lab.on(2, "rm /dev/shm/checkrun.lock");

        Ran ran = run.finish().exits(4);
        assertThat(ran.err())
                .contains("cannot write the record in /", "/disk: No space left on device")
                .doesNotContain("Exception");
        assertThat(ran.out()).isEmpty();
        assertThat(records(lab.folder.resolve("kept"))).singleElement().satisfies(verdict -> {
            assertThat(verdict.complete()).isFalse();
            assertThat(verdict.results()).isNotEmpty();
        });
        becomesClean(1);
        becomesClean(2);
    }

    private static List<Verdict> records(Path runs) throws IOException {
        List<Verdict> verdicts = new ArrayList<>();
        try (Stream<Path> folders = Files.list(runs)) {
            for (Path folder :
                    folders.filter(path -> !path.toString().endsWith(".part")).toList()) {
                verdicts.add(Verdict.of(RunRecord.read(folder)));
            }
        }
        return verdicts;
    }

    private static long resultsSoFar(Path runs) {
        try (Stream<Path> files = Files.find(runs, 2, (path, attributes) -> path.endsWith("results.jsonl"))) {
            Optional<Path> results = files.findFirst();
            return results.isEmpty()
                    ? -1
                    : Files.readString(results.get()).lines().count();
        } catch (IOException | UncheckedIOException renamedMeanwhile) {
            return -1;
        }
    }

    @Test
    void afterASignalAtARandomMomentTheRecordOpensAndTheNodesAreClean() throws IOException {
        up(List.of("none", "none"));
        String hosts = hosts(host(1, "endless"), host(2, "slow"));
        Random random = new Random(3);
        for (int round = 0; round < 6; round++) {
            // Moments are counted from a number of results, so that they spread over the run on any machine.
            int results = round / 2 * 2;
            int millis = random.nextInt(400);
            boolean killed = round % 2 == 1;
            Path runs = Files.createDirectory(lab.folder.resolve("runs" + round));
            Started run = lab.start(PLAYBOOK, hosts, "--log-dir", runs.toString());
            Eventually.holds(results + " results", () -> resultsSoFar(runs) >= results);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
            run.signal(killed ? "KILL" : "INT");
            Ran ran = run.finish().exits(killed ? 137 : 130);

            List<Verdict> verdicts = records(runs);
            assertThat(verdicts).hasSizeBetween(killed && results == 0 ? 0 : 1, 1);
            for (Verdict verdict : verdicts) {
                assertThat(verdict.complete()).isFalse();
                assertThat(verdict.hosts())
                        .noneMatch(host -> host.ready() || host.status().isProblem());
                assertThat(verdict.results()).hasSizeGreaterThanOrEqualTo(results);
            }
            assertThat(killed || !ran.json().get("complete").asBoolean()).isTrue();
            becomesClean(1);
            becomesClean(2);
        }
    }
}
