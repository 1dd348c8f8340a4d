package checkrun.profiling.kineto;

import checkrun.profiling.file.ChromeTrace;
import java.util.Locale;

/** What an event of a trace is. */
enum Role {
    STEP,
    KERNEL,
    COMMUNICATION_KERNEL,
    /** A collective that gloo or MPI ran on the processor. */
    HOST_COMMUNICATION,
    COPY,
    RUNTIME,
    OPERATOR,
    ANNOTATION,
    DEVICE_ANNOTATION,
    OTHER;

    static final String STEP_PREFIX = "ProfilerStep#";

    /** Versions before PyTorch 1.12 capitalise the categories. */
    static Role of(ChromeTrace.Event event) {
        if (!event.phase().equals("X")) {
            return OTHER;
        }
        String name = event.name();
        String category = event.category().toLowerCase(Locale.ROOT);
        return switch (category) {
            case "kernel" -> Kernels.communicates(name) ? COMMUNICATION_KERNEL : KERNEL;
            case "gpu_memcpy", "gpu_memset", "memcpy", "memset" -> COPY;
            case "gpu_user_annotation" -> DEVICE_ANNOTATION;
            case "cpu_op", "operator", "user_annotation", "python_function" -> {
                if (name.startsWith(STEP_PREFIX)) {
                    yield STEP;
                }
                if (name.startsWith("gloo:") || name.startsWith("mpi:")) {
                    yield HOST_COMMUNICATION;
                }
                yield category.equals("cpu_op") || category.equals("operator") ? OPERATOR : ANNOTATION;
            }
            default -> category.endsWith("runtime") || category.endsWith("_driver") ? RUNTIME : OTHER;
        };
    }
}
