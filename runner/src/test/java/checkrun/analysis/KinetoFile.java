package checkrun.analysis;

import checkrun.profiling.file.JsonFile;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** One rank of a {@link SyntheticJob} as a Kineto trace. Odd ranks are gzipped. */
final class KinetoFile {
    private KinetoFile() {}

    static void write(SyntheticJob job, SyntheticJob.Rank rank, Path folder) throws IOException {
        long epoch = job.epoch(rank);
        List<JsonFile.Later> events = new ArrayList<>();
        for (int i = 0; i < rank.work.size(); i++) {
            SyntheticJob.Work work = rank.work.get(i);
            Map<String, Object> arguments = new HashMap<>(Map.of("correlation", i + 1, "device", rank.id % 4));
            if (work.group() != null && job.withMetadata) {
                arguments.putAll(Map.of(
                        "Collective name",
                        work.type().replace("receive", "recv"),
                        "In msg nelems",
                        work.size() / 2,
                        "dtype",
                        "BFloat16",
                        "Process Group Name",
                        work.group().id()));
            }
            String name = work.group() == null
                    ? work.name()
                    : "ncclDevKernel_" + (work.type().equals("allReduce") ? "AllReduce_Sum_bf16_RING_LL" : "SendRecv")
                            + "(ncclDevComm*)";
            events.add(() -> event("kernel", name, epoch + work.start(), epoch + work.end(), arguments));
            events.add(() -> event(
                    "cuda_runtime",
                    "cudaLaunchKernel",
                    epoch + work.launch(),
                    epoch + work.launch() + 8000,
                    Map.of("correlation", arguments.get("correlation"))));
            events.add(() -> event(
                    work.group() == null ? "cpu_op" : "user_annotation",
                    (work.group() == null ? "aten::" : "nccl:") + work.type().replace("alltoall", "all_to_all"),
                    epoch + work.launch() - 20_000,
                    epoch + work.launch() + 10_000,
                    Map.of()));
        }
        IntStream.range(0, job.steps)
                .forEach(i -> events.add(() -> event(
                        "user_annotation",
                        "ProfilerStep#" + (SyntheticJob.FIRST_STEP + i),
                        epoch + rank.steps.get(i)[0],
                        epoch + rank.steps.get(i)[1],
                        Map.of())));
        Path file =
                Files.createDirectories(folder).resolve("rank" + rank.id + ".json" + (rank.id % 2 == 1 ? ".gz" : ""));
        try (OutputStream out = Files.newOutputStream(file);
                JsonGenerator json =
                        JsonFile.FACTORY.createGenerator(rank.id % 2 == 1 ? new GZIPOutputStream(out) : out)) {
            JsonFile.write(
                    json,
                    JsonFile.object(
                            "distributedInfo",
                            Map.of(
                                    "backend",
                                    "nccl",
                                    "rank",
                                    rank.id,
                                    "world_size",
                                    job.ranks.size(),
                                    "pg_config",
                                    rank.groups.stream()
                                            .filter(group -> job.withMetadata)
                                            .map(group -> Map.of(
                                                    "pg_name",
                                                    group.id(),
                                                    "pg_desc",
                                                    group.role(),
                                                    "ranks",
                                                    group.ranks()))
                                            .toList()),
                            "host_name",
                            job.host(rank),
                            "traceEvents",
                            events));
        }
    }

    private static Object event(String category, String name, long start, long end, Map<String, Object> arguments) {
        return JsonFile.object(
                "ph",
                "X",
                "cat",
                category,
                "name",
                name,
                "pid",
                0,
                "tid",
                7,
                "ts",
                BigDecimal.valueOf(start, 3),
                "dur",
                BigDecimal.valueOf(end - start, 3),
                "args",
                arguments);
    }
}
