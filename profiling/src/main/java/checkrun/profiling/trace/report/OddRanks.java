package checkrun.profiling.trace.report;

import static java.util.Comparator.comparingDouble;

import checkrun.profiling.trace.record.Statistics;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the rank whose main thread is somewhere else than its peers', or a job that does not move at all. */
final class OddRanks {
    private static final double DIFFERENT = 0.25;
    private static final double STILL = 0.95;

    /** @param excess how much more of its time it spends in the function than its median peer */
    private record Oddity(Statistics.Subject rank, String function, double excess) {}

    private OddRanks() {}

    static List<Finding> in(List<Statistics.Subject> processes) {
        List<Statistics.Subject> ranks = processes.stream()
                .filter(each -> each.identity().leads() && each.main().sampled() * 2 > each.watched())
                .toList();
        List<Oddity> odd = ranks.size() < 2 ? List.of() : oddities(ranks);
        if (!odd.isEmpty() && odd.size() * 2 <= ranks.size()) {
            return odd.stream()
                    .map(each -> finding(
                            each,
                            ranks.stream()
                                    .filter(rank -> odd.stream()
                                            .noneMatch(other -> other.rank().equals(rank)))
                                    .toList()))
                    .toList();
        }
        boolean idle = ranks.stream()
                .allMatch(rank -> rank.functions().stream()
                                                .mapToLong(Statistics.Routine::own)
                                                .sum()
                                        * 10
                                < rank.watched()
                        || waits(rank) >= STILL);
        if (ranks.isEmpty()
                || !idle
                || !ranks.stream().allMatch(OddRanks::isStill)
                || ranks.stream().anyMatch(rank -> rank.main().loading() > 0)) {
            return List.of();
        }
        return List.of(new Finding(
                ranks.size() > 1 ? Finding.Weight.HANG : Finding.Weight.SYMPTOM,
                "still",
                ranks.size() > 1 ? "No rank moved" : "The main thread did not move",
                Say.who(ranks.get(0)) + " was in "
                        + Say.place(ranks.get(0).main().usual().frames()) + " throughout.",
                "If it waits in a collective, the cause is a rank that was not captured, or the network: trace every host with -i, and run the preflight playbook.",
                "ranks",
                1,
                ranks.stream().map(rank -> rank.identity().id()).toList()));
    }

    private static double share(Statistics.Subject rank, long nanos) {
        return (double) nanos / (double) rank.main().sampled();
    }

    private static double waits(Statistics.Subject rank) {
        return share(rank, rank.main().waiting());
    }

    private static boolean isStill(Statistics.Subject rank) {
        return share(rank, rank.main().usual().wall()) >= STILL;
    }

    /** Ranks keep only their longest functions, so one that is not listed may take as long as the last that is. */
    private static double inside(Statistics.Subject rank, String function) {
        Map<String, Long> listed = rank.main().inside();
        return share(
                rank,
                listed.containsKey(function)
                        ? listed.get(function)
                        : listed.size() < 50 ? 0 : Collections.min(listed.values()));
    }

    private static List<Oddity> oddities(List<Statistics.Subject> ranks) {
        // Of two, either differs from the other. The one that waits is not the cause.
        int middle = (ranks.size() - 1) / 2;
        Map<String, Double> usual = new HashMap<>();
        double usualWait = ranks.stream().mapToDouble(OddRanks::waits).sorted().toArray()[ranks.size() / 2];
        return ranks.stream()
                .filter(rank -> waits(rank) <= usualWait + (ranks.size() > 2 ? 0.1 : -DIFFERENT))
                .flatMap(rank -> rank.main().inside().keySet().stream()
                        .map(function -> new Oddity(
                                rank,
                                function,
                                inside(rank, function)
                                        - usual.computeIfAbsent(
                                                function,
                                                key -> ranks.stream()
                                                        .mapToDouble(each -> inside(each, key))
                                                        .sorted()
                                                        .toArray()[middle])))
                        .filter(each -> each.excess() >= DIFFERENT)
                        // Of a chain of calls that differ alike, the outermost is where it left the others.
                        .max(comparingDouble((Oddity each) -> Math.rint(each.excess() * 20))
                                .thenComparing(each -> -depth(rank, each.function())))
                        .stream())
                .sorted(comparingDouble(each -> -each.excess()))
                .toList();
    }

    private static int depth(Statistics.Subject rank, String function) {
        int depth = rank.main().usual().frames().indexOf(function);
        return depth < 0 ? Integer.MAX_VALUE : depth;
    }

    private static Finding finding(Oddity odd, List<Statistics.Subject> peers) {
        Statistics.Subject rank = odd.rank();
        Statistics.Subject peer = peers.get(0);
        boolean stuck = isStill(rank) && odd.excess() >= 0.9;
        return new Finding(
                Finding.Weight.HANG,
                "odd_rank",
                Say.who(rank) + (stuck ? " is stuck in " : " differs from its peers: ") + odd.function(),
                "It spent " + Say.percent(inside(rank, odd.function())) + " of its time there, and its peers "
                        + Say.percent(inside(rank, odd.function()) - odd.excess()) + ". It was mostly in "
                        + Say.place(rank.main().usual().frames()) + "; "
                        + peer.identity().label() + " in "
                        + Say.place(peer.main().usual().frames()) + ".",
                "The others probably wait for it. Look at that code and that host; ranks of different pipeline stages may differ by design.",
                "ranks",
                odd.excess(),
                List.of(rank.identity().id()));
    }
}
