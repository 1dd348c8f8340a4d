package checkrun.packaged;

import checkrun.Eventually;
import checkrun.Needs;
import checkrun.cli.Ran;
import checkrun.record.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Real processes from lab/trace, and captures of them by the packaged product. */
final class TracedJobs implements AutoCloseable {
    static final Path SOURCES = Needs.CHECKOUT.resolve("lab/trace");
    static final String JOB = SOURCES.resolve("job.py").toString();
    /** Debian's, which has USDT probes. */
    static final String PYTHON = "/usr/bin/python3";

    private final Path folder;
    private final List<Started> jobs = new ArrayList<>();

    TracedJobs(Path folder) {
        this.folder = folder;
        Needs.program("py-spy");
        Needs.that(Files.isExecutable(Path.of(PYTHON)), "needs " + PYTHON);
    }

    static void needBpftrace() {
        Needs.program("bpftrace");
        Needs.that(System.getProperty("user.name").equals("root"), "bpftrace needs root");
    }

    /** A folder or file that .ci/run provides. */
    static String given(String variable) {
        Needs.that(System.getenv(variable) != null, "needs $" + variable);
        return System.getenv(variable);
    }

    static String text(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Started job(String... causeAndArguments) {
        return start(Stream.concat(Stream.of(PYTHON, "-B", JOB), Stream.of(causeAndArguments))
                .toArray(String[]::new));
    }

    Started start(String... command) {
        Started job = Started.in(folder, List.of(command));
        jobs.add(job);
        Eventually.holds("the job's start", () -> text(job.out()).contains("running"));
        return job;
    }

    static void runsOn(Started job) {
        int before = text(job.out()).length();
        Eventually.holds("the job's next step", () -> text(job.out()).length() > before);
    }

    Started begin(Started job, String... flags) {
        return Started.in(
                folder,
                Stream.concat(
                                Stream.of(
                                        Started.LAUNCHER,
                                        "trace",
                                        "run",
                                        "-p",
                                        "" + job.process().pid(),
                                        "-o",
                                        "trace"),
                                Stream.of(flags))
                        .toList());
    }

    Ran trace(Started job, String... flags) {
        return begin(
                        job,
                        Stream.concat(
                                        List.of(flags).contains("-t") ? Stream.empty() : Stream.of("-t", "2"),
                                        Stream.of(flags))
                                .toArray(String[]::new))
                .finish();
    }

    JsonNode file() {
        try {
            return Json.read(text(folder.resolve("trace/trace_output.json")), JsonNode.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<JsonNode> events(String category) {
        return file().get("traceEvents")
                .valueStream()
                .filter(event -> event.path("cat").asText().equals(category))
                .toList();
    }

    JsonNode statistics() {
        return file().at("/otherData/checkrun");
    }

    void compile(String source, Path library, String... flags) {
        library.getParent().toFile().mkdirs();
        Started.in(
                        folder,
                        Stream.concat(
                                        Stream.of(
                                                Needs.program("cc"),
                                                "-shared",
                                                "-fPIC",
                                                "-Wall",
                                                "-Wextra",
                                                "-Werror",
                                                SOURCES.resolve(source).toString(),
                                                "-o",
                                                library.toString()),
                                        Stream.of(flags))
                                .toList())
                .finish()
                .exits(0);
    }

    @Override
    public void close() {
        for (Started job : jobs) {
            job.process().descendants().forEach(ProcessHandle::destroyForcibly);
            job.process().destroyForcibly();
        }
    }
}
