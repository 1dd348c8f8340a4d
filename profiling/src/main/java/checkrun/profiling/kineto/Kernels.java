package checkrun.profiling.kineto;

import java.util.List;

/** What a GPU kernel's name says of it. */
public final class Kernels {
    /** Besides the collective libraries: DeepEP, vLLM's all-reduce and PyTorch's symmetric memory, whose kernels wait too. */
    private static final List<String> COMMUNICATING = List.of(
            "nccl", "mccl", "rccl", "msccl", "deep_ep::", "cross_device_reduce", "_all_reduce_kernel", "nvshmem");

    private Kernels() {}

    public static boolean communicates(String name) {
        for (String part : COMMUNICATING) {
            if (name.contains(part)) {
                return true;
            }
        }
        return false;
    }
}
