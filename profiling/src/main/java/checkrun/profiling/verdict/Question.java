package checkrun.profiling.verdict;

import checkrun.profiling.activity.Vendor;
import java.util.List;

/**
 * How the verdict is to be reached.
 *
 * @param threshold the share of a step that a rank or link must cost
 * @param tp like the other sizes, 0 unless given
 */
public record Question(double threshold, int tp, int pp, int dp, Advisor advisor) {
    /** Words the command that tests hosts next. */
    public interface Advisor {
        /** @param hosts none if the profiles do not name them */
        String next(Vendor vendor, List<Cause> causes, List<String> hosts);
    }
}
