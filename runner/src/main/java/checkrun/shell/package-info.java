/** The one protocol that runs commands through a long-lived shell, on any transport. The target runs its scripts. */
@NullMarked
package checkrun.shell;

import org.jspecify.annotations.NullMarked;
