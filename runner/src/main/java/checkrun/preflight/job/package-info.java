/** Reads from a launch line and its environment which nodes a job has, and where they meet. */
@NullMarked
package checkrun.preflight.job;

import org.jspecify.annotations.NullMarked;
