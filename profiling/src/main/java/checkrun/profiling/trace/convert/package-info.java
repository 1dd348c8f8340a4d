/** Reads what the collectors wrote into events on one clock. */
@NullMarked
package checkrun.profiling.trace.convert;

import org.jspecify.annotations.NullMarked;
