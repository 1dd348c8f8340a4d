package checkrun.profiling.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CoverageTest {
    /** Cells are a tenth of a second, so that intervals cross the slices. */
    private static final long CELL = 100_000_007;

    private static final long EPOCH = 1_760_000_000_000_000_001L;

    private static Coverage fill(Random random, BitSet cells) {
        Coverage coverage = new Coverage();
        for (int i = random.nextInt(60); i > 0; i--) {
            int start = random.nextInt(300);
            int end = start + random.nextInt(random.nextBoolean() ? 3 : 30);
            cells.set(start, end);
            coverage.add(EPOCH + start * CELL, EPOCH + end * CELL);
        }
        return coverage;
    }

    @Property(tries = 300)
    void agreesWithCountingCells(@ForAll long seed) {
        Random random = new Random(seed);
        BitSet one = new BitSet();
        BitSet other = new BitSet();
        Coverage first = fill(random, one);
        Coverage second = fill(random, other);
        int from = random.nextInt(200);
        int to = from + random.nextInt(200);
        Span window = Span.of(EPOCH + from * CELL, EPOCH + to * CELL);
        assertThat(first.length()).isEqualTo(one.cardinality() * CELL);
        assertThat(first.length(window)).isEqualTo(one.get(from, to).cardinality() * CELL);
        assertThat(first.gaps(window).stream().mapToLong(Span::duration).sum())
                .isEqualTo(window.duration() - first.length(window));
        other.and(one);
        assertThat(first.shared(second, window)).isEqualTo(other.get(from, to).cardinality() * CELL);
    }
}
