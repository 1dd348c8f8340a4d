/** What a recipe is and what it is given. The recipes are in the packages below, under the vendor's own headings. */
@NullMarked
package checkrun.profiling.recipe;

import org.jspecify.annotations.NullMarked;
