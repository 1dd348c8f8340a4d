package checkrun.profiling.recipe.communication;

import checkrun.profiling.ascend.AnalysisDb;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import java.util.Map;

/** Which ranks make up each communication group, and its role. */
public final class CommunicationGroupMap implements Recipe {
    @Override
    public void run(Job job) {
        write(job);
    }

    public static GroupMap write(Job job) {
        GroupMap groups = new GroupMap();
        // The original takes roles from the profiler's database alone.
        job.eachAnalysis(
                AnalysisDb::uses,
                (rank, uses) -> groups.add(
                        rank.id(),
                        uses,
                        rank.profilerDb() == null
                                ? Map.of()
                                : job.described(rank).groups()));
        Table table =
                new Table("CommunicationGroupMapping", "", "type", "rank_set", "group_name", "group_id", "pg_name");
        groups.entries()
                .forEach(entry -> table.add(
                        entry.type(),
                        GroupMap.tuple(entry.ranks()),
                        entry.hash(),
                        entry.recorded().id(),
                        entry.recorded().role()));
        job.results().addToDatabase(table);
        return groups;
    }
}
