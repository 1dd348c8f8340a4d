/** The catalogue of parsers. Nothing in this module reads a file or starts a process. */
@NullMarked
package checkrun.checks;

import org.jspecify.annotations.NullMarked;
