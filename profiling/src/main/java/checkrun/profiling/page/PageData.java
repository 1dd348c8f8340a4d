package checkrun.profiling.page;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;

import checkrun.profiling.activity.Clocks;
import checkrun.profiling.activity.Cluster;
import checkrun.profiling.activity.Collective;
import checkrun.profiling.activity.Events;
import checkrun.profiling.activity.Member;
import checkrun.profiling.ascend.Link;
import checkrun.profiling.ascend.Names;
import checkrun.profiling.file.JsonFile;
import checkrun.profiling.measure.Numbers;
import checkrun.profiling.measure.Span;
import checkrun.profiling.verdict.Cost;
import checkrun.profiling.verdict.Straggler;
import checkrun.profiling.verdict.Verdict;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the page's script draws. Times are microseconds on one clock, and lists stand for objects to keep it small. */
final class PageData {
    /** Of ranks' parts in collectives, and of links. A browser opens this many at once. */
    private static final int PARTS = 120_000;

    private static final List<Events.Lane> LANES = List.of(Events.Lane.values());

    private final Cluster cluster;
    private final Clocks clocks;
    private final Focus focus;
    private final List<String> steps;
    private final Map<String, Integer> groups = new LinkedHashMap<>();
    private final Map<Collective, Integer> shown = new LinkedHashMap<>();

    PageData(Focus focus, Clocks clocks) {
        this.focus = focus;
        this.clocks = clocks;
        cluster = focus.cluster();
        steps = cluster.steps();
        cluster.groups().keySet().forEach(group -> groups.put(group, groups.size()));
        chooseCollectives();
    }

    /** The scenes', then the culprit's and then all others by the wait in them, until the page is full. */
    private void chooseCollectives() {
        int culprit = focus.scenes().isEmpty() ? -1 : focus.scenes().get(0).late();
        List<Map.Entry<Collective, Long>> byWait = cluster.collectives().stream()
                .map(each -> Map.entry(each, each.spread()))
                .sorted(Map.Entry.<Collective, Long>comparingByValue().reversed())
                .toList();
        List<Collective> widest = byWait.stream().map(Map.Entry::getKey).toList();
        int room = take(focus.scenes().stream().map(Straggler.Scene::collective), PARTS);
        room -= PARTS / 3 - take(widest.stream().filter(each -> each.memberOf(culprit) >= 0), PARTS / 3);
        take(widest.stream(), room);
    }

    private int take(Stream<Collective> collectives, int room) {
        int left = room;
        for (Iterator<Collective> each = collectives.iterator(); each.hasNext() && left > 0; ) {
            Collective next = each.next();
            left -= shown.putIfAbsent(next, shown.size()) == null ? next.size() + 2 : 0;
        }
        return left;
    }

    Object of(Verdict verdict, Map<Integer, Excerpt> excerpts) {
        List<Object> findings = new ArrayList<>();
        verdict.stragglers()
                .forEach(each -> findings.add(finding(
                        each.title(),
                        each.cost(),
                        each.evidence(),
                        each.next(),
                        each.rank(),
                        each.scene() == null ? null : each.scene().collective(),
                        each.scene() == null ? null : each.scene().fastest())));
        verdict.links()
                .forEach(each -> findings.add(finding(
                        each.title(), each.cost(), each.evidence(), each.next(), null, each.collective(), null)));
        Straggler.Scene first = focus.scenes().stream().findFirst().orElse(null);
        Map<String, Object> timelines = new LinkedHashMap<>();
        excerpts.forEach((rank, excerpt) -> timelines.put(String.valueOf(rank), timeline(rank, excerpt)));
        List<Link> links = cluster.matrix().withTotals().stream()
                .filter(link -> link.entry().equals(Names.TOTAL) && link.from() != link.to() && link.millis() > 0)
                .sorted(comparingDouble(link -> link.megabytes() / link.millis()))
                .toList();
        return JsonFile.object(
                "verdict",
                verdict.json(),
                "basis",
                verdict.basis(),
                "findings",
                findings,
                "steps",
                steps,
                "ranks",
                cluster.members().stream().map(this::rank).toList(),
                "groups",
                groups(),
                "operators",
                shown.keySet().stream().map(this::operator).toList(),
                "operatorCount",
                cluster.collectives().size(),
                "links",
                links.stream()
                        .limit(PARTS)
                        .map(link -> List.of(
                                steps.indexOf(Names.step(link.step())),
                                groups.getOrDefault(link.group(), -1),
                                link.from(),
                                link.to(),
                                link.transport(),
                                Numbers.rounded(link.megabytes(), 3),
                                Numbers.rounded(link.megabytes() / link.millis(), 3)))
                        .toList(),
                "linkCount",
                links.size(),
                "lanes",
                LANES.stream().map(lane -> lane.name().toLowerCase(Locale.ROOT)).toList(),
                "timelines",
                timelines,
                "pipeline",
                focus.pipeline(),
                "opening",
                first == null
                        ? null
                        : JsonFile.object(
                                "operator",
                                shown.get(first.collective()),
                                "rank",
                                first.late(),
                                "peer",
                                first.fastest()));
    }

    private Object finding(
            String title,
            Cost cost,
            List<String> evidence,
            String next,
            @Nullable Integer rank,
            @Nullable Collective collective,
            @Nullable Integer peer) {
        return JsonFile.object(
                "title",
                title,
                "cost",
                cost.words(),
                "evidence",
                evidence,
                "next",
                next,
                "rank",
                rank,
                "peer",
                peer,
                "step",
                steps.indexOf(cost.steps().get(0)),
                "operator",
                collective == null ? null : shown.get(collective));
    }

    private Object rank(Member member) {
        return JsonFile.object(
                "id",
                member.id(),
                "host",
                member.description().host(),
                "device",
                member.description().device(),
                "stage",
                focus.layout().stage(member.id()),
                "times",
                steps.stream()
                        .map(step -> member.steps().get(step))
                        .map(times -> times == null
                                ? List.of()
                                : LongStream.of(
                                                times.computing() - times.overlapped(),
                                                times.overlapped(),
                                                times.exposed(),
                                                times.idle())
                                        .mapToObj(PageData::micros)
                                        .toList())
                        .toList());
    }

    /** With each step's totals, which count the collectives that the page leaves out too. */
    private List<Object> groups() {
        Map<List<String>, Map<Integer, long[]>> totals = new HashMap<>();
        for (Collective each : cluster.collectives()) {
            Map<Integer, long[]> ranks =
                    totals.computeIfAbsent(List.of(each.group(), each.step()), key -> new TreeMap<>());
            each.members().forEach(member -> {
                long[] sums = ranks.computeIfAbsent(each.rank(member), key -> new long[2]);
                sums[0] += each.duration(member);
                sums[1]++;
            });
        }
        return groups.keySet().stream()
                .<Object>map(group -> JsonFile.object(
                        "name",
                        cluster.groupName(group),
                        "ranks",
                        cluster.groups().get(group),
                        "totals",
                        steps.stream()
                                .map(step -> totals.getOrDefault(List.of(group, step), Map.of()).entrySet().stream()
                                        .map(each ->
                                                List.of(each.getKey(), micros(each.getValue()[0]), each.getValue()[1]))
                                        .toList())
                                .toList()))
                .toList();
    }

    private Object operator(Collective each) {
        return JsonFile.object(
                "name",
                each.name(),
                "step",
                steps.indexOf(each.step()),
                "group",
                groups.get(each.group()),
                "parts",
                each.members()
                        .mapToObj(member -> List.of(
                                each.rank(member),
                                micros(each.span(member).start() - clocks.origin(each.rank(member))),
                                micros(each.duration(member))))
                        .toList());
    }

    private Object timeline(int rank, Excerpt excerpt) {
        long origin = clocks.origin(rank);
        Map<String, Integer> names = new LinkedHashMap<>();
        List<Object> events = new ArrayList<>();
        for (Excerpt.Event event : excerpt.events()) {
            names.putIfAbsent(event.name(), names.size());
            events.add(List.of(
                    LANES.indexOf(event.lane()),
                    requireNonNull(names.get(event.name())),
                    micros(event.start() - origin),
                    micros(event.duration())));
        }
        Function<Span, Object> range = span -> List.of(micros(span.start() - origin), micros(span.end() - origin));
        return JsonFile.object(
                "names",
                names.keySet(),
                "events",
                events,
                "whole",
                excerpt.whole().map(range).orElse(null),
                "steps",
                steps.stream()
                        .map(cluster.member(rank)::window)
                        .map(window -> window.equals(Span.ALWAYS) ? List.of() : range.apply(window))
                        .toList());
    }

    private static Number micros(long nanos) {
        return BigDecimal.valueOf(nanos / 100, 1);
    }
}
