/** Recipes about communication operators, groups and links. */
@NullMarked
package checkrun.profiling.recipe.communication;

import org.jspecify.annotations.NullMarked;
