package checkrun.profiling.recipe.cluster;

import checkrun.profiling.ascend.StepTrace;
import checkrun.profiling.capture.Form;
import checkrun.profiling.file.Tree;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.communication.GroupMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Every rank's step times, and each stage's maxima. The two forms differ in their names and in how they write a tuple. */
final class StepTable {
    private static final List<Object> NO_INDICES = List.of("NA", "NA", "NA");

    private StepTable() {}

    static Table of(
            Map<Integer, List<StepTrace>> ranks, List<List<Integer>> stages, Map<String, Tree> arguments, Form form) {
        boolean text = form == Form.ASCEND_TEXT;
        List<String> times = StepTrace.HEADERS.stream()
                .filter(header -> !text
                        || ranks.values().stream()
                                .flatMap(List::stream)
                                .anyMatch(step -> step.micros().containsKey(header)))
                .toList();
        Optional<IntFunction<List<Object>>> indices = indices(arguments, ranks.size());
        boolean indexed = !text || indices.isPresent();
        List<String> headers = Stream.of(
                        List.of("Step", "Type", "Index"),
                        times,
                        indexed ? List.of("DP Index", "PP Index", "TP Index") : List.<String>of())
                .flatMap(List::stream)
                .toList();
        Table table = new Table(
                        "ClusterStepTraceTime",
                        "cluster_step_trace_time.csv",
                        headers.stream().map(StepTrace::column).toList())
                .headed(headers.toArray(String[]::new));
        Map<Integer, List<Integer>> stageOf = new HashMap<>();
        stages.forEach(stage -> stage.forEach(rank -> stageOf.put(rank, stage)));
        Map<Map.Entry<String, List<Integer>>, List<StepTrace>> byStage = new LinkedHashMap<>();
        ranks.forEach((rank, steps) -> steps.forEach(step -> {
            table.add(
                    step.step(),
                    "rank",
                    String.valueOf(rank),
                    times.stream().map(step::orZero).toList(),
                    indexed ? indices.map(known -> known.apply(rank)).orElse(List.of(0, 0, 0)) : List.of());
            byStage.computeIfAbsent(
                            Map.entry(step.step(), stageOf.getOrDefault(rank, List.of())), key -> new ArrayList<>())
                    .add(step);
        }));
        if (!stages.isEmpty()) {
            byStage.forEach((key, steps) -> table.add(
                    key.getKey(),
                    "stage",
                    text ? TextAnalysis.tuple(key.getValue()) : GroupMap.tuple(key.getValue()),
                    times.stream()
                            .map(header -> steps.stream()
                                    .mapToDouble(step -> step.orZero(header))
                                    .max()
                                    .orElse(0))
                            .toList(),
                    indexed ? NO_INDICES : List.of()));
        }
        return table;
    }

    /** A rank's place in data, pipeline and tensor parallelism, if those three make up the whole job. */
    private static Optional<IntFunction<List<Object>>> indices(Map<String, Tree> arguments, int ranks) {
        Function<String, Integer> size =
                name -> (int) arguments.getOrDefault(name, Tree.NONE).whole(1);
        int tp = size.apply("tensor_model_parallel_size");
        int pp = size.apply("pipeline_model_parallel_size");
        int dp = size.apply("data_parallel_size");
        int world = size.apply("world_size");
        if (arguments.isEmpty()
                || tp < 1
                || dp < 1
                || world != tp * pp * dp
                || dp % Math.max(1, size.apply("expert_model_parallel_size")) != 0
                || ranks > world) {
            return Optional.empty();
        }
        return Optional.of(rank -> List.of(rank / tp % dp, rank / (tp * dp), rank % tp));
    }
}
