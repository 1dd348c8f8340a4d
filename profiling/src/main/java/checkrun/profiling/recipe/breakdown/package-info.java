/** Recipes that break a step or a model into parts, and compare those with another run's. */
@NullMarked
package checkrun.profiling.recipe.breakdown;

import org.jspecify.annotations.NullMarked;
