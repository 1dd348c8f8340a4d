/** Readers for the Ascend profiler's databases and text files. */
@NullMarked
package checkrun.profiling.ascend;

import org.jspecify.annotations.NullMarked;
