/** The default analysis: the tables that MindStudio Insight opens, from databases or from text files. */
@NullMarked
package checkrun.profiling.recipe.cluster;

import org.jspecify.annotations.NullMarked;
