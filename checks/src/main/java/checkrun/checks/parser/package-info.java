/** What all parsers share. */
@NullMarked
package checkrun.checks.parser;

import org.jspecify.annotations.NullMarked;
