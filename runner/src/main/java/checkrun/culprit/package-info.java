/** Who meets whom, and who is to blame. It sees only names and trials, and touches no host. */
@NullMarked
package checkrun.culprit;

import org.jspecify.annotations.NullMarked;
