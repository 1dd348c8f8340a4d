/** Arithmetic on times, which are whole nanoseconds throughout: an epoch time in nanoseconds does not fit a double. */
@NullMarked
package checkrun.profiling.measure;

import org.jspecify.annotations.NullMarked;
