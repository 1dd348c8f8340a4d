package checkrun.profiling.trace.record;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One process's Python stacks, from three samplers: of every thread, of those on a processor, and of the GIL's holder. */
public final class Stacks {
    private static final Pattern LOADING = Pattern.compile("(__next__|__iter__|_next_data) \\(.*dataloader\\.py\\)");
    private static final Pattern WAITING = Pattern.compile(
            "(all_reduce|barrier|synchronize) \\(.*|.*\\((torch/distributed/(distributed_c10d|c10d_logger|_functional_collectives)|mpi4py/.*)\\.py\\)");

    private record Key(String thread, List<String> frames) {}

    /** The wall time and the processor time of each. */
    private final Map<Key, long[]> stacks = new HashMap<>();

    private final Map<List<String>, Long> onMain = new HashMap<>();
    private final Map<String, Long> gilByThread = new HashMap<>();
    private final Figures gilByFunction = new Figures();

    public void wall(String thread, boolean main, List<String> frames, long time) {
        stacks.computeIfAbsent(new Key(thread, frames), key -> new long[2])[0] += time;
        if (main) {
            onMain.merge(frames, time, Long::sum);
        }
    }

    public void cpu(String thread, List<String> frames, long time) {
        stacks.computeIfAbsent(new Key(thread, frames), key -> new long[2])[1] += time;
    }

    public void gil(String thread, List<String> frames, long samples, long time) {
        gilByThread.merge(thread, time, Long::sum);
        gilByFunction.add(frames.get(frames.size() - 1), samples, time, 0);
    }

    Map<String, Long> gilByThread() {
        return gilByThread;
    }

    Figures gilByFunction() {
        return gilByFunction;
    }

    /** Whether its main thread only waits for its children, as under torch.multiprocessing.spawn. */
    public boolean isJoining() {
        return timeIn(frame -> frame.matches("join \\(.*multiprocessing/(spawn|process)\\.py\\)")) * 10
                > timeIn(frame -> true) * 9;
    }

    public boolean isLoader() {
        return stacks.keySet().stream()
                .anyMatch(key -> key.frames().stream().anyMatch(frame -> frame.startsWith("_worker_loop (")));
    }

    List<Statistics.Routine> functions(int rows) {
        Map<String, long[]> sums = new HashMap<>();
        stacks.forEach((key, times) -> {
            if (times[1] > 0) {
                Set.copyOf(key.frames())
                        .forEach(frame -> sums.computeIfAbsent(frame, name -> new long[2])[1] += times[1]);
                requireNonNull(sums.get(key.frames().get(key.frames().size() - 1)))[0] += times[1];
            }
        });
        return sums.entrySet().stream()
                .map(each -> new Statistics.Routine(each.getKey(), each.getValue()[0], each.getValue()[1]))
                .sorted(comparingLong(Statistics.Routine::own)
                        .thenComparingLong(Statistics.Routine::total)
                        .reversed())
                .limit(rows)
                .toList();
    }

    /** The heaviest, and for each thread one that stands for the rest. Time on a processor counts first, since idle threads are many. */
    List<Statistics.Stack> top(int rows) {
        List<Statistics.Stack> all = stacks.entrySet().stream()
                .map(each -> new Statistics.Stack(
                        each.getKey().thread(), each.getKey().frames(), each.getValue()[0], each.getValue()[1]))
                .sorted(comparingLong(each -> -each.wall() - 4 * each.cpu()))
                .toList();
        Map<String, Statistics.Stack> rest = new TreeMap<>();
        all.stream()
                .skip(rows)
                .forEach(each -> rest.merge(
                        each.thread(),
                        new Statistics.Stack(each.thread(), List.of("(other stacks)"), each.wall(), each.cpu()),
                        (one, other) -> new Statistics.Stack(
                                one.thread(), one.frames(), one.wall() + other.wall(), one.cpu() + other.cpu())));
        return Stream.concat(all.stream().limit(rows), rest.values().stream()).toList();
    }

    /** A forked worker keeps its parent's frames below its own, so it only seems to wait for a batch. */
    Statistics.MainThread main(int functions) {
        Map<String, Long> inside = new HashMap<>();
        onMain.forEach((frames, time) -> Set.copyOf(frames).forEach(frame -> inside.merge(frame, time, Long::sum)));
        Map.Entry<List<String>, Long> usual =
                onMain.entrySet().stream().max(Map.Entry.comparingByValue()).orElse(Map.entry(List.of(), 0L));
        return new Statistics.MainThread(
                timeIn(frame -> true),
                isLoader() ? 0 : timeIn(LOADING.asMatchPredicate()),
                timeIn(WAITING.asMatchPredicate()),
                inside.entrySet().stream()
                        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                        .limit(functions)
                        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum, LinkedHashMap::new)),
                new Statistics.Stack("", usual.getKey(), usual.getValue(), 0));
    }

    private long timeIn(Predicate<String> frame) {
        return onMain.entrySet().stream()
                .filter(each -> each.getKey().stream().anyMatch(frame))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }
}
