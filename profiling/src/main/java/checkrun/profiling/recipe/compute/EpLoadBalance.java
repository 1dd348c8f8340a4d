package checkrun.profiling.recipe.compute;

import static java.util.stream.Collectors.joining;

import checkrun.profiling.ascend.Names;
import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.capture.Group;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.measure.Span;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import checkrun.profiling.recipe.Samples;

/** The tokens that each rank's experts were given, and the spread within each expert group. */
public final class EpLoadBalance implements Recipe {
    private record Load(String group, long tokens) {}

    @Override
    public void run(Job job) {
        Table ranks = new Table("EPTokensSummary", "ep_tokens_summary.csv", "rank", "epRanks", "inputShapesSummary");
        Samples groups = new Samples();
        job.eachProfile(db -> read(job, db), (rank, load) -> {
            ranks.add(rank.id(), load.group(), load.tokens());
            groups.add(rank.id(), load.tokens(), load.group());
        });
        Table spreads = new Table("TopEPTokensInfo", "top_ep_tokens_info.csv", "epRanks", "tokensDiff");
        groups.forEach((group, loads) -> spreads.add(group, loads.ordered(loads.count() - 1) - loads.ordered(0)));
        job.add(ranks, spreads.falling("tokensDiff").first(20));
    }

    private static Load read(Job job, ProfilerDb db) {
        Group experts = job.described(db.rank()).groups().values().stream()
                .filter(group -> group.role().equals("exp"))
                .findFirst()
                .orElseThrow(() -> ProfileException.unusable(
                        db.sql().path(), "its parallel_group_info names no expert group, 'exp'"));
        Span window = job.window(db);
        long tokens = db.withKernels().kernels().stream()
                .filter(kernel -> kernel.opType().equals("GroupedMatmul") && window.contains(kernel))
                .mapToLong(kernel -> Names.tokens(kernel.inputShapes()))
                .sum();
        return new Load(experts.ranks().stream().sorted().map(String::valueOf).collect(joining(",")), tokens);
    }
}
