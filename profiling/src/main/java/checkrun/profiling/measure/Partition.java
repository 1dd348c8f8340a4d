package checkrun.profiling.measure;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sets of ranks, which merge when they share one. */
public final class Partition {
    private final Map<Integer, Integer> parents = new TreeMap<>();

    public void join(Collection<Integer> ranks) {
        int lowest = ranks.stream().mapToInt(this::leader).min().orElse(0);
        ranks.forEach(rank -> parents.put(leader(rank), lowest));
    }

    /** The lowest rank of its set. */
    public int leader(int rank) {
        int leader = rank;
        while (parents.getOrDefault(leader, leader) != leader) {
            leader = parents.getOrDefault(leader, leader);
        }
        return leader;
    }

    /** Each in rising order, and by their lowest ranks. */
    public List<List<Integer>> sets() {
        return List.copyOf(parents.keySet().stream()
                .collect(groupingBy(this::leader, TreeMap::new, toList()))
                .values());
    }
}
