/** Work on recorded runs: finding, pruning, planning again, comparing and packing them. */
@NullMarked
package checkrun.history;

import org.jspecify.annotations.NullMarked;
