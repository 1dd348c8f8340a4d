/** Interfaces, bonds and RDMA devices. */
@NullMarked
package checkrun.checks.network;

import org.jspecify.annotations.NullMarked;
