package checkrun.profiling.recipe.compute;

import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.measure.Sample;
import checkrun.profiling.measure.Span;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import checkrun.profiling.recipe.Samples;
import java.util.stream.Stream;

/** Statistics of kernels by type and by name. */
public final class ComputeOpSum implements Recipe {
    private record Kernels(Samples byType, Samples byName) {}

    @Override
    public void run(Job job) {
        Samples all = new Samples();
        Table byType = new Table(
                "ComputeOpPerRankStatsByOpType",
                "rank_stats_by_optype.csv",
                "OpType",
                "TaskType",
                Sample.COLUMNS,
                "Rank");
        Table byName = new Table(
                "ComputeOpPerRankStatsByOpName",
                "rank_stats_by_opname.csv",
                "OpName",
                "OpType",
                "TaskType",
                "InputShapes",
                Sample.COLUMNS,
                "Rank");
        job.eachProfile(db -> read(job, db), (rank, kernels) -> {
            all.addAll(kernels.byType());
            kernels.byType().into(byType, rank.id());
            kernels.byName().into(byName, rank.id());
        });
        Table overall =
                all.into(new Table("ComputeOpAllRankStats", "all_stats.csv", "OpType", "TaskType", Sample.COLUMNS));
        Stream.of(overall, byType, byName)
                .forEach(table -> job.add(table.falling("SumNs").inMicroseconds()));
    }

    private static Kernels read(Job job, ProfilerDb db) {
        Span window = job.window(db);
        Kernels kernels = new Kernels(new Samples(), new Samples());
        for (ProfilerDb.Kernel kernel : db.withKernels().kernels()) {
            if (window.contains(kernel.start())) {
                kernels.byType().add(db.rank().id(), kernel.duration(), kernel.opType(), kernel.taskType());
                if (!job.options().withoutOpNames()) {
                    kernels.byName()
                            .add(
                                    db.rank().id(),
                                    kernel.duration(),
                                    kernel.name(),
                                    kernel.opType(),
                                    kernel.taskType(),
                                    kernel.inputShapes());
                }
            }
        }
        return kernels;
    }
}
