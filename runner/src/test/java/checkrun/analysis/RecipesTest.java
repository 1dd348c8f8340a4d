package checkrun.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import checkrun.Needs;
import checkrun.analysis.SyntheticJob.Fault;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.profiling.file.Database;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The recipes without the corpus: each export type, users' SQL, and the values where the original is wrong. */
class RecipesTest {
    private static Path shared;

    @TempDir
    Path folder;

    private Path input = shared;

    @BeforeAll
    static void simulate(@TempDir Path once) {
        shared = new SyntheticJob(1, 4, 2, 1)
                .named("node-", "=1+1")
                .with(Fault.CLOCK, 0.5, 5)
                .write("db", once);
    }

    private Ran analyze(String... flags) {
        return new Cli(folder)
                .run(Stream.concat(
                                Stream.of("analyze", "-d", input.toString(), "-o", folder.toString()), Stream.of(flags))
                        .toArray(String[]::new));
    }

    private Outputs run(String... flags) {
        analyze(flags).exits(0);
        return new Outputs(folder);
    }

    private static Path profiler(Path under, int rank) {
        return Outputs.files(under).stream()
                .filter(file -> file.endsWith("ascend_pytorch_profiler_" + rank + ".db"))
                .findFirst()
                .orElseThrow();
    }

    private void edit(int rank, String... statements) {
        if (input == shared) {
            input = new SyntheticJob(1, 4, 2, 1).with(Fault.CLOCK, 0.5, 5).write("db", folder.resolve("job"));
        }
        try (Database db = Database.draft(profiler(input, rank), input)) {
            Stream.of(statements).forEach(db::execute);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cluster_time_summary     | SELECT rank FROM ClusterTimeSummary WHERE rank > 3 ORDER BY communicationWaitStageTime LIMIT 1 | 5
            compute_op_sum           | SELECT Rank, Count FROM ComputeOpPerRankStatsByOpType LIMIT 1                                  | 5 32
            freq_analysis            | SELECT * FROM AbnormalFrequencyRanks                                                           | 5 [1200]
            ep_load_balance          | SELECT * FROM EPTokensSummary WHERE rank = 6                                                   | 6 4,5,6,7 128000
            computational_op_masking | SELECT count(*), count(DISTINCT rankId) FROM ComputationalOperatorMaskingByRank                | 96 8
            communication_group_map  | SELECT type, rank_set FROM CommunicationGroupMapping WHERE pg_name = 'pp' LIMIT 1              | p2p (0,4)
            communication_time_sum   | SELECT count(*) FROM ClusterCommunicationTime WHERE rank_id = 0 AND step = 'step10'            | 18
            communication_matrix_sum | SELECT DISTINCT dst_rank FROM ClusterCommunicationMatrix WHERE src_rank = 7 AND dst_rank BETWEEN 1 AND 6 | 4.0
            hccl_sum                 | SELECT count(*) FROM HcclTopOpStats                                                            | 15
            slow_rank                | SELECT rankId FROM SlowRank LIMIT 1                                                            | 5
            slow_rank                | SELECT DISTINCT MinNs > 400000 FROM SlowOpStats WHERE SlowRank = '5' AND OpName LIKE '%alltoall%' | 1
            cann_api_sum             | SELECT name, timeRatio, averageNs FROM CannApiSum                                              | launch 100.0 8000.0
            mstx_sum                 | SELECT MaxRank FROM MSTXAllCannStats WHERE Name = 'forward_step::Linear_3' AND StepId = 10     | 0
            free_analysis            | SELECT count(*) FROM FreeAnalysis WHERE reason LIKE 'Idle Pytorch%'                            | 80
            module_statistic         | SELECT opName, opCount FROM ModuleStatistic WHERE rankID = 0 AND module = 'Linear'             | aten::GroupedMatmul 32
            all                      | SELECT DISTINCT "index" FROM ClusterStepTraceTime WHERE type = 'stage' ORDER BY 1 DESC LIMIT 1 | (4,5,6,7)
            """)
    void aRecipeWritesItsTableInEachForm(String mode, String query, String row) {
        assertThat(run("-m", mode).rows(query)).containsExactly(row);
        List<Path> files =
                Outputs.files(run("-m", mode, "--export_type", "notebook").root());
        if (!mode.equals("communication_group_map")) {
            assertThat(files)
                    .anyMatch(file -> file.endsWith("stats.ipynb"))
                    .anyMatch(file -> file.toString().matches(".*\\.(csv|xlsx)"));
        }
    }

    @Test
    void aNameThatLooksLikeAFormulaStaysText() throws IOException {
        Path root = run("-m", "compute_op_sum", "--export_type", "text").root();
        assertThat(Outputs.csv(root.resolve("ComputeOpSum/rank_stats_by_opname.csv"))
                        .get(0))
                .containsEntry("OpName", "'=1+1")
                .containsKey("Mean(Us)");
        run("-m", "compute_op_sum", "--export_type", "text", "--exclude_op_name");
        assertThat(root.resolve("ComputeOpSum/rank_stats_by_opname.csv")).doesNotExist();
        run("-m", "module_statistic", "--export_type", "text");
        run("-m", "module_statistic", "--export_type", "text", "--rank_list", "0");
        assertThat(root.resolve("ModuleStatistic").toFile().list()).hasSize(1);
        try (ZipFile book = new ZipFile(
                root.resolve("ModuleStatistic/module_statistic_0.xlsx").toFile())) {
            assertThat(book.getInputStream(book.getEntry("xl/sharedStrings.xml")))
                    .asString(UTF_8)
                    .contains("=1+1", "Parent Module");
            assertThat(book.getInputStream(book.getEntry("xl/worksheets/sheet1.xml")))
                    .asString(UTF_8)
                    .doesNotContain("<f>");
        }
    }

    @Test
    void aBaselineIsItsProfilesOrItsResults() {
        Path baseline = new SyntheticJob(1, 4, 2, 1).write("db", folder.resolve("good"));
        String slower = "SELECT DISTINCT rank FROM ClusterTimeCompareSummary WHERE computationDiff > 5000";
        assertThat(run("-m", "cluster_time_compare_summary", "--bp", baseline.toString())
                        .rows(slower))
                .containsExactly("5");
        new Cli(folder)
                .run(
                        "analyze",
                        "-m",
                        "cluster_time_summary",
                        "-d",
                        baseline.toString(),
                        "-o",
                        folder.resolve("kept").toString())
                .exits(0);
        assertThat(run(
                                "-m",
                                "cluster_time_compare_summary",
                                "--bp",
                                folder.resolve("kept").toString())
                        .rows(slower))
                .containsExactly("5");
    }

    @Test
    void aRunDoesNotDifferFromItselfWhateverRanksAreChosen() {
        assertThat(run("-m", "cluster_time_compare_summary", "--bp", input.toString(), "--rank_list", "4,6")
                        .rows("SELECT DISTINCT communicationWaitStageTimeDiff FROM ClusterTimeCompareSummary"))
                .containsExactly("0.0");
    }

    @Test
    void whatNeverEndedIsNoNegativeTime() {
        edit(
                0,
                "UPDATE COMMUNICATION_OP SET endNs = NULL WHERE opId = 3",
                "UPDATE STEP_TIME SET endNs = NULL WHERE id = 13");
        assertThat(run("-m", "hccl_sum").rows("SELECT min(MinNs) > 0 FROM HcclAllRankStats"))
                .containsExactly("1");
        assertThat(run("-m", "cluster_time_summary")
                        .rows("SELECT count(*) FROM ClusterTimeSummary WHERE stepTime BETWEEN 1 AND 1e6"))
                .containsExactly("32");
    }

    @Test
    void exportSummaryTimesTheCallsAndTheGaps() {
        List<Path> files = Outputs.files(run("-m", "export_summary").root());
        assertThat(Outputs.csv(files.get(0)).get(0))
                .containsEntry("API Name", "launch")
                .containsEntry("Max Time(ns)", "8000");
        assertThat(Outputs.csv(files.get(1)).subList(0, 2))
                .extracting(row -> row.get("task_wait_time"))
                .first()
                .isEqualTo("0.0");
        Map<String, String> first = Outputs.csv(files.get(1)).get(0);
        assertThat(first.get("task_start_time")).isEqualTo("1760000000000055.123");
        assertThat(Outputs.csv(files.get(1)).get(1)).containsEntry("task_wait_time", "2.0");
    }

    @Test
    void aSendAndItsReceiveShareAnIdAndThePassesKeepToTheStep() {
        Path root = run("-m", "pp_chart", "--step_id", "11").root();
        String ids = "SELECT opConnectionId FROM COMMUNICATION_OP WHERE opConnectionId IS NOT NULL ORDER BY startNs";
        assertThat(Outputs.rows(profiler(root, 0), ids))
                .hasSize(4)
                .doesNotHaveDuplicates()
                .isEqualTo(Outputs.rows(profiler(root, 4), ids));
        assertThat(Outputs.rows(profiler(root, 0), "SELECT name, type FROM StepTaskInfo"))
                .containsExactly("FP 0", "FP 0", "BP 1", "BP 1");
    }

    @Test
    void aPairOfMarksHasItsTimeInEachLayer() {
        edit(
                0,
                "INSERT INTO STRING_IDS VALUES (900, 'it_start'), (901, 'it_stop')",
                "INSERT INTO MSTX_EVENTS VALUES (1760000000000001001, 1760000000000001001, 3, 900, 1, 0, 9000), (1760000000000001502, 1760000000000001502, 3, 901, 1, 0, 9001)",
                "INSERT INTO TASK (startNs, endNs, connectionId) VALUES (1760000000000002001, 1760000000000002001, 9000), (1760000000000002704, 1760000000000002704, 9001)",
                "INSERT INTO CONNECTION_IDS VALUES (9000, 9000), (9001, 9001)",
                "INSERT INTO PYTORCH_API VALUES ('1760000000000000901', '1760000000000000902', 9000, 900), ('1760000000000001300', '1760000000000001301', 9001, 901)");
        assertThat(
                        run("-m", "mstx_sum")
                                .rows(
                                        "SELECT FrameworkDurationNs, CannDurationNs, DeviceDurationNs FROM MSTXMarkStats WHERE Name = 'it'"))
                .containsExactly("399.0 501.0 703.0");
    }

    @Test
    void aMarkedCollectiveBecomesOneOperator() {
        edit(
                0,
                "DROP TABLE COMMUNICATION_OP",
                "INSERT INTO STRING_IDS VALUES (900, '{\"streamId\": \"2\", \"count\": \"64\", \"dataType\": \"bfp16\", \"groupName\": \"group_name_0\", \"opName\": \"HcclAllreduce\"}')",
                "INSERT INTO MSTX_EVENTS VALUES (5, 6, 2, 900, 1, 0, 9000)",
                "INSERT INTO TASK (startNs, endNs, connectionId, streamId) VALUES (7, 9, 9000, 2)");
        assertThat(Outputs.rows(
                        profiler(run("-m", "mstx2commop", "--rank_list", "0").root(), 0),
                        "SELECT value, startNs, dataType, count FROM COMMUNICATION_OP JOIN STRING_IDS ON id = opName"))
                .containsExactly("HcclAllreduce__612_0_1 7 11 64");
    }

    @Test
    void anOperatorThatAMemberLacksCountsForNobodyAndCostsOtherGroupsNothing() {
        String transmit =
                "SELECT round(communicationTransmitStageTime, -2) FROM ClusterTimeSummary WHERE rank = 1 AND step = 10";
        String votes = "SELECT count(*) FROM SlowOpStats WHERE SlowRank = '5'";
        edit(0, "SELECT 1");
        double before = Double.parseDouble(
                run("-m", "cluster_time_summary").rows(transmit).get(0));
        List<String> votesBefore = run("-m", "slow_rank").rows(votes);
        edit(0, "DELETE FROM COMMUNICATION_OP WHERE opId = 3");
        assertThat(before
                        - Double.parseDouble(
                                run("-m", "cluster_time_summary").rows(transmit).get(0)))
                .isCloseTo(430, within(100.0));
        assertThat(run("-m", "slow_rank").rows(votes)).isEqualTo(votesBefore);
    }

    @Test
    void theBottleneckIsSomethingThatRanBeforeTheOperator() {
        edit(
                5,
                "UPDATE TASK SET endNs = endNs - 1",
                "INSERT INTO STRING_IDS VALUES (900, 'Last')",
                "UPDATE COMPUTE_TASK_INFO SET name = 900 WHERE globalTaskId = (SELECT max(globalTaskId) FROM COMPUTE_TASK_INFO)");
        assertThat(
                        run("-m", "communication_bottleneck", "--rank_id", "4", "--step_id", "10")
                                .rows(
                                        "SELECT slowRankId, reason FROM CommunicationBottleneck WHERE communicationOp LIKE '%alltoall%'"))
                .isNotEmpty()
                .allMatch(row -> row.startsWith("5 [Device-bound]Device: max duration-diff op MatMul, diff 2"));
    }

    @Test
    void theMatrixReachesRanksThatWereNotRead() {
        assertThat(run("-m", "communication_matrix_sum", "--rank_list", "5")
                        .rows("SELECT DISTINCT src_rank, dst_rank FROM ClusterCommunicationMatrix"))
                .containsExactlyInAnyOrder("5.0 5.0", "5.0 6.0");
    }

    @ParameterizedTest
    @CsvSource({"0.8, fuzzy", "0.99, rule", "0, rule"})
    void theFuzzyThresholdIsTheCutOff(String threshold, String type) {
        Path file = folder.resolve("gpu.sqlite");
        try (Database db = Database.draft(file, file)) {
            Stream.of(
                            "CREATE TABLE StringIds AS SELECT 1 AS id, 'gemm' AS value",
                            "CREATE TABLE NVTX_EVENTS AS SELECT 0 AS start, 90 AS end, 59 AS eventType, 'Linear2' AS text, 1 AS globalTid, NULL AS textId",
                            "CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME AS SELECT 10 AS start, 1 AS globalTid, 1 AS correlationId",
                            "CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL AS SELECT 20 AS start, 5020 AS end, 0 AS deviceId, 1 AS correlationId, 1 AS demangledName")
                    .forEach(db::execute);
        }
        Outputs outputs = run(
                "-m",
                "calibrate_npu_gpu",
                "--baseline_profiling_path",
                file.toString(),
                "--fuzzy_threshold",
                threshold,
                "--dump_intermediate_results");
        assertThat(outputs.rows(
                        "SELECT \"Match Type\" FROM CompareProfileReportRank0 WHERE \"(NPU) Module\" = 'Linear'"))
                .containsExactly(type);
        assertThat(outputs.rows("SELECT * FROM GPUProfileRank0")).containsExactly(" Linear2 None gemm 5000.0 5000.0 1");
    }

    @Test
    void theManualsSqlRecipeRuns() {
        Outputs outputs = run(
                "-m",
                Needs.CHECKOUT.resolve("examples/recipes/slowest_kernels.sql").toString(),
                "--step_id",
                "11");
        assertThat(outputs.rows("SELECT slowest_rank, calls FROM slowest_kernels LIMIT 1"))
                .containsExactly("5 8");
    }

    @Test
    void aSqlRecipeSeesBothDatabases() {
        String file = new Cli(folder)
                .file(
                        "my recipe.sql",
                        "\uFEFF-- it's; :odd\r\nSELECT :rank + 1 AS next, ';:rank' AS \"a;b\" FROM analysis.StepTraceTime LIMIT 1;\r\n");
        assertThat(run("-m", file, "--rank_list", "2,3").rows("SELECT * FROM \"my recipe\""))
                .containsExactly("2 3 ;:rank", "3 4 ;:rank");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DELETE FROM TASK                                 | 2 | expected one SELECT
            WITH t AS (SELECT 1) DELETE FROM TASK RETURNING 1 | 3 | readonly
            SELECT FROM                                      | 2 | syntax error
            SELECT :step                                     | 2 | :rank, :start_ns, :end_ns
            SELECT 1 AS a, 2 AS A                            | 2 | two columns have one name
            SELECT x FROM NOWHERE                            | 3 | no such table: NOWHERE
            SELECT 1 AS a; SELECT b FROM ranks               | 2 | no such column: b
            """)
    void aWrongSqlRecipeIsExplained(String sql, int code, String message) {
        assertThat(analyze("-m", new Cli(folder).file("r.sql", sql)).exits(code).err())
                .contains(message);
    }
}
