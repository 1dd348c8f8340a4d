package checkrun.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Eventually;
import checkrun.Needs;
import checkrun.cli.Ran;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** checkrun trace on real processes with planted causes, with real py-spy and bpftrace. */
class TraceIT {
    @TempDir
    Path folder;

    private TracedJobs jobs;

    @BeforeEach
    void prepare() {
        jobs = new TracedJobs(folder);
    }

    @AfterEach
    void endTheJobs() {
        if (jobs != null) {
            jobs.close();
        }
    }

    @Test
    void aHotFunctionComesFirstAndAProbeThatCannotAttachStopsNoOther() throws IOException {
        Ran ran = jobs.trace(jobs.job("hot"), "--gpu", "--report").exits(0);
        assertThat(ran.out()).startsWith("1. Hot function: tokenize (trace/job.py)");
        assertThat(ran.err())
                .contains("--gpu: no chosen process has loaded the GPU tracer; run 'checkrun trace setup'");
        assertThat(jobs.events("python"))
                .anyMatch(event -> event.get("name").asText().startsWith("tokenize"));
        for (String name : List.of("trace", "trace/trace_output.json", "trace/trace_report.html")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(name))))
                    .endsWith("------");
        }
        assertThat(Started.run(folder, Started.LAUNCHER, "trace", "report", "trace")
                        .exits(0)
                        .out())
                .startsWith(ran.out().substring(0, ran.out().indexOf("Wrote")));
    }

    @Test
    void pytraceListsTheTopFunctions() {
        Ran ran = Started.run(
                        folder,
                        Started.LAUNCHER,
                        "trace",
                        "pytrace",
                        "-t",
                        "1",
                        "-p",
                        "" + jobs.job("hot").process().pid())
                .exits(0);
        assertThat(ran.out().lines().skip(2).findFirst().orElseThrow()).endsWith("tokenize (trace/job.py)");
        assertThat(Path.of(ran.out().replaceFirst("(?s).*Open  ", "").strip()))
                .startsWith(folder.resolve("checkrun/traces"))
                .content()
                .contains("Flame graph");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStormOfCollectionsComesFirstOnTheStacksClock(boolean usdt) {
        TracedJobs.needBpftrace();
        String python = usdt ? TracedJobs.PYTHON : TracedJobs.given("PYTHON_WITHOUT_USDT");
        Started job = jobs.start(python, "-B", TracedJobs.JOB, "garbage");
        if (!usdt) {
            jobs.start(python, "-B", TracedJobs.JOB, "garbage");
        }
        Ran ran = jobs.trace(job, "--gc", "--cpu").exits(0);
        assertThat(ran.out()).startsWith("1. Garbage collection stops Python");
        assertThat(ran.err().contains("nothing of theirs is recorded"))
                .isEqualTo(!usdt
                        && Started.run(folder, "bpftrace", "--version").out().contains(" v0.1"));
        assertThat(jobs.events("gc"))
                .anyMatch(event -> event.get("name").asText().equals("generation 2"));
        assertThat(jobs.events("on_cpu")).isNotEmpty();
        assertThat(jobs.file().get("traceEvents"))
                .allMatch(event -> event.get("pid").asLong() == job.process().pid());
        double duration = jobs.statistics().get("duration").asDouble() / 1000;
        for (String category : List.of("gc", "python", "on_cpu")) {
            assertThat(jobs.events(category))
                    .as(category)
                    .anyMatch(event -> event.get("ts").asDouble() < duration * 0.4)
                    .anyMatch(event ->
                            event.get("ts").asDouble() + event.get("dur").asDouble() > duration * 0.6);
        }
    }

    @Test
    void aStarvedLoaderComesFirstWithWhatItsWorkersDo() {
        assertThat(jobs.trace(jobs.job("starved"), "--output-mode", "detect")
                        .exits(0)
                        .out())
                .startsWith("1. Training waits for the data loader")
                .contains("mostly in decode_image")
                .doesNotContain("other process");
        assertThat(jobs.file().get("traceEvents")).isEmpty();
        assertThat(folder.resolve("trace/trace_output.json").toFile().length()).isLessThan(20_000);
    }

    @Test
    void tooManyThreadsComeFirst() {
        TracedJobs.needBpftrace();
        assertThat(jobs.trace(jobs.job("crowded"), "--cpu", "--output-mode", "hybrid")
                        .exits(0)
                        .out())
                .startsWith("1. Too many threads for the cores");
        long counted = jobs.statistics()
                .at("/processes/0/tables/run_queue")
                .valueStream()
                .mapToLong(row -> row.get("count").asLong())
                .sum();
        assertThat((long) jobs.events("run_queue").size()).isPositive().isLessThan(counted);
    }

    @ParameterizedTest
    @CsvSource({"libcudart.so.13, cuda, true", "libamdhip64.so.6, hip, false", "libmusart.so, musa, false"})
    void runtimeCallsAreTimedInContainersToo(String name, String prefix, boolean contained) throws IOException {
        TracedJobs.needBpftrace();
        Path library = folder.resolve("site packages").resolve(name);
        jobs.compile("runtime.c", library);
        Files.setPosixFilePermissions(library, PosixFilePermissions.fromString("rw-r--r--"));
        // In the container the library lies where the host has nothing, and the process has another id.
        Started job = contained
                ? jobs.start(
                        "unshare",
                        "--mount",
                        "--pid",
                        "--fork",
                        "--mount-proc",
                        "--kill-child",
                        "sh",
                        "-c",
                        "mount -t tmpfs tmpfs /mnt && cp \"$1\" /mnt && exec $2 -B \"$3\" calls /mnt/$4 $5",
                        "sh",
                        library.toString(),
                        TracedJobs.PYTHON,
                        TracedJobs.JOB,
                        name,
                        prefix)
                : jobs.job("calls", library.toString(), prefix);
        assertThat(jobs.trace(job, "-t", "1", "--cuda-api", "--pystack=" + contained)
                        .exits(0)
                        .out())
                .contains("Much time in " + prefix + "DeviceSynchronize");
        List<JsonNode> waits = jobs.events("runtime_call").stream()
                .filter(event -> event.get("name").asText().endsWith("Synchronize"))
                .toList();
        assertThat(waits.get(waits.size() / 2).get("dur").asDouble()).isGreaterThan(20_000);
        assertThat(jobs.events("runtime_call").size() - waits.size())
                .isBetween(2 * waits.size() - 3, 2 * waits.size() + 3);
        assertThat(jobs.events("python").isEmpty()).isNotEqualTo(contained);
    }

    @ParameterizedTest
    @ValueSource(strings = {"KILL", "TERM"})
    void howeverCheckrunEndsTheJobRunsOnAndNothingIsLeft(String signal) {
        TracedJobs.needBpftrace();
        Started job = jobs.job("garbage");
        Started capture = jobs.begin(job, "-t", "200", "--gc", "--cpu");
        Eventually.holds(
                "the samplers' start",
                () -> capture.process()
                        .descendants()
                        .anyMatch(each -> each.info().commandLine().orElse("").contains("--gil")));
        List<ProcessHandle> collectors = capture.process().descendants().toList();
        Path workdir = collectors.stream()
                .filter(each -> each.info().command().orElse("").endsWith("bpftrace"))
                .map(each -> {
                    try {
                        return Path.of("/proc/" + each.pid() + "/cwd").toRealPath();
                    } catch (IOException e) {
                        throw new AssertionError(e);
                    }
                })
                .findFirst()
                .orElseThrow();
        capture.signal(signal);
        capture.finish().exits(signal.equals("KILL") ? 137 : 143);
        Eventually.holds(
                "the collectors' end",
                () -> collectors.stream().allMatch(each -> each.info().command().isEmpty()) && !Files.exists(workdir));
        TracedJobs.runsOn(job);
        assertThat(TracedJobs.text(Path.of("/proc/" + job.process().pid() + "/status")))
                .contains("TracerPid:\t0");
        assertThat(Files.exists(folder.resolve("trace/trace_output.json"))).isEqualTo(signal.equals("TERM"));
    }

    @Test
    void theTraceKeepsToItsSizeAndSaysWhatIsMissing() {
        TracedJobs.needBpftrace();
        Started job = jobs.start(
                TracedJobs.PYTHON,
                "-c",
                "import gc; gc.freeze(); print('running', flush=True)\nfor _ in range(10**9): gc.collect(0)");
        assertThat(jobs.trace(job, "--gc", "--no-pystack", "--max-mb", "1")
                        .exits(0)
                        .err())
                .contains("--gc: its events reached their share of --max-mb", "the statistics count them");
        assertThat(folder.resolve("trace/trace_output.json").toFile().length()).isBetween(500_000L, 1_000_000L);
    }

    @Test
    void theChildrenOfAPythonThatOnlyJoinsThemAreTheRanks() {
        Started job = jobs.start(TracedJobs.PYTHON, "-c", """
                import multiprocessing, time
                def all_reduce(): time.sleep(300)
                def save(): time.sleep(300)
                ranks = [multiprocessing.Process(target=work) for work in (all_reduce, save, all_reduce)]
                for rank in ranks: rank.start()
                print('running', flush=True)
                ranks[0].join()
                """);
        assertThat(jobs.trace(job).exits(0).out()).matches("(?s)1\\. Pid \\d+ is stuck in save .*");
        List<JsonNode> frames = jobs.events("python").stream()
                .filter(event -> event.get("pid").asLong() == job.process().pid())
                .sorted(Comparator.comparingDouble(event -> event.get("ts").asDouble()))
                .toList();
        assertThat(frames.get(0).get("name").asText()).startsWith("<module>");
    }

    @Test
    void nothingCapturedIsAFailure() {
        Started job = jobs.start("sh", "-c", "echo running; exec sleep 300");
        assertThat(jobs.trace(job, "-t", "1").exits(3).err())
                .contains("no chosen process runs Python", "nothing was captured");
        assertThat(folder.resolve("trace/trace_output.json")).doesNotExist();
        jobs.close();
        job.finish();
        assertThat(jobs.trace(job).exits(3).err())
                .contains("there is no process " + job.process().pid());
    }

    /** The nodes have no py-spy, and the ranks are found by their simulated cards. */
    @Test
    void aStuckRankIsFoundAmongHostsAndNothingIsLeftOnThem() throws IOException {
        try (Lab lab = Lab.ofSshd(3)) {
            for (int node = 1; node <= 3; node++) {
                lab.on(
                        node,
                        "RANK=" + (node - 1) + " setsid " + TracedJobs.PYTHON + " -B " + TracedJobs.JOB
                                + " rank 1 /run/card >/run/job.log 2>&1 &\n"
                                + "until grep -q running /run/job.log; do sleep 0.1; done");
            }
            Needs.that(
                    lab.on(1, "PATH=/usr/local/bin:/usr/bin:/bin; command -v py-spy || true")
                            .isBlank(),
                    "py-spy must not be installed for all users");
            Ran ran = lab.shell("checkrun trace run -t 2 --gc -i " + lab.hosts("", 1, 2, 3) + " -o "
                            + lab.folder.resolve("trace"))
                    .finish()
                    .exits(0);
            assertThat(ran.out().lines().findFirst().orElseThrow())
                    .matches("1\\. Rank 1 \\(pid \\d+ on node2\\) is stuck in write_checkpoint .*");
            assertThat(ran.err()).contains("node3: --gc: ");
            assertThat(lab.on(2, "ls -A /tmp; pgrep py-spy || true")).isEmpty();
        }
    }
}
