/** The run record: what is written while a run goes on, and the verdict that follows from it. */
@NullMarked
package checkrun.record;

import org.jspecify.annotations.NullMarked;
