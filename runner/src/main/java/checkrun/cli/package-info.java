/** The command line. Only this package prints or exits. */
@NullMarked
package checkrun.cli;

import org.jspecify.annotations.NullMarked;
