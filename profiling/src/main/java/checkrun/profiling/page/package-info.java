/** The verdict's page, and its timelines for Perfetto. The script in the page draws the views from the data that is gathered here. */
@NullMarked
package checkrun.profiling.page;

import org.jspecify.annotations.NullMarked;
