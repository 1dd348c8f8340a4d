package checkrun.profiling.activity;

import checkrun.profiling.measure.Sample;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The offsets between ranks' clocks, taken from the collectives that end on all members at once. */
public final class Clocks {
    private static final int SAMPLES = 512;

    /**
     * How far another rank's clock is ahead of one's.
     *
     * @param wander the spread of the middle half of the readings, beyond what a transfer takes
     */
    public record Offset(int one, int other, long ahead, long wander) {}

    private record Readings(Sample offsets, Sample transfers) {}

    private final List<Offset> offsets = new ArrayList<>();
    private final Map<Integer, Long> origins = new HashMap<>();

    public Clocks(Cluster cluster) {
        Map<List<Integer>, Readings> pairs = new LinkedHashMap<>();
        Map<List<Integer>, Sample> rough = new LinkedHashMap<>();
        int every = 1
                + (int) (cluster.members().stream()
                                .mapToLong(member -> member.collectives().size())
                                .max()
                                .orElse(0)
                        / SAMPLES);
        Map<String, Integer> counts = new HashMap<>();
        for (Collective collective : cluster.collectives()) {
            if (counts.merge(collective.group() + collective.kind(), 1, Integer::sum) % every != 1 % every) {
                continue;
            }
            long transfer = collective.duration(collective.last());
            for (int member = 1; member < collective.size(); member++) {
                List<Integer> pair = List.of(collective.rank(0), collective.rank(member));
                long ahead = collective.span(member).end() - collective.span(0).end();
                // Older Kineto traces name no groups, and then operators of different groups may have been matched.
                if (collective.synchronises() && !collective.group().isEmpty()) {
                    Readings readings = pairs.computeIfAbsent(pair, key -> new Readings(new Sample(), new Sample()));
                    readings.offsets().add(0, ahead);
                    readings.transfers().add(0, transfer);
                } else {
                    rough.computeIfAbsent(pair, key -> new Sample()).add(0, ahead);
                }
            }
        }
        pairs.forEach((pair, readings) ->
                offsets.add(new Offset(pair.get(0), pair.get(1), middle(readings.offsets()), (long)
                        (readings.offsets().quantile(0.75)
                                - readings.offsets().quantile(0.25)
                                - readings.transfers().quantile(0.75)))));
        List<Offset> all = new ArrayList<>(offsets);
        rough.forEach((pair, ends) -> all.add(new Offset(pair.get(0), pair.get(1), middle(ends), 0)));
        spread(cluster, all);
    }

    private static long middle(Sample sample) {
        return sample.ordered(sample.count() / 2);
    }

    private void spread(Cluster cluster, List<Offset> all) {
        Map<Integer, Map<Integer, Long>> neighbours = new HashMap<>();
        for (Offset offset : all) {
            neighbours
                    .computeIfAbsent(offset.one(), key -> new LinkedHashMap<>())
                    .putIfAbsent(offset.other(), offset.ahead());
            neighbours
                    .computeIfAbsent(offset.other(), key -> new LinkedHashMap<>())
                    .putIfAbsent(offset.one(), -offset.ahead());
        }
        for (Member member : cluster.members()) {
            if (origins.containsKey(member.id()) || member.collectives().isEmpty()) {
                continue;
            }
            Collective first = member.collectives().get(0);
            origins.put(
                    member.id(),
                    member.steps().containsKey(first.step())
                            ? member.window(first.step()).start()
                            : first.spanOf(member.id()).start());
            Deque<Integer> reached = new ArrayDeque<>(List.of(member.id()));
            while (!reached.isEmpty()) {
                int rank = reached.remove();
                neighbours.getOrDefault(rank, Map.of()).forEach((other, ahead) -> {
                    if (origins.putIfAbsent(other, origin(rank) + ahead) == null) {
                        reached.add(other);
                    }
                });
            }
        }
    }

    public List<Offset> offsets() {
        return offsets;
    }

    /** What the rank's clock showed at one moment near the start of the capture. */
    public long origin(int rank) {
        return origins.getOrDefault(rank, 0L);
    }
}
