/** Recipes about the host's side: calls into CANN, marks in the code, and why a device sat idle. */
@NullMarked
package checkrun.profiling.recipe.host;

import org.jspecify.annotations.NullMarked;
