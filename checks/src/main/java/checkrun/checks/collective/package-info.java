/** Collective benchmarks and the MPI launcher around them. */
@NullMarked
package checkrun.checks.collective;

import org.jspecify.annotations.NullMarked;
