package checkrun.playbook;

import checkrun.expression.Computed;
import checkrun.expression.Expression;
import checkrun.expression.Template;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that like hosts must share, or with {@code outlier} must not fall far short in. A map is compared key by key.
 *
 * @param among hosts are alike where this is equal; without it all are
 * @param good a value for which no host is named, such as that of a port which is up
 * @param what the value's name in a finding
 */
public record Comparison(
        Expression value,
        @Nullable Expression among,
        @Nullable Expression good,
        @Nullable Template what,
        @Nullable Outlier outlier) {
    /**
     * @param below the share of the median under which a host is too slow
     * @param of the checks that may have measured it; none for whichever last gave what the value reads
     */
    public record Outlier(Computed below, List<Reference> of) {}
}
