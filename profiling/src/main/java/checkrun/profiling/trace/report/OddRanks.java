package checkrun.profiling.trace.report;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import checkrun.profiling.measure.Numbers;
import checkrun.profiling.trace.record.Statistics;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the ranks whose main threads are somewhere else than their peers', or a job that does not move at all. */
final class OddRanks {
    private static final double DIFFERENT = 0.25;
    private static final double STILL = 0.95;
    private static final int PLACES = 4;

    /** @param excess how much more of its time it spends in the function than its median peer */
    private record Oddity(Statistics.Subject rank, String function, double excess) {}

    private OddRanks() {}

    static List<Finding> in(List<Statistics.Subject> processes) {
        List<Statistics.Subject> ranks = processes.stream()
                .filter(each -> each.identity().leads() && each.main().sampled() * 2 > each.watched())
                .toList();
        List<Oddity> odd = oddities(ranks);
        boolean allStill = !ranks.isEmpty() && ranks.stream().allMatch(rank -> stillness(rank) >= STILL);
        List<Oddity> blamed = blamed(ranks, odd, allStill);
        if (!blamed.isEmpty()) {
            Set<Long> ids =
                    blamed.stream().map(each -> each.rank().identity().id()).collect(toSet());
            Statistics.Subject peer = ranks.stream()
                    .filter(rank -> !ids.contains(rank.identity().id()))
                    .findFirst()
                    .orElseThrow();
            return blamed.stream().map(each -> finding(each, peer)).toList();
        }
        if (odd.size() * 2 > ranks.size()) {
            return List.of(ofAll(
                    ranks,
                    allStill,
                    "The ranks are in different places",
                    "Nothing shows which of them wait for which. Different pipeline stages may differ by design."));
        }
        if (allStill && ranks.stream().allMatch(OddRanks::isHung)) {
            return List.of(
                    ofAll(
                            ranks,
                            ranks.size() > 1,
                            ranks.size() > 1 ? "No rank moved" : "The main thread did not move",
                            "If that is a collective or a wait for the GPU, the cause is a rank that was not captured, a card or the network: trace every host with -i, and run 'checkrun gpu health'."));
        }
        return List.of();
    }

    /** A minority is blamed, unless it only waits for the rest. Where the ranks are split evenly, it is those that wait less. */
    private static List<Oddity> blamed(List<Statistics.Subject> ranks, List<Oddity> odd, boolean allStill) {
        double usualWait = Numbers.upperMedian(ranks.stream().mapToDouble(OddRanks::waits));
        return odd.stream()
                .filter(each -> odd.size() * 2 <= ranks.size()
                        ? allStill || waits(each.rank()) <= usualWait + 0.1
                        : waits(each.rank()) <= usualWait - DIFFERENT)
                .toList();
    }

    private static double share(Statistics.Subject rank, long nanos) {
        return (double) nanos / (double) rank.main().sampled();
    }

    /** DistributedDataParallel waits for its peers inside the backward pass. */
    private static double waits(Statistics.Subject rank) {
        return Math.min(
                1,
                share(
                        rank,
                        rank.main().waiting()
                                + rank.main().inside().getOrDefault("backward (torch/autograd/__init__.py)", 0L)));
    }

    private static double stillness(Statistics.Subject rank) {
        return share(rank, rank.main().usual().wall());
    }

    /** Waiting for a GPU spins, so a busy core is no sign of life unless Python itself runs. */
    private static boolean isHung(Statistics.Subject rank) {
        boolean idle = rank.share(rank.functions().stream()
                        .mapToLong(Statistics.Routine::own)
                        .sum())
                < 0.1;
        boolean spins = stillness(rank) > 0.995
                && rank.share(rank.threads().stream()
                                .mapToLong(Statistics.Strand::gil)
                                .sum())
                        < 0.1;
        return rank.main().loading() == 0 && (idle || spins);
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
        Map<String, Double> usual = new HashMap<>();
        return ranks.stream()
                .flatMap(rank -> rank.main().inside().keySet().stream()
                        // A decorator's name says nothing.
                        .filter(function -> !function.startsWith("wrapper ("))
                        .map(function -> new Oddity(
                                rank,
                                function,
                                inside(rank, function)
                                        - usual.computeIfAbsent(
                                                function,
                                                key -> Numbers.lowerMedian(
                                                        ranks.stream().mapToDouble(each -> inside(each, key))))))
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

    private static String place(Statistics.Subject rank) {
        return Say.place(rank.main().usual().frames());
    }

    private static Finding finding(Oddity odd, Statistics.Subject peer) {
        Statistics.Subject rank = odd.rank();
        boolean stuck = stillness(rank) >= STILL && odd.excess() >= 0.9;
        return new Finding(
                Finding.Weight.HANG,
                "odd_rank",
                Say.who(rank) + (stuck ? " is stuck in " : " differs from its peers: ") + odd.function(),
                "It spent " + Say.percent(inside(rank, odd.function())) + " of its time there, and its peers "
                        + Say.percent(inside(rank, odd.function()) - odd.excess()) + ". It was mostly in " + place(rank)
                        + "; " + peer.identity().label() + " in " + place(peer) + ".",
                "The others probably wait for it. Look at that code and that host; ranks of different pipeline stages may differ by design.",
                "ranks",
                odd.excess(),
                List.of(rank.identity().id()));
    }

    private static Finding ofAll(List<Statistics.Subject> ranks, boolean hangs, String title, String advice) {
        String places =
                ranks.stream().collect(groupingBy(OddRanks::place, LinkedHashMap::new, toList())).entrySet().stream()
                        .limit(PLACES)
                        .map(each -> Say.who(each.getValue().get(0))
                                + (each.getValue().size() > 1
                                        ? " and " + (each.getValue().size() - 1) + " more were"
                                        : " was")
                                + " in " + each.getKey() + ".")
                        .collect(joining(" "));
        return new Finding(
                hangs ? Finding.Weight.HANG : Finding.Weight.SYMPTOM,
                "still",
                title,
                places,
                advice,
                "ranks",
                hangs ? 1 : DIFFERENT,
                ranks.stream().map(rank -> rank.identity().id()).toList());
    }
}
