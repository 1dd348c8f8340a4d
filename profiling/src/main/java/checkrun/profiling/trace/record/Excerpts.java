package checkrun.profiling.trace.record;

import static java.util.Comparator.comparingLong;

import checkrun.profiling.measure.Span;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/** The longest events of each kind, which are all that a page's timeline can show. */
public final class Excerpts {
    private static final int LONGEST_NAME = 120;

    private final Map<Kind, PriorityQueue<Slice>> kinds = new EnumMap<>(Kind.class);
    private final int limit;
    private long offered;

    /** @param limit for each kind */
    public Excerpts(int limit) {
        this.limit = limit;
    }

    public void add(Slice slice) {
        offered++;
        PriorityQueue<Slice> longest =
                kinds.computeIfAbsent(slice.kind(), key -> new PriorityQueue<>(comparingLong(Slice::duration)));
        if (longest.size() == limit && slice.duration() <= longest.element().duration()) {
            return;
        }
        longest.add(
                slice.name().length() <= LONGEST_NAME
                        ? slice
                        : new Slice(
                                slice.process(),
                                slice.track(),
                                slice.kind(),
                                slice.name().substring(0, LONGEST_NAME) + "...",
                                slice.start(),
                                slice.end(),
                                slice.device(),
                                slice.bytes()));
        if (longest.size() > limit) {
            longest.remove();
        }
    }

    public long offered() {
        return offered;
    }

    public List<Slice> slices() {
        return kinds.values().stream()
                .flatMap(Collection::stream)
                .sorted(Span.OUTER_FIRST)
                .toList();
    }
}
