package checkrun.profiling.activity;

import checkrun.profiling.ascend.Names;
import checkrun.profiling.measure.Span;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** One communication operator, with each rank that took part. Times are on each rank's own clock. */
public final class Collective {
    record Key(String step, String group, String name, int ordinal) {}

    private final Key key;
    private final String kind;
    /** A rank, a start and an end for each member. */
    private long[] members = new long[3];

    private int size;
    private long bytes;

    Collective(Key key, long bytes) {
        this.key = key;
        this.bytes = bytes;
        kind = Names.kind(key.name()).intern();
    }

    void add(int rank, Operation operation) {
        if (size * 3 == members.length) {
            members = Arrays.copyOf(members, members.length * 2);
        }
        members[size * 3] = rank;
        members[size * 3 + 1] = operation.start();
        members[size++ * 3 + 2] = operation.end();
        bytes = bytes == operation.bytes() ? bytes : 0;
    }

    public String step() {
        return key.step();
    }

    public String group() {
        return key.group();
    }

    public String name() {
        return key.ordinal() == 0 ? key.name() : key.name() + " #" + key.ordinal();
    }

    /** In lower case, such as "allreduce". */
    public String kind() {
        return kind;
    }

    /** 0 if unknown, or not the same for all members. */
    public long bytes() {
        return bytes;
    }

    public boolean isPointToPoint() {
        return Names.isPointToPoint(kind);
    }

    /** No member can finish before the last has come, so that all end together. */
    public boolean synchronises() {
        return kind.contains("allreduce")
                || kind.contains("allgather")
                || kind.contains("reducescatter")
                || kind.contains("barrier");
    }

    public int size() {
        return size;
    }

    public int rank(int member) {
        return (int) members[member * 3];
    }

    public Span span(int member) {
        return Span.of(members[member * 3 + 1], members[member * 3 + 2]);
    }

    public long duration(int member) {
        return members[member * 3 + 2] - members[member * 3 + 1];
    }

    public IntStream members() {
        return IntStream.range(0, size);
    }

    public List<Integer> ranks() {
        return members().mapToObj(this::rank).toList();
    }

    /** Members come in the order of their ranks. -1 for a rank that took no part. */
    public int memberOf(int rank) {
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            low = rank(middle) < rank ? middle + 1 : low;
            high = rank(middle) < rank ? high : middle;
        }
        return low < size && rank(low) == rank ? low : -1;
    }

    public Span spanOf(int rank) {
        return span(memberOf(rank));
    }

    /** The member that came last, since it spent the least time here. */
    public int last() {
        return members()
                .reduce((one, other) -> duration(other) < duration(one) ? other : one)
                .orElseThrow();
    }

    public int first() {
        return members()
                .reduce((one, other) -> duration(other) > duration(one) ? other : one)
                .orElseThrow();
    }

    /** How long the first to come waited for the last. */
    public long spread() {
        return duration(first()) - duration(last());
    }
}
