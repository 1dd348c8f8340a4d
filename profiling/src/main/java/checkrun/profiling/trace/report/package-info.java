/** Says in plain words what a trace shows, and makes its page. */
@NullMarked
package checkrun.profiling.trace.report;

import org.jspecify.annotations.NullMarked;
