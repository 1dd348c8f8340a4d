/** Ways to open a byte pipe to {@code sh} on a target. Nothing else touches a host. */
@NullMarked
package checkrun.transport;

import org.jspecify.annotations.NullMarked;
