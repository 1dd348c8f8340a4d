package checkrun.profiling;

import checkrun.profiling.output.Export;
import checkrun.profiling.recipe.Options;
import checkrun.profiling.verdict.Question;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to analyse, and how.
 *
 * @param output the folder in which cluster_analysis_output is made
 * @param ranks none for all
 * @param operator a collective for the page to open on
 * @param force go on with ranks that seem to come from different runs
 */
public record Request(
        Path input,
        Path output,
        Mode mode,
        Export export,
        Set<Integer> ranks,
        Options options,
        Question question,
        @Nullable String operator,
        int threads,
        boolean force) {}
