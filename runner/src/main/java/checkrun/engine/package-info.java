/** Carries out a plan: which check runs where and when. A host's failure is a result, never an exception. */
@NullMarked
package checkrun.engine;

import org.jspecify.annotations.NullMarked;
