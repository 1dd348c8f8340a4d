/** A user's own recipe, written in SQL. */
@NullMarked
package checkrun.profiling.recipe.sql;

import org.jspecify.annotations.NullMarked;
