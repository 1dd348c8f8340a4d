package checkrun.profiling.ascend;

import checkrun.profiling.capture.Group;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sums every rank's links, and turns positions in groups into global ranks. */
public final class LinkMatrix {
    private record Key(String step, boolean pointToPoint, String entry, String group, int from, int to) {
        static Key of(Link link) {
            return new Key(link.step(), link.pointToPoint(), link.entry(), link.group(), link.from(), link.to());
        }
    }

    private final Map<Key, Link> sums = new LinkedHashMap<>();
    private final Map<String, Map<Integer, Integer>> ownPositions = new HashMap<>();
    private final Map<String, Group> groups = new HashMap<>();

    public void add(int rank, Map<String, Group> known, List<Link> links) {
        groups.putAll(known);
        for (Link link : links) {
            sums.merge(Key.of(link), link, Link::plus);
            // Only the rank at a position copies from that position to itself.
            if (link.from() == link.to()) {
                ownPositions
                        .computeIfAbsent(link.group(), key -> new HashMap<>())
                        .putIfAbsent(link.from(), rank);
            }
        }
    }

    /** Without the links that have an end whose rank is unknown. */
    public List<Link> links() {
        List<Link> links = new ArrayList<>();
        for (Link link : sums.values()) {
            Integer from = rankAt(link.group(), link.from());
            Integer to = rankAt(link.group(), link.to());
            if (from != null && to != null) {
                links.add(link.with(link.entry(), from, to, link.operator()));
            }
        }
        return links;
    }

    /** The links, and then each one's total for its group and step. */
    public List<Link> withTotals() {
        List<Link> links = links();
        Map<Key, Link> totals = new LinkedHashMap<>();
        links.stream()
                .filter(Link::adds)
                .forEach(link -> totals.merge(
                        new Key(link.step(), false, "", link.group(), link.from(), link.to()),
                        link.with(Names.TOTAL, link.from(), link.to(), ""),
                        Link::plus));
        links.addAll(totals.values());
        return links;
    }

    /** How many members each group has at least. */
    public Map<String, Integer> sizes() {
        Map<String, Integer> sizes = new HashMap<>();
        sums.keySet().forEach(key -> sizes.merge(key.group(), Math.max(key.from(), key.to()) + 1, Math::max));
        return sizes;
    }

    private @Nullable Integer rankAt(String hash, int position) {
        Integer own = ownPositions.getOrDefault(hash, Map.of()).get(position);
        Group group = groups.get(hash);
        return own != null || group == null || position >= group.ranks().size()
                ? own
                : group.ranks().get(position);
    }
}
