package checkrun.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import checkrun.analysis.SyntheticJob.Fault;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.profiling.file.JsonFile;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The verdict on simulated jobs, in each form of profile. */
class VerdictTest {
    @TempDir
    Path folder;

    private Ran analyze(SyntheticJob job, String form, String... flags) {
        return analyze(job.write(form, folder.resolve("job")), flags);
    }

    private Ran analyze(Path input, String... flags) {
        return new Cli(folder)
                .run(Stream.concat(Stream.of("analyze", "-d", input.toString()), Stream.of(flags))
                        .toArray(String[]::new));
    }

    private static List<String> named(Ran ran) {
        return ran.json()
                .get("slow_ranks")
                .valueStream()
                .map(each -> each.get("rank") + " " + each.get("cause").asText())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            db     | COMPUTE   | slow compute                | [10,11,12,13] | MatMul took 1.
            text   | COMPUTE   | slow compute                | [10,11,12,13] | MatMul took 1.
            kineto | COMPUTE   | slow compute                | [10,11,12,13] | MatMul took 1.
            level0 | CLOCK     | slow compute, lowered clock | [10,11,12,13] | 1285 MHz
            text   | CLOCK     | slow compute, lowered clock | [10,11,12,13] | 1285 MHz
            db     | STALL     | host stall                  | [10,11,12,13] | nothing to run
            text   | ONE_STALL | host stall                  | [11]          | nothing to run
            kineto | ONE_STALL | host stall                  | [11]          | nothing to run
            db     | EXPERTS   | uneven expert load          | [10,11,12,13] | given 256000 rows
            text   | EXPERTS   | uneven expert load          | [10,11,12,13] | given 256000 rows
            kineto | EXPERTS   | uneven expert load          | [10,11,12,13] | Only its experts
            db     | LINK      | slow link                   | [10,11,12,13] | at one end
            """)
    void namesTheCulpritAndNotThoseItDelays(String form, Fault fault, String cause, String steps, String evidence) {
        Ran ran = analyze(new SyntheticJob(2, 4, 2, 1).with(fault, 0.4, 1), form, "--json")
                .exits(0);
        assertThat(named(ran)).containsExactly("1 " + cause);
        JsonNode culprit = ran.json().get("slow_ranks").get(0);
        assertThat(List.of(
                        culprit.get("host").asText(),
                        culprit.get("device").asText(),
                        culprit.get("steps").toString()))
                .containsExactly("node-0", "1", steps);
        assertThat(culprit.get("evidence").toString()).contains(evidence);
        assertThat(ran.json().get("slow_links").size()).isEqualTo(fault == Fault.LINK ? 1 : 0);
        assertThat(ran.json().get("complete").asBoolean()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"db", "level0", "text", "kineto"})
    void unequalStagesAndDistantClocksAreNoFault(String form) {
        assertThat(analyze(new SyntheticJob(2, 2, 3, 2), form, "--gate")
                        .exits(0)
                        .out())
                .startsWith("No rank is slow");
    }

    @ParameterizedTest
    @ValueSource(strings = {"db", "text", "kineto"})
    void twoRanksAndOneStepAreEnough(String form) {
        SyntheticJob job = new SyntheticJob(1, 2, 1, 3).with(Fault.COMPUTE, 0.25, 1);
        job.steps = 1;
        Ran ran = analyze(job, form, "--json", "--gate").exits(1);
        assertThat(named(ran)).containsExactly("1 slow compute");
        // A quarter of four passes of two layers of 5 ms.
        assertThat(ran.json().at("/slow_ranks/0/cost_us").asDouble()).isCloseTo(10_000, withinPercentage(15));
    }

    @Test
    void halfOfAStageCanBeSlow() {
        assertThat(named(analyze(new SyntheticJob(4, 2, 1, 4).with(Fault.COMPUTE, 0.3, 4, 5, 6, 7), "db", "--json")))
                .containsExactlyInAnyOrder("4 slow compute", "5 slow compute", "6 slow compute", "7 slow compute");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void aFaultThatComesAndGoesIsNotTakenForChance(int ranks) {
        Integer[] half = IntStream.range(0, ranks / 2).boxed().toArray(Integer[]::new);
        assertThat(named(analyze(new SyntheticJob(1, ranks, 1, 12).with(Fault.FITFUL, 0.6, half), "kineto", "--json")))
                .hasSize(ranks / 2)
                .contains("0 host stall");
    }

    /** Two ranks, six steps of 100 ms. In each, the first and the second rank also have one event each, as "category name milliseconds". */
    private Ran twoRanks(String first, String second, boolean onlyInAStub) {
        for (int rank = 0; rank < 2; rank++) {
            String[] extra = (rank == 0 ? first : second).split(" ");
            double longest =
                    Math.max(Double.parseDouble(first.split(" ")[2]), Double.parseDouble(second.split(" ")[2]));
            List<Object> events = new ArrayList<>();
            for (int step = 0; step < 6; step++) {
                boolean stub = onlyInAStub && step == 5;
                double start = step * (101 + (onlyInAStub ? 0 : longest));
                double own = stub || !onlyInAStub ? Double.parseDouble(extra[2]) : 0;
                double end = start + (stub ? longest + 0.1 : onlyInAStub ? 101 : longest + 101);
                events.add(event("user_annotation", "ProfilerStep#" + step, start, end - 0.001));
                events.add(event(extra[0], extra[1], start, start + own));
                events.add(event("kernel", "gemm", start + own, start + own + (stub ? 0 : 100)));
                events.add(event("kernel", "ncclKernel_AllReduce", start + own + (stub ? 0 : 100), end));
            }
            new Cli(folder).file("job/rank" + rank + ".json", JsonFile.text(Map.of("traceEvents", events)));
        }
        return analyze(folder.resolve("job"), "--json");
    }

    private static Object event(String category, String name, double start, double end) {
        return Map.of("ph", "X", "cat", category, "name", name, "ts", 1000 * start, "dur", 1000 * (end - start));
    }

    @ParameterizedTest
    @CsvSource({
        "kernel deep_ep::internode::notify_dispatch<8>(int) 40, kernel gemm 40, false, 1 slow compute",
        "user_annotation gloo:barrier 40, other nothing 40, false, 1 host stall",
        "gpu_memcpy HtoD 5, gpu_memcpy HtoD 40, false, 1 slow copies",
        "other nothing 0.1, other nothing 0.5, true, ''"
    })
    void waitsOutsideNcclCopiesAndStubsOfStepsAreToldApart(String first, String second, boolean stub, String named) {
        assertThat(String.join(";", named(twoRanks(first, second, stub).exits(0))))
                .isEqualTo(named);
    }

    @ParameterizedTest
    @EnumSource(names = {"COMPUTE", "STALL"})
    void whenMostAreSlowNobodyIsCleared(Fault fault) {
        assertThat(analyze(new SyntheticJob(1, 4, 1, 4).with(fault, 0.3, 0, 1, 3), "db", "--gate")
                        .exits(3)
                        .out())
                .contains("Rank 2 finished much sooner");
    }

    @ParameterizedTest
    @ValueSource(strings = {"db", "kineto"})
    void theFirstRankOfEveryTensorGroupMayLoadTheData(String form) {
        analyze(new SyntheticJob(2, 2, 1, 5).with(Fault.STALL, 0.3, 0, 2), form, "--gate")
                .exits(0);
    }

    @Test
    void theThresholdAndTheStepCanBeChosen() {
        Path input = new SyntheticJob(1, 4, 1, 6).with(Fault.ONE_STALL, 0.2, 2).write("db", folder.resolve("job"));
        analyze(input, "--gate").exits(1);
        analyze(input, "--gate", "--threshold", "25%").exits(0);
        analyze(input, "--gate", "--step_id", "12").exits(0);
        assertThat(analyze(input, "--step_id", "99").exits(2).err())
                .contains("no rank has step 99; they have 10, 11, 12, 13");
    }

    @Test
    void withoutMetadataTheFlagsGiveTheLayout() {
        SyntheticJob job = new SyntheticJob(1, 2, 2, 7).with(Fault.COMPUTE, 0.4, 0);
        job.withMetadata = false;
        Path input = job.write("kineto", folder.resolve("job"));
        assertThat(analyze(input, "--gate").exits(3).out()).contains("cannot tell", "Give --tp, --pp and --dp");
        assertThat(named(analyze(input, "--json", "--pp", "2"))).containsExactly("0 slow compute");
        assertThat(named(analyze(input, "--json", "--tp", "1", "--dp", "2"))).containsExactly("0 slow compute");
        assertThat(analyze(input, "--pp", "3").exits(2).err()).contains("does not divide the job's 4 ranks");
    }

    @Test
    void ascendsGroupsGiveTheStagesWithoutMetadata() {
        SyntheticJob job = new SyntheticJob(1, 2, 2, 7).with(Fault.COMPUTE, 0.4, 0);
        job.withMetadata = false;
        assertThat(named(analyze(job, "text", "--json"))).containsExactly("0 slow compute");
    }

    @Test
    void aPipelineWithoutPeersCannotTell() {
        assertThat(analyze(new SyntheticJob(1, 1, 3, 8), "db", "--gate")
                        .exits(3)
                        .out())
                .contains("Ranks 0-2 had no peer", "Capture two ranks of each stage");
    }

    @Test
    void withoutAMatrixASlowLinkIsPinnedOnItsGroup() {
        JsonNode verdict = analyze(new SyntheticJob(1, 2, 2, 9).with(Fault.LINK, 0.4, 3), "kineto", "--json")
                .json();
        assertThat(verdict.get("slow_ranks")).isEmpty();
        assertThat(verdict.get("slow_links").findValues("ranks"))
                .isNotEmpty()
                .allMatch(ranks -> ranks.toString().equals("[2,3]"));
    }

    @Test
    void ranksThatTakeTurnsAreNotBlamed() {
        SyntheticJob job = new SyntheticJob(1, 16, 1, 10);
        job.noise = 0.08;
        assertThat(analyze(job, "kineto").exits(0).out())
                .startsWith("No rank is slow")
                .contains("vary as much by chance");
    }

    @ParameterizedTest
    @EnumSource(names = {"COMPUTE", "CLOCK", "STALL", "LINK", "EXPERTS"})
    void theNextCommandIsOneThatCheckrunRuns(Fault fault) {
        String next = analyze(new SyntheticJob(1, 4, 1, 11).with(fault, 0.4, 2), "db", "--json")
                .json()
                .at("/slow_ranks/0/next")
                .asText();
        Cli cli = new Cli(folder);
        String[] words = (next.replace("checkrun ", "")
                                .replace("hosts.txt", cli.file("hosts.txt", "node-0 simulate=ascend\n"))
                        + (next.contains(" play ") ? " --dry-run" : ""))
                .split(" ");
        assertThat(cli.run(words).code()).as(next).isIn(0, 3);
    }
}
