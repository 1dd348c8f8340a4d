/** The one protocol that runs commands through a long-lived shell, on any transport. The target runs agent.sh. */
@NullMarked
package checkrun.shell;

import org.jspecify.annotations.NullMarked;
