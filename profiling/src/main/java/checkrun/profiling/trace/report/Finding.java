package checkrun.profiling.trace.report;

import java.util.List;

/**
 * One thing that takes a job's time.
 *
 * @param view the page's view that shows it
 * @param share of the time, by which findings of one weight are ordered
 * @param processes the ids of those that have it
 */
public record Finding(
        Weight weight,
        String kind,
        String title,
        String detail,
        String advice,
        String view,
        double share,
        List<Long> processes) {
    /** A cause explains the symptoms below it: a function that allocates looks hot in a storm of collections. */
    public enum Weight {
        HANG,
        CAUSE,
        SYMPTOM
    }
}
