/** Spellings that several layers must agree on: shell words, durations, globs, names. */
@NullMarked
package checkrun.text;

import org.jspecify.annotations.NullMarked;
