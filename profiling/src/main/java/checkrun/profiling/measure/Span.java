package checkrun.profiling.measure;

import static java.util.Comparator.comparingLong;

import java.util.Comparator;

/** A stretch of time. */
public interface Span {
    Span ALWAYS = of(Long.MIN_VALUE, Long.MAX_VALUE);

    /** By start, and a span before those that it contains. */
    Comparator<Span> OUTER_FIRST = comparingLong(Span::start).thenComparingLong(span -> -span.end());

    record Plain(long start, long end) implements Span {}

    static Span of(long start, long end) {
        return new Plain(start, end);
    }

    long start();

    long end();

    default long duration() {
        return end() - start();
    }

    /** Both ends count. */
    default boolean contains(long time) {
        return start() <= time && time <= end();
    }

    default boolean contains(Span other) {
        return start() <= other.start() && other.end() <= end();
    }

    default long overlap(long from, long to) {
        return Math.max(0, Math.min(end(), to) - Math.max(start(), from));
    }
}
