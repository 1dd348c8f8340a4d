package checkrun.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.analysis.SyntheticJob.Fault;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.profiling.file.Database;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Input that is incomplete or wrong, and the care taken of users' files. */
class DamageTest {
    @TempDir
    Path folder;

    private Path job(String form) {
        return new SyntheticJob(1, 4, 1, 1).write(form, folder.resolve("job"));
    }

    private Ran analyze(String... flags) {
        return new Cli(folder)
                .run(Stream.concat(
                                Stream.of("analyze", "-d", folder.resolve("job").toString()), Stream.of(flags))
                        .toArray(String[]::new));
    }

    private Path file(String pattern) {
        return Outputs.files(folder.resolve("job")).stream()
                .filter(file -> file.toString().matches(".*" + pattern))
                .findFirst()
                .orElseThrow();
    }

    private static void remove(Path tree) throws IOException {
        try (Stream<Path> files = Files.walk(tree)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "db, profiler_1.db", "db, _101_.*/analysis.db", "text, _101_.*/communication.json",
                "text, _101_.*/communication_matrix.json",
        "text, _101_.*/step_trace_time.csv", "text, _101_.*/profiler_metadata.json", "kineto, rank1.json.gz",
                "kineto, rank2.json"
    })
    void aCutOffFileIsNamedAndNobodyIsCleared(String form, String pattern) throws IOException {
        job(form);
        Path file = file(pattern);
        byte[] bytes = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(bytes, bytes.length - Math.max(30, bytes.length / 10)));
        Ran ran = analyze("--json").exits(3);
        assertThat(ran.err()).contains(file + ": the file is cut off");
        assertThat(ran.json().get("verdict").asText()).isEqualTo("undecided");
        assertThat(ran.json().get("gaps").toString()).contains(file.toString());
    }

    @Test
    void aRecipeGoesOnWithoutADamagedRankAndFails() throws IOException {
        job("db");
        Files.writeString(file("profiler_2.db"), "no database");
        assertThat(analyze("-m", "hccl_sum").exits(3).err())
                .contains("profiler_2.db: it is cut off, or not a SQLite database");
        assertThat(new Outputs(folder.resolve("job")).rows("SELECT DISTINCT Rank FROM HcclPerRankStats ORDER BY 1"))
                .containsExactly("0", "1", "3");
    }

    @ParameterizedTest
    @CsvSource({
        "DELETE FROM CommAnalyzerBandwidth, 1",
        "DELETE FROM CommAnalyzerTime, 1",
        "DROP TABLE CommAnalyzerMatrix, 4",
        "DROP TABLE StepTraceTime, 1"
    })
    void aTableThatIsLackingDoesNotCostTheVerdict(String change, int ranks) {
        new SyntheticJob(1, 4, 1, 1).with(Fault.COMPUTE, 0.4, 2).write("db", folder.resolve("job"));
        for (int rank = 0; rank < ranks; rank++) {
            Path file = file("_10" + rank + "_.*/analysis.db");
            try (Database db = Database.draft(file, file)) {
                db.execute(change);
            }
        }
        JsonNode verdict = analyze("--json").exits(3).json();
        assertThat(verdict.get("slow_ranks").findValuesAsText("rank")).containsExactly("2");
        assertThat(verdict.get("gaps").toString())
                .contains(change.replaceFirst(".* ", ""))
                .doesNotContain("Level0");
    }

    @Test
    void damagedMetadataDoesNotHideItsRank() throws IOException {
        new SyntheticJob(1, 4, 1, 1).with(Fault.COMPUTE, 0.4, 2).write("db", folder.resolve("job"));
        Files.writeString(file("_102_.*/profiler_metadata.json"), "{");
        assertThat(analyze().exits(3).out()).contains("SLOW rank 2");
    }

    @Test
    void aStrayFileBesideTracesIsOnlyWarnedOf() throws IOException {
        Files.writeString(job("kineto").resolve("empty.json"), "");
        assertThat(analyze("--gate").exits(0).err()).contains("empty.json");
    }

    @Test
    void aMissingRankIsNamed() throws IOException {
        job("db");
        remove(file("profiler_info_3.json").getParent());
        assertThat(analyze("--gate").exits(3).out()).contains("incomplete", "No profile of rank 3");
        assertThat(analyze("-m", "hccl_sum").exits(0).err()).contains("has no profile of rank 3");
    }

    @Test
    void level0IsNamed() {
        job("level0");
        assertThat(analyze().exits(0).err()).contains("analysis.db", "Level0");
        for (String mode : List.of("communication_time", "communication_matrix_sum", "cluster_time_summary")) {
            assertThat(analyze("-m", mode).exits(3).err()).contains("analysis.db", "Level0");
        }
    }

    @Test
    void anEmptyFolderIsLeftEmpty() throws IOException {
        assertThat(analyze().exits(2).err()).contains("job: no such folder");
        Files.writeString(Files.createDirectory(folder.resolve("job")).resolve("config.json"), "{}");
        assertThat(analyze().exits(2).err()).contains("job holds no profiles");
        assertThat(folder.resolve("job").toFile().list()).containsExactly("config.json");
    }

    private void swapInRankOne(SyntheticJob other) throws IOException {
        job("db");
        Path home = file("profiler_info_1.json").getParent();
        remove(home);
        Files.move(other.write("db", folder.resolve("other")).resolve(home.getFileName()), home);
    }

    @Test
    void anotherJobsRankIsRefused() throws IOException {
        swapInRankOne(new SyntheticJob(2, 2, 1, 2));
        assertThat(analyze("-m", "hccl_sum").exits(2).err())
                .contains("_101_", "different runs: their parallel sizes differ");
        analyze("-m", "hccl_sum", "--force").exits(3);
    }

    @Test
    void aRankWithOtherGroupsIsRefused() throws IOException {
        SyntheticJob other = new SyntheticJob(1, 4, 1, 2);
        other.run = "another_";
        swapInRankOne(other);
        assertThat(analyze().exits(2).err()).contains("_101_", "share no communication group");
    }

    @Test
    void anotherRunOfTheSameJobIsNotCalledSlow() throws IOException {
        swapInRankOne(new SyntheticJob(1, 4, 1, 2).with(Fault.COMPUTE, 0.4, 1));
        assertThat(analyze("--gate").exits(3).out())
                .contains("_101_", "seem to come from different runs")
                .doesNotContain("SLOW");
    }

    @Test
    void ofTwoCapturesOfARankTheLaterCounts() throws IOException {
        job("db");
        Path old = Files.createDirectories(
                folder.resolve("job/node-0_9_20240101000000000_ascend_pt/ASCEND_PROFILER_OUTPUT"));
        Files.writeString(old.resolve("ascend_pytorch_profiler_1.db"), "");
        assertThat(analyze("--gate").exits(0).err()).contains("both hold rank 1; using the later");
        Files.move(old.getParent(), folder.resolve("job/undated"));
        assertThat(analyze().exits(2).err()).contains("undated", "mixes runs");
    }

    @Test
    void noModeChangesTheInputOrOthersFiles() throws IOException {
        Path input = new SyntheticJob(1, 2, 2, 1).write("db", folder.resolve("job"));
        Files.writeString(
                Files.createDirectories(input.resolve("cluster_analysis_output"))
                        .resolve("notes.txt"),
                "mine");
        Map<Path, Integer> before = Outputs.contents(input);
        for (String mode : List.of("hccl_sum", "pp_chart", "p2p_pairing", "export_summary", "all", "all", "pp_chart")) {
            analyze("-m", mode).exits(0);
        }
        Map<Path, Integer> after = Outputs.contents(input);
        assertThat(after).containsAllEntriesOf(before);
        after.keySet().removeAll(before.keySet());
        assertThat(after.keySet())
                .allMatch(file -> file.startsWith(input.resolve("cluster_analysis_output"))
                        && !file.toString().endsWith(".part"));
        assertThat(new Outputs(input).tables()).contains("HcclAllRankStats", "ClusterCommunicationTime");
        assertThat(new Outputs(input).rows("SELECT count(*) FROM HostInfo")).containsExactly("1");
    }

    @Test
    void inPlaceWritesIntoTheInputButKeepsItsFiles() throws IOException {
        new SyntheticJob(1, 2, 2, 1).write("db", folder.resolve("job"));
        Path own = Files.writeString(file("profiler_0.db").resolveSibling("kernel_details.csv"), "the profiler's");
        assertThat(analyze("-m", "export_summary", "--in-place").exits(0).err()).contains("is kept");
        assertThat(own).hasContent("the profiler's");
        assertThat(own.resolveSibling("api_statistic.csv")).exists();
        analyze("-m", "pp_chart", "--in-place").exits(0);
        analyze("-m", "pp_chart", "--in-place").exits(0);
        assertThat(Outputs.rows(file("profiler_0.db"), "SELECT count(*) FROM StepTaskInfo"))
                .containsExactly("16");
    }

    @Test
    void aFailedRunLeavesTheEarlierResults() throws IOException {
        Path input = job("db");
        analyze().exits(0);
        Map<Path, Integer> before = Outputs.contents(input);
        assertThat(analyze("-m", "hccl_sum", "--step_id", "7").exits(3).err())
                .contains("it has no step 7; it has 10-13");
        analyze("--operator", "none").exits(2);
        assertThat(Outputs.contents(input)).isEqualTo(before);
    }

    @Test
    void anEmptyResultRemovesTheOldOne() throws IOException {
        new SyntheticJob(1, 4, 1, 1).with(Fault.CLOCK, 0.3, 1).write("db", folder.resolve("job"));
        analyze("-m", "freq_analysis").exits(0);
        assertThat(new Outputs(folder.resolve("job")).tables()).containsExactly("AbnormalFrequencyRanks");
        assertThat(analyze("-m", "freq_analysis", "--rank_list", "0,2-3")
                        .exits(0)
                        .out())
                .contains("no rows");
        assertThat(new Outputs(folder.resolve("job")).tables()).isEmpty();
    }

    @Test
    void whatIsInTheWayOfTheOutputIsKept() throws IOException {
        job("db");
        Path mine = Files.writeString(
                Files.createDirectories(folder.resolve("job/cluster_analysis_output"))
                        .resolve("cluster_analysis.db"),
                "mine");
        assertThat(analyze().exits(4).err()).contains("not a SQLite database", "-o");
        assertThat(Outputs.files(mine.getParent())).containsExactly(mine);
        assertThat(analyze("-o", mine.toString()).exits(4).err()).contains("cannot write");
        assertThat(mine).hasContent("mine");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -m hcl_sum                                | did you mean 'hccl_sum'
            -m freq_analysis --top_num 3              | --top_num does not apply
            -m hccl_sum --json                        | --json does not apply
            -m hccl_sum --top_num 0                   | expected 1 or more
            --rank_list 0,x                           | --rank_list: expected all
            --rank_list 9                             | has no rank 9
            --threshold 0                             | expected a percentage
            -m cluster_time_compare_summary           | needs --bp
            -m calibrate_npu_gpu                      | needs --baseline_profiling_path
            -m communication_bottleneck --rank_id 9   | there is no rank 9
            -m absent.sql                             | absent.sql
            """)
    void aWrongFlagIsExplained(String flags, String message) {
        job("db");
        assertThat(analyze(flags.split(" ")).exits(2).err()).contains(message);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void otherFrameworksNamesAreFound(boolean monitor) throws IOException {
        new SyntheticJob(1, 4, 1, 1).with(Fault.COMPUTE, 0.4, 2).write("db", folder.resolve("job"));
        for (int rank = 0; rank < 4; rank++) {
            Path file = file("pytorch_profiler_" + rank + ".db");
            Files.move(
                    file,
                    monitor
                            ? folder.resolve("job/msmonitor_7_20260101000000000_" + rank + ".db")
                            : file.resolveSibling("ascend_mindspore_profiler_" + rank + ".db"));
            if (monitor) {
                remove(file.getParent().getParent());
            }
        }
        assertThat(analyze("--gate").exits(1).out()).contains("SLOW rank 2 on node-0, device 2: slow compute");
    }

    @Test
    void aRecipeSaysWhichFormItNeeds() {
        job("kineto");
        assertThat(analyze("-m", "hccl_sum").exits(2).err())
                .contains("needs Ascend profiles in database form", "Kineto traces");
    }
}
