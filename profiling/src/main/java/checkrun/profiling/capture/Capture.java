package checkrun.profiling.capture;

import checkrun.profiling.file.ProfileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * One job's profiles.
 *
 * @param ranks those to analyse, in rising order
 * @param found every rank in the folder, chosen or not
 */
public record Capture(Path root, Form form, List<Rank> ranks, Set<Integer> found) {
    public static final String OUTPUT_FOLDER = "cluster_analysis_output";

    /** Unknown ranks are warned about, as the original does. */
    public Capture only(Set<Integer> chosen, Journal journal) {
        List<Rank> kept =
                ranks.stream().filter(rank -> chosen.contains(rank.id())).toList();
        List<Integer> unknown =
                chosen.stream().filter(id -> !found.contains(id)).toList();
        String message = "--rank_list: " + root + " has no " + Rank.named(unknown) + "; it has " + Rank.spelled(found);
        if (kept.isEmpty()) {
            throw ProfileException.badInput(message);
        }
        if (!unknown.isEmpty()) {
            journal.warn(message);
        }
        return new Capture(root, form, kept, found);
    }
}
