/** Moore Threads tools. */
@NullMarked
package checkrun.checks.musa;

import org.jspecify.annotations.NullMarked;
