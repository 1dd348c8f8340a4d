package checkrun.profiling.recipe.communication;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import checkrun.profiling.ascend.AnalysisDb;
import checkrun.profiling.capture.Group;
import checkrun.profiling.measure.Partition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The ranks that were seen in each group, and the pipeline stages that follow from them. */
public final class GroupMap {
    /** @param recorded what the framework says of it, which may be nothing */
    public record Entry(boolean pointToPoint, String hash, List<Integer> seen, Group recorded) {
        public String type() {
            return pointToPoint ? "p2p" : "collective";
        }

        public List<Integer> ranks() {
            return recorded.ranks().isEmpty()
                    ? seen
                    : recorded.ranks().stream().sorted().toList();
        }
    }

    private final Map<AnalysisDb.Use, List<Integer>> members = new LinkedHashMap<>();
    private final Map<String, Group> recorded = new HashMap<>();

    /** In the order of ranks. */
    public void add(int rank, Collection<AnalysisDb.Use> uses, Map<String, Group> known) {
        uses.forEach(
                use -> members.computeIfAbsent(use, key -> new ArrayList<>()).add(rank));
        known.forEach(recorded::putIfAbsent);
    }

    public List<Integer> seen(boolean pointToPoint, String hash) {
        return members.getOrDefault(new AnalysisDb.Use(pointToPoint, hash), List.of());
    }

    public List<Entry> entries() {
        return members.entrySet().stream()
                .map(each -> new Entry(
                        each.getKey().pointToPoint(),
                        each.getKey().group(),
                        each.getValue(),
                        recorded.getOrDefault(each.getKey().group(), new Group("", "", List.of()))))
                .sorted(comparing(Entry::pointToPoint))
                .toList();
    }

    /** Ranks that share collectives without being in one pipeline. None unless a group's role says "pp". */
    public List<List<Integer>> stages() {
        Partition pipelines = new Partition();
        entries().stream()
                .filter(entry -> entry.pointToPoint() && entry.recorded().role().startsWith("pp"))
                .forEach(entry -> pipelines.join(entry.ranks()));
        if (pipelines.sets().isEmpty()) {
            return List.of();
        }
        Partition stages = new Partition();
        entries().stream()
                .filter(entry -> !entry.pointToPoint()
                        && entry.ranks().stream()
                                        .map(pipelines::leader)
                                        .distinct()
                                        .count()
                                == entry.ranks().size())
                .forEach(entry -> stages.join(entry.ranks()));
        return stages.sets();
    }

    public static String tuple(List<Integer> ranks) {
        return ranks.stream().map(String::valueOf).collect(joining(",", "(", ")"));
    }
}
