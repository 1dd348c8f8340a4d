/** Simulated nodes on this machine, built from lab/node. To the engine they are a transport like any other. */
@NullMarked
package checkrun.simulation;

import org.jspecify.annotations.NullMarked;
