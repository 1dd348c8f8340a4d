package checkrun.profiling.recipe.export;

import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.capture.Rank;
import checkrun.profiling.output.Sheets;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Copies;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import checkrun.profiling.recipe.Samples;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** Each rank's api_statistic.csv and kernel_details.csv. */
public final class ExportSummary implements Recipe {
    @Override
    public void run(Job job) {
        job.eachProfile(db -> List.of(calls(db), KernelDetails.of(db.withKernels())), (rank, tables) -> {
            // A single file has no folder of its own, and shares this one with the other ranks.
            Path folder = Files.isDirectory(rank.path())
                    ? rank.path().resolve(Rank.OUTPUT)
                    : rank.path().resolveSibling("rank_" + rank.id());
            for (Table table : tables) {
                Path target = Copies.target(job, folder.resolve(table.file()));
                if (job.options().inPlace() && Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
                    job.journal().warn(target + " is there already, and is kept");
                } else if (!table.rows().isEmpty()) {
                    job.results().drafts().append(target, out -> Sheets.csv(table, true, out));
                }
            }
        });
    }

    private static Table calls(ProfilerDb db) {
        Samples calls = new Samples();
        db.calls().forEach(call -> calls.add(db.rank().id(), call.duration(), call.name()));
        Table table = new Table(
                "",
                "api_statistic.csv",
                "API Name",
                "Total Time(ns)",
                "Count",
                "Avg Time(ns)",
                "Min Time(ns)",
                "Max Time(ns)");
        calls.forEach((name, times) -> table.add(
                name,
                (long) times.sum(),
                times.count(),
                times.mean(),
                times.ordered(0),
                times.ordered(times.count() - 1)));
        return table.falling("Total Time(ns)");
    }
}
