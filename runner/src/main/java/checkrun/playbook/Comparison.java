package checkrun.playbook;

import checkrun.expression.Expression;
import checkrun.expression.Template;
import org.jspecify.annotations.Nullable;

/**
 * A value that like hosts must share. A map is compared key by key.
 *
 * @param among hosts are alike where this is equal; without it all are
 * @param good a value for which no host is named, such as that of a port which is up
 * @param what the value's name in a finding
 */
public record Comparison(
        Expression same,
        @Nullable Expression among,
        @Nullable Expression good,
        @Nullable Template what) {}
