package checkrun.profiling.verdict;

import static java.util.Comparator.comparingLong;

import checkrun.profiling.activity.Clocks;
import checkrun.profiling.activity.Cluster;
import checkrun.profiling.activity.Member;
import checkrun.profiling.capture.Coherence;
import checkrun.profiling.capture.Rank;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a job's profiles lack, and what to capture instead. */
final class Gaps {
    private static final long MINUTE = 60_000_000_000L;

    private Gaps() {}

    static List<String> of(Cluster cluster, Path root) {
        List<String> gaps = new ArrayList<>();
        List<Integer> missing = Coherence.missing(cluster.descriptions(), cluster.ranks());
        if (!missing.isEmpty()) {
            gaps.add("No profile of " + Rank.named(missing) + " was read from " + root + "; the job has "
                    + Coherence.world(cluster.descriptions()) + ". Capture every rank.");
        } else {
            cluster.matrix().sizes().entrySet().stream()
                    .filter(group -> group.getValue() > cluster.ranks().size())
                    .max(Map.Entry.comparingByValue())
                    .ifPresent(group -> gaps.add("A group has at least " + group.getValue() + " members, and " + root
                            + " has the profiles of " + cluster.ranks().size() + " ranks. Capture every rank."));
        }
        List<String> steps = cluster.steps();
        for (Member member : cluster.members()) {
            List<String> lacking = steps.stream()
                    .filter(step -> !member.steps().containsKey(step))
                    .toList();
            if (!lacking.isEmpty()) {
                gaps.add(member.description().rank().path() + " lacks " + Words.steps(lacking)
                        + ". Give every rank the same schedule.");
            }
        }
        boolean talking = !cluster.collectives().isEmpty();
        cluster.members().stream()
                .filter(member -> talking && member.collectives().isEmpty())
                .forEach(member ->
                        gaps.add(member.description().rank().path() + " has no communication, while other ranks do."));
        return gaps;
    }

    static Optional<String> uncompared(Cluster cluster, Layout layout, Set<Integer> compared) {
        List<Integer> alone = cluster.ranks().stream()
                .filter(rank -> !compared.contains(rank))
                .toList();
        if (alone.isEmpty()) {
            return Optional.empty();
        }
        if (cluster.ranks().size() == 1) {
            return Optional.of(
                    "One rank has nobody to be compared with. Capture two or more that share a pipeline stage.");
        }
        return Optional.of(
                Words.capital(Rank.named(alone))
                        + (layout.isDeclared()
                                ? " had no peer in the same pipeline stage and communication group. Capture two ranks of each stage, or compare with a good run by -m cluster_time_compare_summary."
                                : " had no known peer: the profiles do not say which ranks share a pipeline stage. Give --tp, --pp and --dp; without a pipeline, --pp 1."));
    }

    /** Collectives end together, so whatever two ranks' clocks show, the ends keep their spacing. */
    static Optional<String> mixture(Cluster cluster, Clocks clocks, long stepLength) {
        return clocks.offsets().stream()
                .filter(offset -> offset.wander() > stepLength / 10)
                .max(comparingLong(Clocks.Offset::wander))
                .map(offset -> both(cluster, offset)
                        + " seem to come from different runs: their shared collectives end "
                        + Words.time((double) offset.wander()) + " out of step. Analyse one run, or give --force.");
    }

    static Optional<String> distantClocks(Cluster cluster, Clocks clocks) {
        return clocks.offsets().stream()
                .filter(offset -> Math.abs(offset.ahead()) > MINUTE)
                .findFirst()
                .map(
                        offset -> both(cluster, offset) + " are " + Words.time((double) Math.abs(offset.ahead()))
                                + " apart. That does no harm if their hosts' clocks differ, but they may come from different runs.");
    }

    private static String both(Cluster cluster, Clocks.Offset offset) {
        return cluster.member(offset.one()).description().rank().path() + " and "
                + cluster.member(offset.other()).description().rank().path();
    }
}
