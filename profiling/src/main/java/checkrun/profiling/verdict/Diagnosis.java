package checkrun.profiling.verdict;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import checkrun.profiling.activity.Cluster;
import checkrun.profiling.activity.Collective;
import checkrun.profiling.activity.Member;
import checkrun.profiling.activity.Source;
import checkrun.profiling.capture.Description;
import checkrun.profiling.capture.Journal;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.measure.Coverage;
import checkrun.profiling.measure.Numbers;
import checkrun.profiling.measure.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets a slow rank's events beside a typical peer's, to find the cause and the evidence. */
final class Diagnosis {
    /** A cause is named if it makes up this much of the excess. */
    private static final double PART = 0.3;

    private final Cluster cluster;
    private final Suspects.Suspect suspect;
    private final Member slow;
    private final List<String> steps;
    private final Set<Integer> peers;
    private final List<Cause> causes = new ArrayList<>();
    private final List<String> evidence = new ArrayList<>();

    Diagnosis(Cluster cluster, Suspects.Suspect suspect, Set<Integer> suspected) {
        this.cluster = cluster;
        this.suspect = suspect;
        slow = cluster.member(suspect.rank());
        steps = suspect.slow().stream().map(Excess::step).toList();
        Set<Integer> sound = suspect.peers().stream()
                .filter(rank -> !suspected.contains(rank))
                .collect(toSet());
        peers = sound.isEmpty()
                ? suspect.peers().stream().filter(rank -> rank != slow.id()).collect(toSet())
                : sound;
    }

    Straggler make(Source source, Map<String, Long> lengths, Question question, Journal journal) {
        Cost cost = Cost.of(suspect.slow().stream().collect(toMap(Excess::step, Excess::cost)), lengths);
        Straggler.Scene scene = scene();
        Member peer = cluster.member(scene == null ? Collections.min(peers) : scene.waiting());
        Collective previous = scene == null ? null : previous(scene);
        Inspection own = inspect(source, slow, scene, previous, journal);
        Inspection other = inspect(source, peer, scene, previous, journal);
        double computing = Math.max(
                0,
                suspect.slow().stream().mapToLong(Excess::computing).average().orElse(0));
        double idle = Math.max(
                0, suspect.slow().stream().mapToLong(Excess::idle).average().orElse(0));
        if (scene != null && !own.kernels().isEmpty() && !other.kernels().isEmpty()) {
            evidence.add("It took %s to get there, with %s in kernels; rank %d took %s, with %s in kernels."
                    .formatted(
                            Words.time((double) own.before().duration()),
                            Words.time((double) own.busy().length(own.before())),
                            peer.id(),
                            Words.time((double) other.before().duration()),
                            Words.time((double) other.busy().length(other.before()))));
        }
        if (!slow.hasKernels()) {
            causes.add(Cause.UNKNOWN);
            evidence.add(
                    "The profile has no kernels, so it cannot say what the rank did meanwhile; profile the device's compute too.");
        } else {
            if (computing >= PART * (computing + idle)) {
                explainCompute(computing, own, other, peer.id());
            }
            if (idle >= PART * (computing + idle)) {
                if (own.copyTime() - other.copyTime() >= idle / 2) {
                    causes.add(Cause.COPY);
                    evidence.add("Its copies took " + Words.time(own.copyTime()) + " a step, against "
                            + Words.time(other.copyTime()) + " on rank " + peer.id() + ".");
                } else {
                    explainIdleness(idle, own);
                }
            }
        }
        Description where = slow.description();
        return new Straggler(
                slow.id(),
                where.host(),
                where.device(),
                causes,
                cost,
                evidence,
                scene,
                question.advisor()
                        .next(cluster.vendor(), causes, where.host().isEmpty() ? List.of() : List.of(where.host())));
    }

    /** How much longer than the slow rank its median peer spent in a collective. */
    private OptionalLong waited(Collective collective) {
        long own = collective.spanOf(slow.id()).duration();
        double median = Numbers.upperMedian(peersIn(collective).mapToDouble(collective::duration));
        return Double.isNaN(median) ? OptionalLong.empty() : OptionalLong.of((long) median - own);
    }

    private IntStream peersIn(Collective collective) {
        return collective.members().filter(member -> peers.contains(collective.rank(member)));
    }

    /** Of the collectives with about the longest wait, the first: later ones may only inherit it. */
    private Straggler.@Nullable Scene scene() {
        Map<Collective, Long> waits = new LinkedHashMap<>();
        slow.collectives().stream()
                .filter(each -> steps.contains(each.step()) && !each.isPointToPoint())
                .forEach(each -> waited(each).ifPresent(wait -> waits.put(each, wait)));
        long longest = waits.values().stream().mapToLong(Long::longValue).max().orElse(0);
        if (longest <= 0) {
            return null;
        }
        Collective worst = waits.entrySet().stream()
                .filter(each -> each.getValue() * 5 >= longest * 4)
                .findFirst()
                .orElseThrow()
                .getKey();
        long wait = waits.getOrDefault(worst, 0L);
        long typical = worst.spanOf(slow.id()).duration() + wait;
        int waiting = worst.rank(peersIn(worst)
                .filter(member -> worst.duration(member) == typical)
                .findFirst()
                .orElseThrow());
        evidence.add("Its peers waited %s for it at %s (%s) in %s. It came after them to %d of %d collectives."
                .formatted(
                        Words.time((double) wait),
                        worst.name(),
                        cluster.groupName(worst.group()),
                        Words.steps(List.of(worst.step())),
                        waits.values().stream()
                                .filter(each -> each * 20 >= longest)
                                .count(),
                        waits.size()));
        int fastest = worst.rank(peersIn(worst)
                .boxed()
                .max(Comparator.comparingLong(worst::duration))
                .orElseThrow());
        return new Straggler.Scene(worst, slow.id(), waiting, fastest);
    }

    /** The last collective that both had finished when they came to this one. They left it together. */
    private @Nullable Collective previous(Straggler.Scene scene) {
        Collective now = scene.collective();
        return slow.collectives().subList(0, slow.collectives().indexOf(now)).stream()
                .filter(each -> each.memberOf(scene.waiting()) >= 0
                        && Stream.of(scene.late(), scene.waiting())
                                .allMatch(rank -> each.spanOf(rank).end()
                                        <= now.spanOf(rank).start()))
                .reduce((earlier, later) -> later)
                .orElse(null);
    }

    private Inspection inspect(
            Source source,
            Member member,
            Straggler.@Nullable Scene scene,
            @Nullable Collective previous,
            Journal journal) {
        Span before = Span.of(0, 0);
        if (scene != null) {
            long arrival = scene.collective().spanOf(member.id()).start();
            long stepStart = Math.max(member.window(scene.collective().step()).start(), arrival - Coverage.LONGEST);
            long left = (previous == null
                            ? member.collectives().stream().filter(Collective::isPointToPoint)
                            : Stream.of(previous))
                    .mapToLong(each -> each.spanOf(member.id()).end())
                    .filter(end -> end <= arrival)
                    .max()
                    .orElse(stepStart);
            before = Span.of(left, arrival);
        }
        List<Span> windows = steps.stream().map(member::window).toList();
        Inspection inspection = new Inspection(windows, before);
        try {
            source.walk(member.description().rank(), inspection);
            return inspection;
        } catch (ProfileException e) {
            journal.skip(e.getMessage());
            return new Inspection(windows, before);
        }
    }

    private void explainCompute(double excess, Inspection own, Inspection other, int peer) {
        double computing = steps.stream()
                .mapToLong(step -> requireNonNull(slow.steps().get(step)).computing())
                .average()
                .orElse(0);
        String line = "It computed for " + Words.time(computing) + " a step, and its peers for "
                + Words.time(computing - excess) + ".";
        evidence.add(line
                + own.kernels().entrySet().stream()
                        .filter(each -> other.kernels().getOrDefault(each.getKey(), 0L) > 0)
                        .max(comparingLong(
                                each -> each.getValue() - other.kernels().getOrDefault(each.getKey(), 0L)))
                        .map(most -> " " + shortened(most.getKey()) + " took "
                                + Words.decimal(
                                        most.getValue().doubleValue()
                                                / other.kernels()
                                                        .getOrDefault(most.getKey(), 1L)
                                                        .doubleValue(),
                                        2)
                                + " times as long as on rank " + peer + ".")
                        .orElse(""));
        double inExperts = own.kernelTime(true) - other.kernelTime(true);
        double elsewhere = own.kernelTime(false) - other.kernelTime(false);
        // A slow card is slow in every kernel.
        boolean onlyExperts = inExperts > 0
                && inExperts > elsewhere
                && inExperts / other.kernelTime(true)
                        > 3 * Math.max(0, elsewhere) / Math.max(1, other.kernelTime(false));
        if (onlyExperts && (own.tokenCount() == 0 || own.tokenCount() * 100 >= other.tokenCount() * 105)) {
            causes.add(Cause.EXPERTS);
            evidence.add(
                    own.tokenCount() == 0
                            ? "Only its experts' kernels took longer."
                            : "Its experts were given " + own.tokenCount() + " rows, against " + other.tokenCount()
                                    + " on rank " + peer + ".");
            return;
        }
        causes.add(Cause.COMPUTE);
        if (other.kernelCount() > 0 && own.kernelCount() * 10 > other.kernelCount() * 11) {
            evidence.add("It ran " + own.kernelCount() + " kernels, and rank " + peer + " " + other.kernelCount()
                    + ", so it may simply have more work.");
        }
        if (own.clockRate() < 0.97 * other.clockRate()) {
            causes.add(Cause.CLOCK);
            evidence.add("Its clock averaged " + Words.decimal(own.clockRate(), 0) + " MHz, against "
                    + Words.decimal(other.clockRate(), 0) + " on rank " + peer + ".");
        }
    }

    private void explainIdleness(double excess, Inspection own) {
        causes.add(Cause.HOST);
        String line = "Its device had nothing to run for " + Words.time(excess) + " a step longer than its peers'.";
        if (!own.kernels().isEmpty()) {
            slow.collectives().stream()
                    .map(each -> each.spanOf(slow.id()))
                    .filter(span -> own.before().overlap(span.start(), span.end()) > 0)
                    .forEach(span -> own.busy().add(span.start(), span.end()));
            line += own.busy().gaps(own.before()).stream()
                    .max(comparingLong(Span::duration))
                    .filter(gap -> (double) gap.duration() >= excess / 10)
                    .map(gap -> " In one gap of " + Words.time((double) gap.duration()) + " the host "
                            + own.hostDuring(gap)
                                    .map(call -> "was in " + shortened(call.name()))
                                    .orElse(
                                            "ran nothing that the profiler records, as in data loading or garbage collection")
                            + ".")
                    .orElse("");
        }
        evidence.add(line);
    }

    /** A C++ kernel's name can fill a screen. */
    private static String shortened(String name) {
        return name.length() <= 80 ? name : name.substring(0, 77) + "...";
    }
}
