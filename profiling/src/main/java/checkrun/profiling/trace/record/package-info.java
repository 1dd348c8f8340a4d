/** A trace's events, the statistics that are made from them, and the file that holds both. */
@NullMarked
package checkrun.profiling.trace.record;

import org.jspecify.annotations.NullMarked;
