package checkrun.analysis;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the inputs of lab/analyze-speed: "FORM FOLDER RANKS", or "trace FOLDER MEGABYTES". */
public final class LargeInput {
    private LargeInput() {}

    public static void main(String[] arguments) throws IOException {
        int size = Integer.parseInt(arguments[2]);
        Path folder = Files.createDirectories(Path.of(arguments[1]));
        if (arguments[0].equals("trace")) {
            for (int rank = 0; rank < 2; rank++) {
                trace(folder.resolve("rank" + rank + ".json"), rank, size * 1_000_000L);
            }
            return;
        }
        int pp = size % 16 == 0 ? 4 : 2;
        SyntheticJob job = new SyntheticJob(size % 32 == 0 ? 8 : 2, size / (size % 32 == 0 ? 8 : 2) / pp, pp, 1)
                .with(SyntheticJob.Fault.CLOCK, 0.3, size - 3);
        // With the pipeline's, a little over 2,000 communication operators a rank.
        job.steps = 2;
        job.layers = 125;
        job.write(arguments[0], folder);
    }

    /** The worst case for memory: small events, and half of them kernels. Rank 1's take 30% longer. */
    private static void trace(Path file, int rank, long bytes) throws IOException {
        long kernels = bytes / 266 / 400 * 400;
        long time = 1_760_000_000_000_000L;
        long stepStart = time;
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("{\"distributedInfo\":{\"backend\":\"nccl\",\"rank\":" + rank
                    + ",\"world_size\":2},\"traceEvents\":[\n");
            for (long i = 1; i <= kernels; i++) {
                boolean collective = i % 100 == 0;
                long duration = collective ? 50 + (1 - rank) * 99 * 3 : 10 + rank * 3;
                out.write(event("cuda_runtime", "cudaLaunchKernel", time, 1, i)
                        + event("kernel", collective ? "ncclKernel_AllReduce" : "gemm", time + 1, duration, i));
                time += duration + 2;
                if (i % (kernels / 4) == 0) {
                    out.write(event(
                            "user_annotation",
                            "ProfilerStep#" + i / (kernels / 4),
                            stepStart,
                            time - stepStart - 1,
                            0));
                    stepStart = time;
                }
            }
            out.write("{}]}\n");
        }
    }

    private static String event(String category, String name, long start, long duration, long correlation) {
        return "{\"ph\":\"X\",\"cat\":\"" + category + "\",\"name\":\"" + name + "\",\"pid\":0,\"tid\":7,\"ts\":"
                + start + ",\"dur\":" + duration + ",\"args\":{\"correlation\":" + correlation + ",\"device\":0}},\n";
    }
}
