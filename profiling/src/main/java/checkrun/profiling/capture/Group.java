package checkrun.profiling.capture;

import java.util.List;
import java.util.Locale;

/**
 * A communication group as the framework recorded it.
 *
 * @param role such as dp, tp or pp; empty if unknown
 * @param ranks the global rank at each position; empty if unknown
 */
public record Group(String id, String role, List<Integer> ranks) {
    public boolean isTensor() {
        return role.matches("(?i)(mesh_)?tp|tensor_model_parallel_group");
    }

    public boolean isPipeline() {
        String lower = role.toLowerCase(Locale.ROOT);
        return lower.startsWith("pp") || lower.endsWith("_pp") || lower.startsWith("pipeline");
    }
}
