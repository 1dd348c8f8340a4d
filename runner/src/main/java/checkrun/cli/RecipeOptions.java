package checkrun.cli;

import checkrun.input.BadInputException;
import checkrun.profiling.recipe.Options;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of single recipes. */
final class RecipeOptions {
    @Option(names = "--step_id", paramLabel = "N", description = "Only this step.")
    private @Nullable Long step;

    @Option(
            names = "--top_num",
            paramLabel = "N",
            description =
                    "How many rows hccl_sum and slow_link (15), or free_analysis and communication_bottleneck (10) keep.")
    private @Nullable Integer top;

    @Option(names = "--exclude_op_name", description = "compute_op_sum: leave out the table by name.")
    private boolean withoutOpNames;

    @Option(names = "--bp", paramLabel = "DIR", description = "cluster_time_compare_summary: the baseline's profiles.")
    private @Nullable Path baseline;

    @Option(
            names = "--baseline_profiling_path",
            paramLabel = "FILE",
            description = "calibrate_npu_gpu: an Nsight Systems export in SQLite form.")
    private @Nullable Path gpuBaseline;

    @Option(
            names = "--fuzzy_threshold",
            paramLabel = "0..1",
            description = "calibrate_npu_gpu: how alike two modules' names must be (0.8); 0 for exactly.")
    private double fuzzyThreshold = 0.8;

    @Option(names = "--dump_intermediate_results", description = "calibrate_npu_gpu: write each side's table too.")
    private boolean intermediateResults;

    @Option(
            names = "--parallel_types",
            paramLabel = "SETS",
            description = "computational_op_masking: sets of groups' roles, as in 'dp;mp,tp'.")
    private @Nullable String parallelTypes;

    @Option(
            names = "--rank_id",
            paramLabel = "N",
            description = "communication_bottleneck: whose operators to examine (0).")
    private int rankId;

    @Option(
            names = "--in-place",
            description = "pp_chart, p2p_pairing and export_summary: write into the input, and not into a copy.")
    private boolean inPlace;

    Options options() throws BadInputException {
        if (top != null && top < 1) {
            throw new BadInputException("--top_num: expected 1 or more, not " + top);
        }
        if (!(fuzzyThreshold >= 0 && fuzzyThreshold <= 1)) {
            throw new BadInputException("--fuzzy_threshold: expected 0 to 1, not " + fuzzyThreshold);
        }
        return new Options(
                step,
                top,
                withoutOpNames,
                baseline,
                gpuBaseline,
                fuzzyThreshold,
                intermediateResults,
                parallelTypes,
                rankId,
                inPlace);
    }
}
