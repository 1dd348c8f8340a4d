/** The files in which a site accepts known faults for a time. */
@NullMarked
package checkrun.waiver;

import org.jspecify.annotations.NullMarked;
