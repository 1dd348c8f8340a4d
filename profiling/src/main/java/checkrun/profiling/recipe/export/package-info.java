/** Recipes that convert a rank's data, or add to it. */
@NullMarked
package checkrun.profiling.recipe.export;

import org.jspecify.annotations.NullMarked;
