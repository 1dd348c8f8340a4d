/** Builds and installs the GPU tracer, whose C sources lie beside it. */
@NullMarked
package checkrun.profiling.trace.setup;

import org.jspecify.annotations.NullMarked;
