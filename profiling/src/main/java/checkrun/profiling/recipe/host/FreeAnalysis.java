package checkrun.profiling.recipe.host;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.joining;

import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.measure.Coverage;
import checkrun.profiling.measure.Numbers;
import checkrun.profiling.measure.Span;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** Each rank's longest idle gaps, and the layer that caused each. */
public final class FreeAnalysis implements Recipe {
    private static final long CANN_DELAY_NS = 50_000;

    /** A task with the host's calls that led to it. */
    private record Dispatch(Span launch, Span origin) {
        long delay() {
            return launch.start() - origin.end();
        }
    }

    private record Tasks(
            List<ProfilerDb.Task> all,
            Map<Long, ProfilerDb.Call> launches,
            Map<Long, List<ProfilerDb.FrameworkOp>> origins) {
        Optional<Dispatch> dispatch(ProfilerDb.Task task) {
            ProfilerDb.Call launch = launches.get(task.connection());
            List<ProfilerDb.FrameworkOp> ops = origins.getOrDefault(task.connection(), List.of());
            return launch == null || ops.isEmpty() ? Optional.empty() : Optional.of(new Dispatch(launch, ops.get(0)));
        }

        /** Of tasks that tie, such as a kernel and the mark around it, one that was dispatched. */
        Optional<Dispatch> nearest(ToLongFunction<ProfilerDb.Task> distance) {
            long least = all.stream()
                    .mapToLong(distance)
                    .filter(each -> each >= 0)
                    .min()
                    .orElse(-1);
            return all.stream()
                    .filter(task -> least >= 0 && distance.applyAsLong(task) == least)
                    .flatMap(task -> dispatch(task).stream())
                    .findFirst();
        }
    }

    @Override
    public void run(Job job) {
        Table table = new Table(
                        "FreeAnalysis",
                        "free_analysis.csv",
                        "rankId",
                        "startTime(us)",
                        "endTime(us)",
                        "duration(us)",
                        "pytorchIdleTime(us)",
                        "cannIdleTime(us)",
                        "reason")
                .headed(
                        "Rank ID",
                        "Start Time(us)",
                        "End Time(us)",
                        "Duration(us)",
                        "Pytorch Idle Time(us)",
                        "Cann Idle Time(us)",
                        "Reason");
        job.eachProfile(
                db -> read(db, job.options().topOr(10)),
                (rank, rows) -> rows.forEach(row -> table.add(rank.id(), row)));
        job.add(table);
    }

    private static List<List<Object>> read(ProfilerDb db, int count) {
        Coverage busy = Coverage.of(db.withKernels().kernels()).addAll(db.operators());
        if (busy.isEmpty()) {
            throw ProfileException.unusable(db.sql().path(), "it has no kernels");
        }
        Tasks tasks = new Tasks(db.tasks(), db.callsByConnection(), db.frameworkOpsByConnection());
        return busy.gaps(busy.extent()).stream()
                .sorted(comparingLong(gap -> -gap.duration()))
                .limit(count)
                .map(gap -> {
                    List<Object> row = new ArrayList<>(List.of(
                            Numbers.exactMicros(gap.start()),
                            Numbers.exactMicros(gap.end()),
                            Numbers.micros(gap.duration())));
                    row.addAll(explained(gap, tasks));
                    return row;
                })
                .toList();
    }

    private static List<Object> explained(Span gap, Tasks tasks) {
        List<ProfilerDb.Task> inside = tasks.all().stream()
                .filter(task -> task.start() > gap.start() && task.end() < gap.end())
                .toList();
        if (!inside.isEmpty()) {
            return List.of(Double.NaN, Double.NaN, running(gap, inside));
        }
        Dispatch before = tasks.nearest(task -> gap.start() - task.end()).orElse(null);
        Dispatch after = tasks.nearest(task -> task.start() - gap.end()).orElse(null);
        if (before == null || after == null) {
            return List.of(Double.NaN, Double.NaN, "Skip free analysis due to no pytorch dispatch time.");
        }
        long inFramework = after.origin().end() - before.origin().end();
        long between = after.launch().start() - before.launch().end();
        long longer = Math.max(before.launch().duration(), after.launch().duration());
        String reason;
        if (after.delay() - before.delay() < CANN_DELAY_NS) {
            reason = "Idle Pytorch layer: no task dispatched in " + Numbers.exactMicros(inFramework);
        } else if (between >= longer) {
            reason = "Abnormal CANN layer: long time between two node@launch " + Numbers.exactMicros(between);
        } else {
            reason = "Abnormal CANN layer: long node@launch " + Numbers.exactMicros(longer);
        }
        return List.of(
                Numbers.micros(inFramework),
                Numbers.micros(after.launch().end() - before.launch().end()),
                reason + " us");
    }

    private static String running(Span gap, List<ProfilerDb.Task> inside) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        long reached = gap.start();
        long longest = 0;
        for (ProfilerDb.Task task : inside) {
            counts.merge(task.type(), 1, Integer::sum);
            longest = Math.max(longest, task.start() - reached);
            reached = Math.max(reached, task.end());
        }
        return counts.entrySet().stream()
                .sorted(comparingInt(each -> -each.getValue()))
                .map(each -> each.getValue() + " " + each.getKey() + " tasks")
                .collect(joining(
                        ", ",
                        "Device task running: ",
                        ", max remaining free " + Numbers.exactMicros(Math.max(longest, gap.end() - reached)) + " us"));
    }
}
