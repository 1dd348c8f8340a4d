/** Baselines of settings, and what a run of collect.yaml found. */
@NullMarked
package checkrun.baseline;

import org.jspecify.annotations.NullMarked;
