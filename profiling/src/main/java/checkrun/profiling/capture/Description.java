package checkrun.profiling.capture;

import checkrun.profiling.file.Tree;
import java.util.Map;
import java.util.Set;

/**
 * What a rank's files say of it and of its job.
 *
 * @param host empty if unknown
 * @param device -1 if unknown
 * @param arguments Megatron's parallel sizes under their own names, without the rank
 * @param groups the rank's own, by the key that its operators use
 * @param steps the labels of its steps
 * @param used the keys of the groups in which it communicated
 */
public record Description(
        Rank rank,
        String host,
        int device,
        Map<String, Tree> arguments,
        Map<String, Group> groups,
        Set<String> steps,
        Set<String> used) {
    public int argument(String name) {
        return (int) arguments.getOrDefault(name, Tree.NONE).whole(0);
    }
}
