/** Reads the profiles of a training job and says what slows it. It knows nothing of playbooks or hosts. */
@NullMarked
package checkrun.profiling;

import org.jspecify.annotations.NullMarked;
