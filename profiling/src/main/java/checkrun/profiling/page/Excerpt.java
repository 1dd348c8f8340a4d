package checkrun.profiling.page;

import static java.util.Comparator.comparingLong;

import checkrun.profiling.activity.Events;
import checkrun.profiling.measure.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/** The events of one rank that lie nearest to one moment, and all its marked passes. */
final class Excerpt implements Events {
    private static final int LIMIT = 12_000;
    private static final int LONGEST_NAME = 160;

    record Event(Lane lane, String name, long start, long end) implements Span {}

    private final Span focus;
    private final PriorityQueue<Event> nearest;
    private final List<Event> passes = new ArrayList<>();
    private long reach = Long.MAX_VALUE;

    Excerpt(Span focus) {
        this.focus = focus;
        nearest = new PriorityQueue<>(comparingLong(event -> -distance(event.start(), event.end())));
    }

    private long distance(long start, long end) {
        return Math.max(0, Math.max(focus.start() - end, start - focus.start()));
    }

    @Override
    public void event(Lane lane, String name, long start, long end) {
        if (end < start || (lane == Lane.PASS ? passes.size() >= LIMIT : distance(start, end) >= reach)) {
            return;
        }
        (lane == Lane.PASS ? passes : nearest)
                .add(new Event(
                        lane,
                        name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME) + "..." : name,
                        start,
                        end));
        if (nearest.size() > LIMIT) {
            Event farthest = nearest.remove();
            reach = distance(farthest.start(), farthest.end());
        }
    }

    @Override
    public void tokens(long time, long count) {}

    @Override
    public void clock(long time, long megahertz) {}

    /** Where no event was dropped. */
    Optional<Span> whole() {
        return reach == Long.MAX_VALUE
                ? Optional.empty()
                : Optional.of(Span.of(focus.start() - reach, focus.start() + reach));
    }

    List<Event> events() {
        return Stream.concat(passes.stream(), nearest.stream())
                .sorted(Span.OUTER_FIRST)
                .toList();
    }
}
