package checkrun.profiling.trace.record;

import static java.util.stream.Collectors.toMap;

import checkrun.profiling.kineto.Kernels;
import java.util.Arrays;
import java.util.Map;

/** What an event is. */
public enum Kind {
    STACK("python", "Python"),
    GC("gc", "GC"),
    ON_CPU("on_cpu", "CPU"),
    OFF_CPU("off_cpu", "CPU"),
    RUN_QUEUE("run_queue", "CPU"),
    CALL("runtime_call", "calls"),
    KERNEL("kernel", ""),
    COPY("gpu_memcpy", ""),
    COMMUNICATION("communication", ""),
    OTHER("other", "");

    private static final Map<String, Kind> BY_CATEGORY =
            Arrays.stream(values()).collect(toMap(Kind::category, kind -> kind));

    private final String category;
    private final String lane;

    Kind(String category, String lane) {
        this.category = category;
        this.lane = lane;
    }

    /** It knows PyTorch's categories too. */
    public static Kind of(String category, String name) {
        return switch (category) {
            case "kernel" -> Kernels.communicates(name) ? COMMUNICATION : KERNEL;
            case "gpu_memset" -> COPY;
            case "cuda_runtime", "cuda_driver" -> CALL;
            case "python_function", "cpu_op", "user_annotation" -> STACK;
            default -> BY_CATEGORY.getOrDefault(category, OTHER);
        };
    }

    public String category() {
        return category;
    }

    /** A thread has a track for each, since the events of one track must nest. */
    public String track(String thread) {
        return lane.isEmpty() ? thread : thread + ": " + lane;
    }

    boolean isOnDevice() {
        return this == KERNEL || this == COPY || this == COMMUNICATION;
    }
}
