/** Finds the ranks in a folder of profiles, and works through them in parallel. */
@NullMarked
package checkrun.profiling.capture;

import org.jspecify.annotations.NullMarked;
