/** Sends a run's summary to a chat service or a webhook. */
@NullMarked
package checkrun.notify;

import org.jspecify.annotations.NullMarked;
