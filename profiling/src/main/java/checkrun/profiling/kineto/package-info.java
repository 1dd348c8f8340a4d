/** Reads the traces of PyTorch's profiler, Kineto. */
@NullMarked
package checkrun.profiling.kineto;

import org.jspecify.annotations.NullMarked;
