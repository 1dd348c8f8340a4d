package checkrun.profiling.verdict;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import checkrun.profiling.activity.Cluster;
import checkrun.profiling.activity.Collective;
import checkrun.profiling.activity.StepTimes;
import checkrun.profiling.ascend.Link;
import checkrun.profiling.ascend.Names;
import checkrun.profiling.capture.Rank;
import checkrun.profiling.measure.Numbers;
import checkrun.profiling.measure.Partition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds slow links: from the bandwidth matrix where there is one, and otherwise from collectives of equal size. */
final class WeakLinks {
    /** A transfer is slow if it takes this many times as long as its like. */
    private static final double SLOWER = 1.5;

    private record Ends(int from, int to) {}

    /** What a link lost in one step, and the entry that lost most. */
    private record Loss(long nanos, long most, Link worst, double typical) {
        Loss plus(Loss other) {
            Loss greater = other.most > most ? other : this;
            return new Loss(nanos + other.nanos, greater.most, greater.worst, greater.typical);
        }
    }

    private final Cluster cluster;
    private final Map<String, Long> lengths;
    private final Question question;
    private final List<Link> links;
    private boolean judged;

    WeakLinks(Cluster cluster, Map<String, Long> lengths, Question question) {
        this.cluster = cluster;
        this.lengths = lengths;
        this.question = question;
        links = cluster.matrix().links().stream()
                .filter(link -> link.from() != link.to() && link.megabytes() > 0 && link.millis() > 0)
                .toList();
    }

    /** @param whole whether every rank was read */
    List<WeakLink> find(boolean whole) {
        return Stream.concat(inMatrix().stream(), inCollectives(whole).stream())
                .sorted(comparingLong(link -> -link.cost().nanos()))
                .toList();
    }

    /** Whether any link or group had another to be compared with, and not only itself in other steps. */
    boolean couldJudge() {
        return judged;
    }

    /** What kernels hid costs nothing. */
    private boolean costs(long nanos, String step, Collection<Integer> ranks) {
        long exposed = ranks.stream()
                .filter(cluster.ranks()::contains)
                .map(rank -> cluster.member(rank).steps().get(step))
                .filter(Objects::nonNull)
                .mapToLong(StepTimes::exposed)
                .min()
                .orElse(0);
        return lengths.containsKey(step)
                && (double) Math.min(nanos, exposed)
                        >= question.threshold() * lengths.get(step).doubleValue();
    }

    private List<Object> likeness(String group) {
        return List.of(
                cluster.recorded(group).role(),
                cluster.groups().getOrDefault(group, new TreeSet<>()).size());
    }

    private List<WeakLink> inMatrix() {
        Map<Ends, Map<String, Loss>> losses = new LinkedHashMap<>();
        links.stream()
                .filter(Link::adds)
                .collect(groupingBy(
                        link -> List.of(
                                likeness(link.group()),
                                Names.kind(link.entry()),
                                link.transport(),
                                Math.round(Math.log(link.megabytes()) / Math.log(4))),
                        LinkedHashMap::new,
                        toList()))
                .values()
                .forEach(alike -> {
                    judged |= alike.stream()
                                    .map(link -> Set.of(link.from(), link.to()))
                                    .distinct()
                                    .count()
                            > 1;
                    double typical = Numbers.upperMedian(alike.stream().mapToDouble(WeakLinks::bandwidth));
                    alike.stream()
                            .filter(link -> bandwidth(link) * SLOWER < typical)
                            .forEach(link -> {
                                long lost = (long) (1e6 * (link.millis() - link.megabytes() / typical));
                                losses.computeIfAbsent(new Ends(link.from(), link.to()), key -> new HashMap<>())
                                        .merge(
                                                Names.step(link.step()),
                                                new Loss(lost, lost, link, typical),
                                                Loss::plus);
                            });
                });
        losses.forEach((ends, steps) -> steps.entrySet()
                .removeIf(step -> !costs(step.getValue().nanos(), step.getKey(), List.of(ends.from(), ends.to()))));
        losses.values().removeIf(Map::isEmpty);
        Partition touching = new Partition();
        losses.keySet().forEach(ends -> touching.join(List.of(ends.from(), ends.to())));
        Map<Integer, List<Map<String, Loss>>> sets = new HashMap<>();
        losses.forEach((ends, steps) -> sets.computeIfAbsent(touching.leader(ends.from()), key -> new ArrayList<>())
                .add(steps));
        return touching.sets().stream()
                .map(ranks -> fromLosses(ranks, sets.getOrDefault(ranks.get(0), List.of())))
                .toList();
    }

    private static double bandwidth(Link link) {
        return link.megabytes() / link.millis();
    }

    private WeakLink fromLosses(List<Integer> ranks, List<Map<String, Loss>> perLink) {
        // Links carry data side by side, so a step loses what its worst one loses.
        Map<String, Long> steps = new HashMap<>();
        perLink.forEach(losses -> losses.forEach((step, loss) -> steps.merge(step, loss.nanos(), Math::max)));
        List<Loss> worst = perLink.stream()
                .map(losses -> Collections.max(losses.values(), comparingLong(Loss::nanos)))
                .sorted(comparingLong(loss -> -loss.nanos()))
                .toList();
        List<WeakLink.Wire> wires = worst.stream()
                .map(loss -> new WeakLink.Wire(
                        loss.worst().from(),
                        loss.worst().to(),
                        loss.worst().transport(),
                        bandwidth(loss.worst()),
                        loss.typical()))
                .toList();
        Link link = worst.get(0).worst();
        List<String> evidence = new ArrayList<>();
        evidence.add("%s from rank %d to rank %d carried %s at %s GB/s; links like it carry %s GB/s.%s"
                .formatted(
                        link.transport(),
                        link.from(),
                        link.to(),
                        Names.kind(link.entry()),
                        Words.decimal(bandwidth(link), 1),
                        Words.decimal(worst.get(0).typical(), 1),
                        wires.size() > 1 ? " " + wires.size() + " links were slow." : ""));
        Optional<Link> slowest = links.stream()
                .filter(each -> !each.adds()
                        && each.from() == link.from()
                        && each.to() == link.to()
                        && each.step().equals(link.step())
                        && each.group().equals(link.group())
                        && Names.kind(each.entry()).equals(Names.kind(link.entry())))
                .findFirst();
        slowest.ifPresent(each -> evidence.add("Its slowest transfer was %s (%s), at %s GB/s."
                .formatted(each.operator(), cluster.groupName(each.group()), Words.decimal(bandwidth(each), 1))));
        String operator = slowest.map(Link::operator).orElse(link.entry());
        return weakLink(
                ranks,
                wires,
                steps,
                evidence,
                cluster.collectives().stream()
                        .filter(each ->
                                each.group().equals(link.group()) && each.name().equals(operator))
                        .findFirst()
                        .orElse(null));
    }

    /** The member that came last waited for nobody, so its time is the transfer's, provided that no member is missing. */
    private List<WeakLink> inCollectives(boolean whole) {
        Set<String> inMatrix = links.stream().map(Link::group).collect(toSet());
        Map<String, List<Object>> likeness = new HashMap<>();
        cluster.groups().forEach((group, ranks) -> {
            List<Integer> recorded = cluster.recorded(group).ranks();
            if (!inMatrix.contains(group) && (recorded.isEmpty() ? whole : recorded.size() == ranks.size())) {
                likeness.put(
                        group,
                        List.of(
                                likeness(group),
                                ranks.stream().map(cluster::host).distinct().count()));
            }
        });
        Map<String, Map<Collective, Long>> losses = new LinkedHashMap<>();
        cluster.collectives().stream()
                .filter(each -> likeness.containsKey(each.group())
                        && each.bytes() > 0
                        && each.size() > 1
                        && each.size()
                                == cluster.groups()
                                        .getOrDefault(each.group(), new TreeSet<>())
                                        .size()
                        && (each.synchronises() || each.kind().contains("alltoall")))
                .collect(groupingBy(
                        each -> List.of(requireNonNull(likeness.get(each.group())), each.kind(), each.bytes()),
                        LinkedHashMap::new,
                        toList()))
                .values()
                .forEach(alike -> {
                    judged |= alike.stream().map(Collective::group).distinct().count() > 1;
                    double typical = Numbers.lowerMedian(alike.stream().mapToDouble(WeakLinks::transfer));
                    double scatter =
                            Numbers.lowerMedian(alike.stream().mapToDouble(each -> Math.abs(transfer(each) - typical)));
                    alike.stream()
                            .filter(each -> transfer(each) > Math.max(SLOWER * typical, typical + 8 * scatter))
                            .forEach(each -> losses.computeIfAbsent(each.group(), key -> new LinkedHashMap<>())
                                    .put(each, (long) (transfer(each) - typical)));
                });
        return losses.values().stream()
                .flatMap(lost -> fromCollectives(lost).stream())
                .toList();
    }

    private static double transfer(Collective collective) {
        return (double) collective.duration(collective.last());
    }

    private Optional<WeakLink> fromCollectives(Map<Collective, Long> lost) {
        List<Integer> ranks = lost.keySet().iterator().next().ranks();
        Map<String, Long> steps = new HashMap<>();
        lost.forEach((collective, nanos) -> steps.merge(collective.step(), nanos, Long::sum));
        steps.entrySet().removeIf(step -> !costs(step.getValue(), step.getKey(), ranks));
        return lost.entrySet().stream()
                .filter(each -> steps.containsKey(each.getKey().step()))
                .max(Map.Entry.comparingByValue())
                .map(worst -> weakLink(
                        ranks,
                        List.of(),
                        steps,
                        List.of(
                                "%s (%s) took %s after its last member came; others of its kind and size take %s."
                                        .formatted(
                                                worst.getKey().name(),
                                                cluster.groupName(worst.getKey().group()),
                                                Words.time(transfer(worst.getKey())),
                                                Words.time(transfer(worst.getKey())
                                                        - worst.getValue().doubleValue())),
                                "The profile does not time single links, so any link of that group may be the one."),
                        worst.getKey()));
    }

    private WeakLink weakLink(
            List<Integer> ranks,
            List<WeakLink.Wire> wires,
            Map<String, Long> steps,
            List<String> evidence,
            @Nullable Collective collective) {
        List<String> hosts = ranks.stream()
                .map(cluster::host)
                .filter(host -> !host.isEmpty())
                .distinct()
                .toList();
        return new WeakLink(
                ranks,
                hosts,
                wires,
                Cost.of(steps, lengths),
                evidence,
                collective,
                question.advisor().next(cluster.vendor(), List.of(Cause.LINK), hosts));
    }

    /** The one rank that slow links to several others have in common: its port is the likely fault. */
    Optional<Straggler> hub(WeakLink link) {
        return link.ranks().stream()
                .filter(rank -> link.ranks().size() > 2
                        && cluster.ranks().contains(rank)
                        && !link.wires().isEmpty()
                        && link.wires().stream().allMatch(wire -> wire.from() == rank || wire.to() == rank))
                .findFirst()
                .map(rank -> new Straggler(
                        rank,
                        cluster.host(rank),
                        cluster.member(rank).description().device(),
                        List.of(Cause.LINK),
                        link.cost(),
                        Stream.concat(
                                        Stream.of("Every slow link among " + Rank.named(link.ranks())
                                                + " has this rank at one end."),
                                        link.evidence().stream())
                                .toList(),
                        null,
                        link.next()));
    }
}
