/** What the pages share: one file that needs no network, a base style, and drawing in SVG. */
@NullMarked
package checkrun.profiling.html;

import org.jspecify.annotations.NullMarked;
