/** Runs py-spy, bpftrace and the GPU tracer on one machine, through a shell that somebody else has opened. */
@NullMarked
package checkrun.profiling.trace.collect;

import org.jspecify.annotations.NullMarked;
