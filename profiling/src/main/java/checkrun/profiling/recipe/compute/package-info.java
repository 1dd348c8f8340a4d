/** Recipes about kernels, clocks and the load on each card. */
@NullMarked
package checkrun.profiling.recipe.compute;

import org.jspecify.annotations.NullMarked;
