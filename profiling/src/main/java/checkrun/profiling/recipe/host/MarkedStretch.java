package checkrun.profiling.recipe.host;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.capture.Journal;
import checkrun.profiling.measure.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An mstx range, or the stretch between the marks NAME_start and NAME_stop.
 *
 * @param device null where the device recorded nothing
 */
record MarkedStretch(
        String name,
        long step,
        long start,
        long framework,
        long cann,
        @Nullable Long device) {
    /** A name that repeats within a step is numbered. */
    static List<MarkedStretch> in(ProfilerDb db, Span window, Journal journal) {
        List<ProfilerDb.Mark> marks = db.marks().stream()
                .filter(mark -> window.contains(mark.start()))
                .toList();
        Map<Long, ProfilerDb.Task> tasks = db.tasksByConnection();
        List<MarkedStretch> all = new ArrayList<>(betweenPoints(db, marks, tasks, journal));
        all.addAll(ranges(db.steps(), marks, tasks));
        all.sort(comparingLong(MarkedStretch::start));
        Map<List<Object>, Long> counts = all.stream().collect(groupingBy(MarkedStretch::key, counting()));
        Map<List<Object>, Integer> seen = new HashMap<>();
        all.replaceAll(each -> counts.getOrDefault(each.key(), 1L) == 1
                ? each
                : new MarkedStretch(
                        each.name + "_" + (seen.merge(each.key(), 1, Integer::sum) - 1),
                        each.step,
                        each.start,
                        each.framework,
                        each.cann,
                        each.device));
        return all;
    }

    private List<Object> key() {
        return List.of(name, step);
    }

    private static long step(List<ProfilerDb.Step> steps, ProfilerDb.Mark mark) {
        return ProfilerDb.stepAt(steps, mark.start()).map(ProfilerDb.Step::id).orElse(0L);
    }

    private static List<MarkedStretch> betweenPoints(
            ProfilerDb db, List<ProfilerDb.Mark> marks, Map<Long, ProfilerDb.Task> tasks, Journal journal) {
        List<ProfilerDb.Step> steps = db.steps();
        Map<Long, List<ProfilerDb.FrameworkOp>> origins = db.frameworkOpsByConnection();
        Function<ProfilerDb.Mark, @Nullable Span> inFramework =
                mark -> origins.getOrDefault(mark.connection(), List.of()).stream()
                        .findFirst()
                        .orElse(null);
        Map<List<Object>, Deque<ProfilerDb.Mark>> open = new HashMap<>();
        Set<String> unmatched = new TreeSet<>();
        List<MarkedStretch> found = new ArrayList<>();
        for (ProfilerDb.Mark mark : marks) {
            String name = mark.message().replaceFirst("_(start|stop)$", "");
            if (!mark.isPoint() || name.equals(mark.message())) {
                continue;
            }
            Deque<ProfilerDb.Mark> starts =
                    open.computeIfAbsent(List.of(name, mark.thread()), key -> new ArrayDeque<>());
            if (mark.message().endsWith("_start")) {
                starts.push(mark);
            } else if (starts.isEmpty()) {
                unmatched.add(mark.message());
            } else {
                ProfilerDb.Mark start = starts.pop();
                found.add(new MarkedStretch(
                        name,
                        step(steps, start),
                        start.start(),
                        requireNonNullElse(between(inFramework.apply(start), inFramework.apply(mark)), 0L),
                        mark.start() - start.start(),
                        between(tasks.get(start.connection()), tasks.get(mark.connection()))));
            }
        }
        open.values().forEach(starts -> starts.forEach(mark -> unmatched.add(mark.message())));
        if (!unmatched.isEmpty()) {
            journal.warn(db.sql().path() + ": marks without a partner: " + String.join(", ", unmatched));
        }
        return found;
    }

    private static @Nullable Long between(@Nullable Span first, @Nullable Span last) {
        return first == null || last == null ? null : (Long) (last.start() - first.start());
    }

    private static List<MarkedStretch> ranges(
            List<ProfilerDb.Step> steps, List<ProfilerDb.Mark> marks, Map<Long, ProfilerDb.Task> tasks) {
        List<MarkedStretch> found = new ArrayList<>();
        List<ProfilerDb.Mark> open = new ArrayList<>();
        marks.stream()
                .filter(mark -> mark.isRange() && mark.connection() != ProfilerDb.NONE)
                .sorted(Span.OUTER_FIRST)
                .forEachOrdered(range -> {
                    open.removeIf(outer -> outer.end() < range.start());
                    open.add(range);
                    ProfilerDb.Task task = tasks.get(range.connection());
                    found.add(new MarkedStretch(
                            open.stream()
                                    .filter(outer -> outer.contains(range))
                                    .map(ProfilerDb.Mark::message)
                                    .collect(joining("::")),
                            step(steps, range),
                            range.start(),
                            0,
                            range.duration(),
                            task == null ? null : (Long) task.duration()));
                });
        return found;
    }
}
