/** What each rank did, in one shape for every profiler: its steps, its collectives and, on demand, its events. */
@NullMarked
package checkrun.profiling.activity;

import org.jspecify.annotations.NullMarked;
