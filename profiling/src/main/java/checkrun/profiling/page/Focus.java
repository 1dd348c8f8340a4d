package checkrun.profiling.page;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import checkrun.profiling.activity.Clocks;
import checkrun.profiling.activity.Cluster;
import checkrun.profiling.activity.Collective;
import checkrun.profiling.activity.Events;
import checkrun.profiling.activity.Source;
import checkrun.profiling.capture.Rank;
import checkrun.profiling.capture.Workers;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.measure.Span;
import checkrun.profiling.verdict.Layout;
import checkrun.profiling.verdict.Straggler;
import checkrun.profiling.verdict.Verdict;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the page opens on, and whose timelines it holds. */
public record Focus(Cluster cluster, Layout layout, List<Straggler.Scene> scenes) {
    private static final int SCENES = 4;
    private static final int SMALL_JOB = 16;
    private static final long SMALL_FILES = 128 << 20;

    /** @param operator the name of a collective to open on; null for the culprit's */
    public static Focus of(Cluster cluster, Layout layout, Verdict verdict, @Nullable String operator) {
        List<Straggler.Scene> scenes = new ArrayList<>();
        if (operator != null) {
            scenes.add(widest(cluster.collectives().stream()
                            .filter(each -> each.name().equals(operator)))
                    .orElseThrow(
                            () -> ProfileException.badInput("--operator: no collective is named '" + operator + "'")));
        }
        verdict.stragglers().stream()
                .map(Straggler::scene)
                .filter(Objects::nonNull)
                .forEach(scenes::add);
        verdict.links()
                .forEach(link -> widest(Stream.ofNullable(link.collective())).ifPresent(scenes::add));
        if (scenes.isEmpty()) {
            widest(cluster.collectives().stream()
                            .filter(each -> each.size() > 1
                                    && each.ranks().stream()
                                                    .map(layout::stage)
                                                    .distinct()
                                                    .count()
                                            == 1))
                    .or(() -> widest(cluster.collectives().stream()))
                    .ifPresent(scenes::add);
        }
        return new Focus(cluster, layout, scenes);
    }

    private static Optional<Straggler.Scene> widest(Stream<Collective> collectives) {
        return collectives
                .max(comparingLong(Collective::spread))
                .map(each -> new Straggler.Scene(
                        each, each.rank(each.last()), each.rank(each.first()), each.rank(each.first())));
    }

    List<Integer> pipeline() {
        return layout.pipelineOf(
                scenes.isEmpty()
                        ? cluster.ranks().iterator().next()
                        : scenes.get(0).late());
    }

    /** Every rank of a small job; otherwise those of the first scenes, and the first's pipeline. */
    Map<Integer, Excerpt> excerpts(Source source, Clocks clocks, Workers workers) {
        Map<Integer, Span> moments = new LinkedHashMap<>();
        scenes.stream()
                .limit(SCENES)
                .forEach(scene -> Stream.of(scene.late(), scene.fastest())
                        .forEach(rank ->
                                moments.putIfAbsent(rank, scene.collective().spanOf(rank))));
        if (!scenes.isEmpty()) {
            long moment =
                    scenes.get(0).collective().spanOf(scenes.get(0).late()).start()
                            - clocks.origin(scenes.get(0).late());
            boolean small = cluster.ranks().size() <= SMALL_JOB
                    && cluster.descriptions().stream()
                                    .mapToLong(each -> size(each.rank()))
                                    .sum()
                            <= SMALL_FILES;
            (small ? cluster.ranks() : pipeline())
                    .stream()
                            .limit(SMALL_JOB)
                            .forEach(rank -> moments.putIfAbsent(
                                    rank, Span.of(clocks.origin(rank) + moment, clocks.origin(rank) + moment)));
        }
        Map<Integer, Excerpt> excerpts = new TreeMap<>();
        workers.each(
                "reading timelines",
                List.copyOf(moments.keySet()),
                rank -> {
                    Excerpt excerpt = new Excerpt(requireNonNull(moments.get(rank)));
                    source.walk(cluster.member(rank).description().rank(), excerpt);
                    cluster.member(rank)
                            .collectives()
                            .forEach(each -> excerpt.event(
                                    Events.Lane.COMMUNICATION,
                                    each.name(),
                                    each.spanOf(rank).start(),
                                    each.spanOf(rank).end()));
                    return excerpt;
                },
                excerpts::put);
        return excerpts;
    }

    private static long size(Rank rank) {
        Path file = rank.profilerDb() != null
                ? rank.profilerDb()
                : Files.isDirectory(rank.path()) ? rank.text("trace_view.json") : rank.path();
        return file.toFile().length() * (file.toString().endsWith(".gz") ? 16 : 1);
    }
}
