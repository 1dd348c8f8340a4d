/** Renders verdicts as text. Nothing here prints. */
@NullMarked
package checkrun.report;

import org.jspecify.annotations.NullMarked;
