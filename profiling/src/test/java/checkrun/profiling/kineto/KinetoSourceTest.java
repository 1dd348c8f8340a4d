package checkrun.profiling.kineto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import checkrun.profiling.activity.Activity;
import checkrun.profiling.activity.Operation;
import checkrun.profiling.activity.StepTimes;
import checkrun.profiling.activity.Vendor;
import checkrun.profiling.capture.Rank;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KinetoSourceTest {
    @TempDir
    Path folder;

    private static Activity read(Path file) {
        return new KinetoSource().read(new Rank(KinetoSource.rankOf(file).orElseThrow(), file, null, null));
    }

    private static String event(String category, String name, int start, int duration, int correlation) {
        return "{\"ph\": \"X\", \"cat\": \"%s\", \"name\": \"%s\", \"ts\": %d, \"dur\": %d, \"args\": {\"correlation\": %d}}"
                .formatted(category, name, start, duration, correlation);
    }

    private Activity synthetic(String... events) throws IOException {
        return read(Files.writeString(
                folder.resolve("rank-3.json"), "{\"traceEvents\": [" + String.join(",", events) + "]}"));
    }

    @ParameterizedTest
    @CsvSource({
        "cuda_runtime, cudaLaunchKernel, ncclDevKernel_AllReduce_Sum_f32_RING_LL(ncclDevComm*), NVIDIA, allreduce",
        "Runtime, cudaLaunchKernel, ncclKernel_AllGather_RING_LL_Sum_int8_t, NVIDIA, allgather",
        "privateuse1_runtime, musaLaunchKernel, mcclKernel_AllReduce_RING_SIMPLE_Sum_float, MUSA, allreduce",
        "cuda_runtime, hipExtLaunchKernel, ncclDevKernel_Generic(ncclDevComm*), AMD, generic",
        "cuda_runtime, hipLaunchKernel, rccl_main_kernel(ncclDevComm*), AMD, rcclmainkernel"
    })
    void workBelongsToTheStepThatLaunchedIt(String category, String launch, String kernel, Vendor vendor, String kind)
            throws IOException {
        Activity activity = synthetic(
                event("kernel", "gemm", 20, 110, 1),
                event("kernel", kernel, 120, 40, 2),
                event("kernel", "gemm", 170, 50, 3),
                event(category, launch, 10, 1, 1),
                event(category, launch, 30, 1, 2),
                event(category, launch, 110, 1, 3),
                event("user_annotation", "ProfilerStep#1", 0, 100, 0),
                event("user_annotation", "ProfilerStep#2", 100, 100, 0));
        assertThat(activity.vendor()).isEqualTo(vendor);
        assertThat(activity.description().rank().id()).isEqualTo(3);
        assertThat(activity.steps())
                .containsExactly(
                        new StepTimes("1", 110_000, 10_000, 30_000, 20_000, 0),
                        new StepTimes("2", 50_000, 0, 0, 10_000, 0));
        assertThat(activity.operations()).containsExactly(new Operation("1", "", kind, 1, 0, 120_000, 160_000));
    }

    @Test
    void withoutCardsTheOperatorsAreTheCompute() throws IOException {
        Activity activity = synthetic(
                event("user_annotation", "ProfilerStep#1", 0, 100, 0),
                event("cpu_op", "aten::linear", 10, 40, 0),
                event("cpu_op", "aten::mm", 20, 20, 0),
                event("user_annotation", "gloo:all_reduce", 45, 35, -1));
        assertThat(activity.steps()).containsExactly(new StepTimes("1", 40_000, 5000, 30_000, 30_000, 0));
        assertThat(activity.vendor()).isEqualTo(Vendor.NONE);
    }

    /** The corpus's own counts over each whole file, in microseconds. */
    @ParameterizedTest
    @CsvSource({
        "sampled_2of128/sampled_rank-0.json.gz, 10, 396199, 210320, 59216",
        "sampled_2of128/sampled_rank-1.json.gz, 10, 379053, 271973, 75530",
        "nccl_metadata/nccl_data.json.gz, 21, 46876, , "
    })
    void realTracesAddUp(String name, int collectives, long talking, Long computing, Long overlapped) {
        Path file = Path.of(System.getProperty("corpus", ""), "profiles/kineto", name);
        assumeTrue(Files.exists(file), "no corpus: give -Dcorpus=DIR");
        Activity activity = read(file);
        Function<ToLongFunction<StepTimes>, Long> total =
                figure -> activity.steps().stream().mapToLong(figure).sum() / 1000;
        assertThat(activity.operations()).hasSize(collectives);
        assertThat(total.apply(step -> step.exposed() + step.overlapped())).isEqualTo(talking);
        if (computing != null) {
            assertThat(List.of(total.apply(StepTimes::computing), total.apply(StepTimes::overlapped)))
                    .containsExactly(computing, overlapped);
        }
    }
}
