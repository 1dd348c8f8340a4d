package checkrun.profiling.recipe.communication;

import static java.util.Comparator.comparingLong;

import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.measure.Numbers;
import checkrun.profiling.measure.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Walks two ranks' timelines back from an operator, to where they were last in step. */
record Lag(ProfilerDb slow, Span slowOp, ProfilerDb fast, Span fastOp) {
    private static final long QUEUED_NS = 100_000;
    private static final long IN_STEP_NS = 1_000_000;
    private static final String UNALIGNED = " Tasks are not aligned between slow and fast NPU from the beginning";

    private record Event(String name, long start, long end) implements Span {}

    private record Pair(String name, long later, long longer) {}

    /** The operator ends on both at once, which gives the offset between their clocks. */
    private long shift() {
        return fastOp.end() - slowOp.end();
    }

    String reason() {
        Map<Long, ProfilerDb.Call> launches = slow.callsByConnection();
        Map<Long, List<ProfilerDb.FrameworkOp>> origins = slow.frameworkOpsByConnection();
        int all = 0;
        int queued = 0;
        for (ProfilerDb.Task task : slow.tasks()) {
            ProfilerDb.Call launch = launches.get(task.connection());
            if (task.start() > fastOp.start() - shift()
                    && task.end() < slowOp.end()
                    && launch != null
                    && launch.level().equals("node")
                    && launch.name().equals("launch")) {
                for (ProfilerDb.FrameworkOp origin : origins.getOrDefault(task.connection(), List.of())) {
                    all++;
                    queued += (task.start() - launch.end()) - (launch.start() - origin.end()) > QUEUED_NS ? 1 : 0;
                }
            }
        }
        if (all == 0) {
            return "[Failed] Insufficient data for analyzing slow NPU bottleneck";
        }
        if (queued * 2 > all) {
            return "[Device-bound]" + compared("Device", Lag::onDevice).orElse(UNALIGNED);
        }
        return "[Host-bound]"
                + compared("PyTorch", Lag::inFramework)
                        .map(text -> " " + text
                                + compared("CANN", Lag::inCann)
                                        .map(more -> " | " + more)
                                        .orElse(""))
                        .orElse(UNALIGNED);
    }

    private Optional<String> compared(String layer, BiFunction<ProfilerDb, Long, Stream<Event>> events) {
        List<Event> others = newestFirst(events.apply(fast, fastOp.start()), fastOp);
        Map<String, NavigableSet<Integer>> places = new HashMap<>();
        IntStream.range(0, others.size())
                .forEach(i -> places.computeIfAbsent(others.get(i).name(), key -> new TreeSet<>())
                        .add(i));
        List<Pair> pairs = new ArrayList<>();
        int used = -1;
        for (Event event : newestFirst(events.apply(slow, slowOp.start()), slowOp)) {
            Integer place = places.getOrDefault(event.name(), Collections.emptyNavigableSet())
                    .higher(used);
            if (place == null) {
                continue;
            }
            used = place;
            Pair pair = new Pair(
                    event.name(),
                    event.start() - others.get(place).start() + shift(),
                    event.duration() - others.get(place).duration());
            pairs.add(pair);
            if (pair.later() < IN_STEP_NS) {
                Pair longest = Collections.max(pairs, comparingLong(Pair::longer));
                Pair latest = Collections.max(pairs, comparingLong(Pair::later));
                return Optional.of("%s: max duration-diff op %s, diff %s us, max start-time-diff op %s, diff %s us."
                        .formatted(
                                layer,
                                longest.name(),
                                Numbers.exactMicros(longest.longer()),
                                latest.name(),
                                Numbers.exactMicros(latest.later())));
            }
        }
        return Optional.empty();
    }

    private static List<Event> newestFirst(Stream<Event> events, Span operator) {
        return events.filter(event -> event.end() <= operator.start())
                .sorted(comparingLong(event -> -event.start()))
                .toList();
    }

    private static Stream<Event> onDevice(ProfilerDb db, long until) {
        List<Event> events = new ArrayList<>();
        db.kernels().forEach(kernel -> events.add(new Event(kernel.name(), kernel.start(), kernel.end())));
        db.tasks().stream()
                .filter(task -> task.type().toLowerCase(Locale.ROOT).contains("memcpy"))
                .forEach(task -> events.add(new Event(task.type(), task.start(), task.end())));
        if (db.sql().has("COMMUNICATION_TASK_INFO")) {
            db.sql()
                    .each(
                            "SELECT name, min(startNs), max(endNs) FROM TASK JOIN COMMUNICATION_TASK_INFO USING (globalTaskId) WHERE endNs <= ? GROUP BY name",
                            row -> events.add(new Event(db.string(row, 0), row.whole(1), row.whole(2))),
                            until);
        }
        return events.stream();
    }

    private static Stream<Event> inFramework(ProfilerDb db, long until) {
        return db.frameworkOps().stream()
                .filter(op -> op.name().contains("::") && op.end() <= until)
                .map(op -> new Event(op.name(), op.start(), op.end()));
    }

    private static Stream<Event> inCann(ProfilerDb db, long until) {
        return db.calls().stream()
                .filter(call -> call.end() <= until)
                .map(call -> new Event(call.level() + "@" + call.name(), call.start(), call.end()));
    }
}
