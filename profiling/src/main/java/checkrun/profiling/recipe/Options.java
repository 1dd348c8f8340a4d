package checkrun.profiling.recipe;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The recipes' flags.
 *
 * @param baseline another job's profiles, for --bp
 * @param gpuBaseline an Nsight Systems export
 */
public record Options(
        @Nullable Long step,
        @Nullable Integer top,
        boolean withoutOpNames,
        @Nullable Path baseline,
        @Nullable Path gpuBaseline,
        double fuzzyThreshold,
        boolean intermediateResults,
        @Nullable String parallelTypes,
        int rankId,
        boolean inPlace) {
    public int topOr(int otherwise) {
        return top == null ? otherwise : top;
    }
}
