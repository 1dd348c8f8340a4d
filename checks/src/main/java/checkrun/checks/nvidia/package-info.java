/** NVIDIA tools. */
@NullMarked
package checkrun.checks.nvidia;

import org.jspecify.annotations.NullMarked;
