/** The gate before a job: this node's checks, and the one decision that all the job's nodes act on. */
@NullMarked
package checkrun.preflight;

import org.jspecify.annotations.NullMarked;
