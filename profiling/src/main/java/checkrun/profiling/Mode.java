package checkrun.profiling;

import checkrun.profiling.capture.Form;
import checkrun.profiling.recipe.Recipe;
import checkrun.profiling.recipe.breakdown.CalibrateNpuGpu;
import checkrun.profiling.recipe.breakdown.ClusterTimeCompareSummary;
import checkrun.profiling.recipe.breakdown.ClusterTimeSummary;
import checkrun.profiling.recipe.breakdown.ModuleStatistic;
import checkrun.profiling.recipe.cluster.ClusterAnalysis;
import checkrun.profiling.recipe.communication.CommunicationBottleneck;
import checkrun.profiling.recipe.communication.CommunicationGroupMap;
import checkrun.profiling.recipe.communication.CommunicationMatrixSum;
import checkrun.profiling.recipe.communication.CommunicationTimeSum;
import checkrun.profiling.recipe.communication.HcclSum;
import checkrun.profiling.recipe.communication.PpChart;
import checkrun.profiling.recipe.communication.SlowLink;
import checkrun.profiling.recipe.communication.SlowRank;
import checkrun.profiling.recipe.compute.ComputationalOpMasking;
import checkrun.profiling.recipe.compute.ComputeOpSum;
import checkrun.profiling.recipe.compute.EpLoadBalance;
import checkrun.profiling.recipe.compute.FreqAnalysis;
import checkrun.profiling.recipe.export.ExportSummary;
import checkrun.profiling.recipe.export.Mstx2Commop;
import checkrun.profiling.recipe.export.P2pPairing;
import checkrun.profiling.recipe.host.CannApiSum;
import checkrun.profiling.recipe.host.FreeAnalysis;
import checkrun.profiling.recipe.host.MstxSum;
import checkrun.profiling.recipe.sql.SqlRecipe;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What -m may name. A new recipe needs its class and a line here.
 *
 * @param folder for its files, as the original names it
 * @param flags those that apply to it, beyond the ones that every mode takes
 */
public record Mode(String name, String folder, Supplier<Recipe> recipe, Set<String> flags) {
    public static final String ALL = "all";

    private static final String STEP = "--step_id";
    private static final String TOP = "--top_num";
    private static final String IN_PLACE = "--in-place";

    public static final List<Mode> BUILT_IN = List.of(
            of(
                    ALL,
                    "",
                    () -> new ClusterAnalysis(true, true),
                    STEP,
                    "--tp",
                    "--pp",
                    "--dp",
                    "--threshold",
                    "--operator",
                    "--json",
                    "--gate"),
            of("communication_time", "", () -> new ClusterAnalysis(true, false)),
            of("communication_matrix", "", () -> new ClusterAnalysis(false, true)),
            of("cluster_time_summary", "ClusterTimeSummary", ClusterTimeSummary::new, STEP),
            of(
                    "cluster_time_compare_summary",
                    "ClusterTimeCompareSummary",
                    ClusterTimeCompareSummary::new,
                    STEP,
                    "--bp"),
            of("module_statistic", "ModuleStatistic", ModuleStatistic::new),
            of(
                    "calibrate_npu_gpu",
                    "CalibrateNpuGpu",
                    CalibrateNpuGpu::new,
                    "--baseline_profiling_path",
                    "--fuzzy_threshold",
                    "--dump_intermediate_results"),
            of("compute_op_sum", "ComputeOpSum", ComputeOpSum::new, STEP, "--exclude_op_name"),
            of("freq_analysis", "FreqAnalysis", FreqAnalysis::new),
            of("ep_load_balance", "EPLoadBalance", EpLoadBalance::new, STEP),
            of(
                    "computational_op_masking",
                    "ComputationalOpMasking",
                    ComputationalOpMasking::new,
                    STEP,
                    "--parallel_types"),
            of("communication_group_map", "CommunicationGroupMap", CommunicationGroupMap::new),
            of("communication_time_sum", "CommunicationTimeSum", CommunicationTimeSum::new),
            of("communication_matrix_sum", "CommMatrixSum", CommunicationMatrixSum::new),
            of("hccl_sum", "HcclSum", HcclSum::new, STEP, TOP),
            of("pp_chart", "PPChart", PpChart::new, STEP, IN_PLACE),
            of("slow_rank", "SlowRankAnalysis", SlowRank::new, STEP),
            of("slow_link", "SlowLink", SlowLink::new, TOP),
            // The original's class is spelt so.
            of(
                    "communication_bottleneck",
                    "CommunicatonBottleneckAnalysis",
                    CommunicationBottleneck::new,
                    STEP,
                    TOP,
                    "--rank_id"),
            of("cann_api_sum", "CannApiSum", CannApiSum::new, STEP),
            of("mstx_sum", "MstxSum", MstxSum::new, STEP),
            of("free_analysis", "FreeAnalysis", FreeAnalysis::new, TOP),
            of("export_summary", "ExportSummary", ExportSummary::new, IN_PLACE),
            of("mstx2commop", "Mstx2Commop", Mstx2Commop::new, STEP),
            of("p2p_pairing", "P2PPairing", P2pPairing::new, STEP, IN_PLACE));

    private static Mode of(String name, String folder, Supplier<Recipe> recipe, String... flags) {
        return new Mode(name, folder, recipe, Set.of(flags));
    }

    public static Mode ofSql(Path file, String script) {
        Recipe recipe = new SqlRecipe(file, script);
        return of(file.toString(), SqlRecipe.name(file), () -> recipe, STEP);
    }

    public static Optional<Mode> named(String name) {
        return BUILT_IN.stream().filter(mode -> mode.name.equals(name)).findFirst();
    }

    boolean reads(Form form) {
        return form == Form.ASCEND_DB || name.equals(ALL) || (form == Form.ASCEND_TEXT && folder.isEmpty());
    }
}
