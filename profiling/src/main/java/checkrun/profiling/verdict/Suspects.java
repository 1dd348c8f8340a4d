package checkrun.profiling.verdict;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import checkrun.profiling.activity.Cluster;
import checkrun.profiling.activity.Member;
import checkrun.profiling.capture.Rank;
import checkrun.profiling.measure.Numbers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Compares each rank with its peers, step by step. */
final class Suspects {
    /** @param slow its steps that cost enough */
    record Suspect(int rank, List<Integer> peers, List<Excess> slow) {}

    private final List<Suspect> found = new ArrayList<>();
    private final List<String> gaps = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final Map<Integer, List<Excess>> excesses = new TreeMap<>();
    /** The other bound: of a rank's two comparisons, the one in which it is less far ahead. */
    private final Map<Integer, List<Excess>> leads = new HashMap<>();

    private final Map<String, Long> lengths;
    private final double threshold;

    Suspects(Cluster cluster, Layout layout, Map<String, Long> lengths, double threshold) {
        this.lengths = lengths;
        this.threshold = threshold;
        List<List<Integer>> sets = layout.peers();
        sets.forEach(set -> compare(set.stream().map(cluster::member).toList(), layout));
        double length =
                Math.max(1, Numbers.upperMedian(lengths.values().stream().mapToDouble(Long::doubleValue)));
        Chance chance = new Chance(
                sets.stream()
                        .map(set -> set.stream().map(this::shares).toList())
                        .toList(),
                sets.stream()
                        .flatMap(List::stream)
                        .map(rank -> cluster.member(rank).steps().values().stream()
                                .mapToDouble(step -> (double) step.own() / length)
                                .toArray())
                        .toList());
        Map<Integer, List<Excess>> dismissed = new TreeMap<>();
        for (List<Integer> set : sets) {
            for (int rank : set) {
                List<Excess> all = excesses.getOrDefault(rank, List.of());
                List<Excess> costly = all.stream()
                        .filter(each -> share(each.cost(), each) >= threshold)
                        .toList();
                List<Excess> slow = costly.isEmpty() ? costly : beyondChance(all, costly, chance);
                if (!slow.isEmpty()) {
                    found.add(new Suspect(rank, set, slow));
                } else if (!costly.isEmpty()) {
                    dismissed.put(rank, costly);
                }
            }
        }
        if (!found.isEmpty() && !chance.isMeasured()) {
            notes.add("So few ranks and steps cannot tell a slow rank from one long batch; four steps can.");
        }
        explain(dismissed, chance);
        noteTheUnwaitedFor();
        sets.forEach(set -> noteTheFewFast(set, layout));
    }

    private void compare(List<Member> peers, Layout layout) {
        Collection<List<Member>> places = peers.stream()
                .collect(groupingBy(member -> layout.place(member.id())))
                .values();
        for (String step : lengths.keySet()) {
            Map<Integer, Excess> lesser = new HashMap<>();
            Map<Integer, Excess> greater = new HashMap<>();
            Stream.concat(Stream.of(peers), places.stream())
                    .distinct()
                    .flatMap(set -> Excess.among(set, step).stream())
                    .forEach(excess -> {
                        lesser.merge(excess.rank(), excess, (one, other) -> other.cost() < one.cost() ? other : one);
                        greater.merge(excess.rank(), excess, (one, other) -> other.own() > one.own() ? other : one);
                    });
            greater.forEach((rank, excess) ->
                    leads.computeIfAbsent(rank, key -> new ArrayList<>()).add(excess));
            lesser.forEach((rank, excess) ->
                    excesses.computeIfAbsent(rank, key -> new ArrayList<>()).add(excess));
        }
    }

    /** For every step, with NaN where it lacks one. */
    private double[] shares(int rank) {
        Map<String, Double> known = excesses.getOrDefault(rank, List.of()).stream()
                .collect(toMap(Excess::step, each -> share(each.cost(), each)));
        return lengths.keySet().stream()
                .mapToDouble(step -> known.getOrDefault(step, Double.NaN))
                .toArray();
    }

    private double share(long nanos, Excess excess) {
        return (double) nanos / (double) Math.max(1, lengths.getOrDefault(excess.step(), 0L));
    }

    private double typical(List<Excess> steps, ToLongFunction<Excess> figure) {
        return Numbers.lowerMedian(steps.stream().mapToDouble(each -> share(figure.applyAsLong(each), each)));
    }

    /** A rank that is late in most steps needs less of a margin than one that is late once. */
    private List<Excess> beyondChance(List<Excess> all, List<Excess> costly, Chance chance) {
        double mean = all.stream()
                .mapToDouble(each -> share(each.cost(), each))
                .average()
                .orElse(0);
        if (costly.size() * 2 > all.size() && mean >= threshold && mean >= chance.bound(excesses.size(), all.size())) {
            return costly;
        }
        return costly.stream()
                .filter(each -> share(each.cost(), each) >= chance.bound(excesses.size() * all.size(), 1))
                .toList();
    }

    private void explain(Map<Integer, List<Excess>> dismissed, Chance chance) {
        double unusual = chance.unusual(excesses.size() * lengths.size(), 1);
        // Chance would spread the late steps over many ranks.
        boolean fewAreLate = dismissed.size() * 2 <= excesses.size();
        List<Integer> doubtful = dismissed.entrySet().stream()
                .filter(rank -> rank.getValue().size() * 2 + (fewAreLate ? 1 : 0)
                                > excesses.getOrDefault(rank.getKey(), List.of())
                                        .size()
                        || rank.getValue().stream().anyMatch(each -> share(each.cost(), each) >= unusual))
                .map(Map.Entry::getKey)
                .toList();
        if (!doubtful.isEmpty()) {
            gaps.add(Words.capital(Rank.named(doubtful))
                    + " came late, but this job's steps vary too much to rule out chance; capture more steps.");
        } else if (!dismissed.isEmpty()) {
            double most = dismissed.values().stream()
                    .flatMap(List::stream)
                    .mapToDouble(each -> share(each.cost(), each))
                    .max()
                    .orElseThrow();
            notes.add(Words.capital(Rank.named(dismissed.keySet())) + " came late now and then, by up to "
                    + Words.percent(most)
                    + " of a step. This job's steps vary as much by chance, as with uneven batches or a busy host.");
        }
    }

    private void noteTheUnwaitedFor() {
        List<Integer> ranks = excesses.keySet().stream()
                .filter(rank -> typical(excesses.getOrDefault(rank, List.of()), Excess::computing) >= threshold
                        && typical(excesses.getOrDefault(rank, List.of()), Excess::cost) < threshold / 2
                        && found.stream().noneMatch(suspect -> suspect.peers().contains(rank)))
                .toList();
        if (!ranks.isEmpty()) {
            gaps.add(
                    Words.capital(Rank.named(ranks))
                            + " computed for longer than peers, who did not wait for that in a collective. "
                            + "It costs nothing if the hosts are the limit; to see whether they wait on the host, profile the CPU too.");
        }
    }

    /** The median hides a fault that most ranks share, but then the few good ones stand out. */
    private void noteTheFewFast(List<Integer> set, Layout layout) {
        List<Integer> fast = set.stream()
                .filter(rank -> typical(leads.getOrDefault(rank, List.of()), each -> -each.own()) >= 2 * threshold)
                .toList();
        if (!fast.isEmpty()
                && found.stream().noneMatch(suspect -> suspect.peers().equals(set))
                && set.size() > 2) {
            gaps.add(
                    Words.capital(Rank.named(fast)) + " finished much sooner than the rest of "
                            + (layout.isDeclared() ? "stage " + layout.stage(fast.get(0)) : "the peers")
                            + ": either most ranks are slow, or the work is uneven. Compare with a good run by -m cluster_time_compare_summary.");
        }
    }

    List<Suspect> found() {
        return found;
    }

    Set<Integer> compared() {
        return excesses.keySet();
    }

    List<String> gaps() {
        return gaps;
    }

    List<String> notes() {
        return notes;
    }
}
