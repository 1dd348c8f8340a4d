package checkrun.profiling.recipe.breakdown;

import checkrun.profiling.output.Export;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import java.util.List;

/** Device time by the model's modules and their operators. */
public final class ModuleStatistic implements Recipe {
    @Override
    public void run(Job job) {
        boolean oneTable = job.results().export() == Export.DB;
        job.eachProfile(ModuleTree::of, (rank, rows) -> {
            Table table = new Table(
                            "ModuleStatistic",
                            "module_statistic_" + rank.id() + ".xlsx",
                            ModuleRow.COLUMNS,
                            oneTable ? List.of("rankID") : List.of())
                    .headed(
                            "Parent Module",
                            "Module",
                            "Op Name",
                            "Kernel List",
                            "Total Kernel Duration(ns)",
                            "Avg Kernel Duration(ns)",
                            "Op Count");
            rows.forEach(row -> table.add(row.cells(), oneTable ? List.of(rank.id()) : List.of()));
            job.add(table);
        });
    }
}
