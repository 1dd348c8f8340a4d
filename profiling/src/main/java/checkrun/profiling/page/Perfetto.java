package checkrun.profiling.page;

import static java.util.Objects.requireNonNull;

import checkrun.profiling.activity.Events;
import checkrun.profiling.file.JsonFile;
import checkrun.profiling.measure.Span;
import checkrun.profiling.verdict.Straggler;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Two ranks' timelines as one Chrome trace, on one clock. */
final class Perfetto {
    private Perfetto() {}

    static Object of(Straggler.Scene scene, Map<Integer, Excerpt> excerpts) {
        List<Object> events = new ArrayList<>();
        List<Integer> ranks = Stream.of(scene.late(), scene.fastest())
                .distinct()
                .filter(excerpts::containsKey)
                .toList();
        // The collective ends on both at once.
        long lead = ranks.stream()
                .mapToLong(rank -> scene.collective().spanOf(rank).end()
                        - requireNonNull(excerpts.get(rank)).events().stream()
                                .mapToLong(Span::start)
                                .min()
                                .orElse(0))
                .max()
                .orElse(0);
        for (int rank : ranks) {
            int process = ranks.indexOf(rank) + 1;
            events.add(name(
                    "process_name",
                    process,
                    0,
                    "rank " + rank + (rank == scene.late() ? " (came last)" : " (waited)")));
            add(
                    requireNonNull(excerpts.get(rank)).events(),
                    process,
                    scene.collective().spanOf(rank).end() - lead,
                    events);
        }
        return JsonFile.object("displayTimeUnit", "ms", "traceEvents", events);
    }

    /** Perfetto wants the events of a track to nest, so a lane whose events cross gets several tracks. */
    private static void add(List<Excerpt.Event> own, int process, long origin, List<Object> events) {
        Map<Events.Lane, List<Deque<Long>>> lanes = new EnumMap<>(Events.Lane.class);
        Map<List<Object>, Integer> threads = new HashMap<>();
        for (Excerpt.Event event : own) {
            List<Deque<Long>> tracks = lanes.computeIfAbsent(event.lane(), key -> new ArrayList<>());
            int track = 0;
            while (track < tracks.size() && !fits(tracks.get(track), event)) {
                track++;
            }
            int thread =
                    threads.computeIfAbsent(List.of(event.lane(), track), key -> process * 1_000_000 + threads.size());
            if (track == tracks.size()) {
                tracks.add(new ArrayDeque<>());
                events.add(
                        name("thread_name", process, thread, event.lane().name().toLowerCase(Locale.ROOT)));
            }
            tracks.get(track).push(event.end());
            events.add(JsonFile.object(
                    "ph",
                    "X",
                    "name",
                    event.name(),
                    "pid",
                    process,
                    "tid",
                    thread,
                    "ts",
                    BigDecimal.valueOf(event.start() - origin, 3),
                    "dur",
                    BigDecimal.valueOf(event.duration(), 3)));
        }
    }

    private static boolean fits(Deque<Long> openEnds, Span event) {
        while (!openEnds.isEmpty() && openEnds.element() <= event.start()) {
            openEnds.pop();
        }
        return openEnds.isEmpty() || openEnds.element() >= event.end();
    }

    private static Object name(String kind, int process, int thread, String name) {
        return JsonFile.object("ph", "M", "name", kind, "pid", process, "tid", thread, "args", Map.of("name", name));
    }
}
