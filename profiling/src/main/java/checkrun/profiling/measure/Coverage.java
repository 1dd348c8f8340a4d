package checkrun.profiling.measure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A union of intervals, at eight bytes each, so that the kernels of a trace of gigabytes fit in a small heap. */
public final class Coverage {
    /** Beyond a day a duration is damage, and would fill the heap. */
    public static final long LONGEST = 86_400_000_000_000L;

    private static final int SHIFT = 30;
    private static final long WIDTH = 1L << SHIFT;

    public interface Visitor {
        void visit(long start, long end);
    }

    /** The parts that lie in about one second. Each is two offsets in one number, which sorts by the start. */
    private static final class Slice {
        private long[] parts = new long[4];
        private int count;
        private boolean merged;

        void add(long from, long to) {
            if (count == parts.length) {
                merge();
                if (count > parts.length * 3 / 4) {
                    parts = Arrays.copyOf(parts, parts.length * 3 / 2);
                }
            }
            parts[count++] = from << 32 | to;
            merged = false;
        }

        void merge() {
            if (merged) {
                return;
            }
            Arrays.sort(parts, 0, count);
            int last = 0;
            for (int i = 1; i < count; i++) {
                if (from(i) <= to(last)) {
                    parts[last] = from(last) << 32 | Math.max(to(last), to(i));
                } else {
                    parts[++last] = parts[i];
                }
            }
            count = last + 1;
            merged = true;
        }

        long from(int i) {
            return parts[i] >>> 32;
        }

        long to(int i) {
            return parts[i] & 0xffffffffL;
        }
    }

    private final NavigableMap<Long, Slice> slices = new TreeMap<>();

    public static Coverage of(Collection<? extends Span> spans) {
        return new Coverage().addAll(spans);
    }

    public Coverage addAll(Collection<? extends Span> spans) {
        spans.forEach(span -> add(span.start(), span.end()));
        return this;
    }

    public void add(long start, long end) {
        if (end <= start || end - start > LONGEST || end - start < 0) {
            return;
        }
        for (long slice = start >> SHIFT; slice <= (end - 1) >> SHIFT; slice++) {
            long base = slice << SHIFT;
            slices.computeIfAbsent(slice, key -> new Slice())
                    .add(Math.max(start - base, 0), Math.min(end - base, WIDTH));
        }
    }

    public boolean isEmpty() {
        return slices.isEmpty();
    }

    public long length() {
        return length(Span.ALWAYS);
    }

    public long length(Span within) {
        long[] sum = {0};
        each(within, (start, end) -> sum[0] += end - start);
        return sum[0];
    }

    /** The time that both cover. */
    public long shared(Coverage other, Span within) {
        long[] sum = {0};
        each(within, (start, end) -> sum[0] += other.length(Span.of(start, end)));
        return sum[0];
    }

    /** What is not covered, in order. */
    public List<Span> gaps(Span within) {
        List<Span> gaps = new ArrayList<>();
        eachGap(within, (start, end) -> gaps.add(Span.of(start, end)));
        return gaps;
    }

    public void eachGap(Span within, Visitor visitor) {
        long[] reached = {within.start()};
        each(within, (start, end) -> {
            if (start > reached[0]) {
                visitor.visit(reached[0], start);
            }
            reached[0] = end;
        });
        if (reached[0] < within.end()) {
            visitor.visit(reached[0], within.end());
        }
    }

    /** From the first start to the last end, of a coverage that is not empty. */
    public Span extent() {
        Slice first = slices.firstEntry().getValue();
        Slice last = slices.lastEntry().getValue();
        first.merge();
        last.merge();
        return Span.of(
                (slices.firstKey() << SHIFT) + first.from(0), (slices.lastKey() << SHIFT) + last.to(last.count - 1));
    }

    /** In order and clipped. One interval may come as several that touch. */
    private void each(Span within, Visitor visitor) {
        if (within.end() <= within.start()) {
            return;
        }
        slices.subMap(within.start() >> SHIFT, true, within.end() >> SHIFT, true)
                .forEach((key, slice) -> {
                    slice.merge();
                    long base = key << SHIFT;
                    long from = Math.max(within.start(), base) - base;
                    int found = Arrays.binarySearch(slice.parts, 0, slice.count, from << 32);
                    for (int i = Math.max(0, found < 0 ? -found - 2 : found); i < slice.count; i++) {
                        long start = Math.max(base + slice.from(i), within.start());
                        long end = Math.min(base + slice.to(i), within.end());
                        if (start >= within.end()) {
                            break;
                        }
                        if (start < end) {
                            visitor.visit(start, end);
                        }
                    }
                });
    }
}
