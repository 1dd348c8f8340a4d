/** Finds the slow ranks and links of a job, and says why they are slow. docs/analyze.md gives the method. */
@NullMarked
package checkrun.profiling.verdict;

import org.jspecify.annotations.NullMarked;
