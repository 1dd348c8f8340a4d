package checkrun.profiling.recipe.communication;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import checkrun.profiling.ascend.Metadata;
import checkrun.profiling.ascend.Names;
import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.capture.Description;
import checkrun.profiling.file.Database;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.file.Tree;
import checkrun.profiling.measure.Span;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Copies;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import checkrun.profiling.recipe.export.Mstx2Commop;
import checkrun.profiling.recipe.export.P2pPairing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Labels the forward and backward passes on each device, for a pipeline chart. */
public final class PpChart implements Recipe {
    private record Pass(ProfilerDb.Mark mark, Span onDevice) {}

    @Override
    public void run(Job job) {
        Copies.edit(job, db -> {
            Table passes = table(job, db.withMarks());
            List<Consumer<Database>> before = Stream.of(Mstx2Commop.plan(job, db), P2pPairing.plan(job, db))
                    .flatMap(Optional::stream)
                    .toList();
            return Optional.of(copy -> {
                before.forEach(change -> change.accept(copy));
                passes.replaceIn(copy);
            });
        });
    }

    private static Table table(Job job, ProfilerDb db) {
        Span window = job.window(db);
        Map<Long, ProfilerDb.Task> tasks = db.tasksByConnection();
        List<Pass> passes = db.marks().stream()
                .filter(mark -> Names.isPass(mark.message())
                        && window.contains(mark.start())
                        && tasks.containsKey(mark.connection()))
                .map(mark -> new Pass(mark, requireNonNull(tasks.get(mark.connection()))))
                .sorted(comparingLong(pass -> pass.onDevice().start()))
                .toList();
        if (passes.isEmpty()) {
            throw ProfileException.unusable(
                    db.sql().path(), "it has no mstx range on the device whose message says forward or backward");
        }
        Table table = new Table("StepTaskInfo", "", "name", "startNs", "endNs", "type");
        Tree schedule = Metadata.ofFile(db.rank()).or(db.metadata()).get("pp_info");
        if (schedule.get("pp_type").text().equalsIgnoreCase("dualpipev")) {
            labelDualPipe(
                    job,
                    db,
                    passes,
                    labels(job.described(db.rank()), (int)
                            schedule.get("microbatch_num").whole(0)),
                    table);
            return table;
        }
        for (Pass pass : passes) {
            boolean forward = pass.mark().message().toLowerCase(Locale.ROOT).contains("forward");
            table.add(
                    forward ? "FP" : "BP",
                    pass.onDevice().start(),
                    pass.onDevice().end(),
                    forward ? 0 : 1);
        }
        return table;
    }

    private static List<DualPipeV.Label> labels(Description rank, int microBatches) {
        int stages = rank.argument("pipeline_model_parallel_size");
        int perStage = rank.argument("tensor_model_parallel_size")
                * rank.argument("data_parallel_size")
                * Math.max(1, rank.argument("context_parallel_size"));
        if (stages < 1
                || perStage < 1
                || microBatches < 2 * stages
                || microBatches > 100_000
                || rank.rank().id() / perStage >= stages) {
            throw ProfileException.unusable(
                    rank.rank().path(),
                    "dualpipev needs the parallel sizes in distributed_args, and a microbatch_num of at least twice the pipeline's size");
        }
        return DualPipeV.labels(stages, microBatches, rank.rank().id() / perStage);
    }

    private static void labelDualPipe(
            Job job, ProfilerDb db, List<Pass> passes, List<DualPipeV.Label> labels, Table table) {
        List<ProfilerDb.Step> steps = db.steps();
        Map<Long, List<Span>> byStep = new LinkedHashMap<>();
        long reached = Long.MIN_VALUE;
        for (Pass pass : passes) {
            if (pass.onDevice().start() >= reached) {
                reached = pass.onDevice().end();
                byStep.computeIfAbsent(
                                ProfilerDb.stepAt(steps, pass.mark().start())
                                        .map(ProfilerDb.Step::id)
                                        .orElse(-1L),
                                key -> new ArrayList<>())
                        .add(pass.onDevice());
            }
        }
        byStep.forEach((step, spans) -> {
            boolean fits = spans.size() == labels.size();
            if (!fits) {
                job.journal()
                        .warn(db.sql().path() + ": step " + step + " has " + spans.size()
                                + " ranges where dualpipev has " + labels.size() + ", so they stay unnamed");
            }
            for (int i = 0; i < spans.size(); i++) {
                table.add(
                        fits ? labels.get(i).name() : "",
                        spans.get(i).start(),
                        spans.get(i).end(),
                        fits ? labels.get(i).phase() : 0);
            }
        });
    }
}
