/** Reading the files that users write, with a position for everything and all errors at once. */
@NullMarked
package checkrun.input;

import org.jspecify.annotations.NullMarked;
