/** SSH, through JSch. No JSch type leaves this package. */
@NullMarked
package checkrun.transport.ssh;

import org.jspecify.annotations.NullMarked;
