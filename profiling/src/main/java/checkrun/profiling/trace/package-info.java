/** Traces a running job: collect runs the collectors, convert reads what they wrote, record sums it up and keeps it, and report says what it means. */
@NullMarked
package checkrun.profiling.trace;

import org.jspecify.annotations.NullMarked;
