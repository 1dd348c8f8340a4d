/** Reports in the reader's language. Records are kept in English, and translated when they are shown. */
@NullMarked
package checkrun.language;

import org.jspecify.annotations.NullMarked;
