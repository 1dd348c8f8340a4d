package checkrun.packaged;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import checkrun.Eventually;
import checkrun.cli.Ran;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The GPU tracer, built with the vendors' real headers. Their libraries, and so the cards, are simulated. */
class GpuTracerIT {
    private static final String PREFIX = "it's here";

    @TempDir
    Path folder;

    private Ran setup(String flag, Path toolkit) {
        Path strict = folder.resolve("strict-cc");
        Started.run(
                        folder,
                        "sh",
                        "-c",
                        "printf '#!/bin/sh\\nexec cc -Werror \"$@\"\\n' >strict-cc && chmod +x strict-cc")
                .exits(0);
        return Started.run(
                folder,
                "env",
                "CC=" + strict,
                "CUDA_HOME=",
                Started.LAUNCHER,
                "trace",
                "setup",
                "--prefix",
                PREFIX,
                flag,
                toolkit.toString());
    }

    private static Started activated(TracedJobs jobs, String other, String... settings) {
        return jobs.start(Stream.of(
                        Stream.of("env"),
                        Stream.of(settings),
                        Stream.of(
                                "sh",
                                "-c",
                                ". \"./$0/activate.sh\"; unset $1; exec $2 -B \"$3\" card",
                                PREFIX,
                                other,
                                TracedJobs.PYTHON,
                                TracedJobs.JOB))
                .flatMap(words -> words)
                .toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource({
        "--cuda, CUPTI_TOOLKIT, cupti, libcupti.so, HSA_TOOLS_LIB, 7",
        "--rocm, ROCTRACER_TOOLKIT, roctracer, libroctracer64.so, CUDA_INJECTION64_PATH, 1"
    })
    void recordsBecomeEventsOnRequestAndFromTheStart(
            String flag, String variable, String vendor, String library, String other, int lostPerFlush)
            throws IOException {
        try (TracedJobs jobs = new TracedJobs(folder)) {
            Path toolkit = Files.createDirectory(folder.resolve("toolkit"));
            Path headers = Files.createSymbolicLink(
                    toolkit.resolve("include"), Path.of(TracedJobs.given(variable), "include"));
            jobs.compile(vendor + ".c", toolkit.resolve("lib").resolve(library), "-isystem", headers.toString());
            assertThat(setup(flag, toolkit).exits(0).out())
                    .contains("built: ", "ready: py-spy", "have not yet run on a GPU");
            Files.delete(headers);

            Started job = activated(jobs, other, "CHECKRUN_GPU_DIR=" + folder);
            assertThat(jobs.trace(job, "-t", "3", "--gpu").exits(0).out()).contains("The GPU is often idle");
            for (List<String> expected : List.of(
                    List.of("kernel", "gemm<\"a\\b\">", "2000"),
                    List.of("communication", "ncclDevKernel_AllReduce", "3000"),
                    List.of("gpu_memcpy", "Memcpy HtoD", "1000"))) {
                JsonNode event = jobs.events(expected.get(0)).get(0);
                assertThat(List.of(
                                event.get("name").asText(),
                                event.get("dur").asText(),
                                event.at("/args/device").asText()))
                        .containsExactly(expected.get(1), expected.get(2), "3");
            }
            assertThat(jobs.events("gpu_memcpy").get(0).at("/args/bytes").asInt())
                    .isEqualTo(4096);
            assertThat(jobs.statistics().at("/probes/1/lost").asInt())
                    .isPositive()
                    .matches(lost -> lost % lostPerFlush == 0);
            assertThat(Path.of("/tmp").toFile().list())
                    .noneMatch(name ->
                            name.startsWith("checkrun-gpu." + job.process().pid() + "."));
            assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("checkrun-gpu."));
            TracedJobs.runsOn(job);

            Started early =
                    activated(jobs, other, "CUPTI_TRACER_AUTOSTART=1", "CHECKRUN_GPU_DIR=" + folder, "JOB_SECONDS=0.3");
            early.finish().exits(0);
            Ran report = Started.run(
                            folder,
                            Started.LAUNCHER,
                            "trace",
                            "report",
                            "checkrun-gpu." + early.process().pid() + ".json")
                    .exits(0);
            assertThat(report.err()).contains(" lost, ").doesNotContain("cut off");
        }
    }

    @Test
    void aSecondCaptureStandsAsideAndAJobThatExitsKeepsItsEvents() throws IOException {
        try (TracedJobs jobs = new TracedJobs(folder)) {
            Path toolkit = Files.createDirectory(folder.resolve("toolkit"));
            Path headers = Files.createSymbolicLink(
                    toolkit.resolve("include"), Path.of(TracedJobs.given("CUPTI_TOOLKIT"), "include"));
            jobs.compile("cupti.c", toolkit.resolve("lib/libcupti.so"), "-isystem", headers.toString());
            setup("--cuda", toolkit).exits(0);
            Files.delete(headers);
            Started job = activated(jobs, "HSA_TOOLS_LIB");
            String files = "checkrun-gpu." + job.process().pid() + ".";
            Started first = jobs.begin(job, "-t", "200", "--gpu", "--no-pystack");
            Eventually.holds(
                    "the first events",
                    () -> Path.of("/tmp", files + "part").toFile().length() > 100);
            assertThat(jobs.trace(job, "-t", "1", "--gpu", "--no-pystack")
                            .exits(3)
                            .err())
                    .contains("another capture is running");
            job.process().destroy();
            first.finish().exits(0);
            assertThat(jobs.events("kernel")).isNotEmpty();
            assertThat(Path.of("/tmp").toFile().list()).noneMatch(name -> name.startsWith(files));
        }
    }

    @Test
    void theRealCuptiLinksAndWithoutACardDoesNoHarm() {
        assumeFalse(Files.exists(Path.of("/dev/nvidiactl")), "needs a machine without an NVIDIA card");
        try (TracedJobs jobs = new TracedJobs(folder)) {
            setup("--cuda", Path.of(TracedJobs.given("CUPTI_TOOLKIT"))).exits(0);
            Started job = activated(jobs, "HSA_TOOLS_LIB");
            assertThat(jobs.trace(job, "-t", "1", "--gpu", "--no-pystack")
                            .exits(3)
                            .err())
                    .contains("could not start: CUPTI_ERROR");
            TracedJobs.runsOn(job);
        }
    }

    @Test
    void aToolkitThatLacksTheHeadersIsNamed() {
        assertThat(setup("--cuda", folder).exits(3).out())
                .contains("missing: the CUDA toolkit with CUPTI is not in " + folder);
    }
}
