package checkrun.profiling.recipe.communication;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import checkrun.profiling.ascend.Names;
import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.measure.Sample;
import checkrun.profiling.measure.Span;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import checkrun.profiling.recipe.Samples;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Statistics of communication operators by type and by name. */
public final class HcclSum implements Recipe {
    @Override
    public void run(Job job) {
        Samples all = new Samples();
        Samples byName = new Samples();
        Map<String, SortedSet<Integer>> groups =
                new TreeMap<>(comparing(Names::shortHash).thenComparing(id -> id));
        Table perRank = new Table("HcclPerRankStats", "rank_stats.csv", "OpType", Sample.COLUMNS, "Rank");
        job.eachProfile(db -> read(job, db), (rank, operators) -> {
            Samples byType = new Samples();
            for (ProfilerDb.Operator op : operators) {
                byType.add(rank.id(), op.duration(), op.type());
                byName.add(rank.id(), op.duration(), op.name());
            }
            operators.stream()
                    .map(ProfilerDb.Operator::group)
                    .distinct()
                    .forEach(group -> groups.computeIfAbsent(group, key -> new TreeSet<>())
                            .add(rank.id()));
            all.addAll(byType);
            byType.into(perRank, rank.id());
        });
        Table top = new Table("HcclTopOpStats", "top_op_stats.csv", "OpName", Sample.COLUMNS, "MinRank", "MaxRank");
        byName.forEach((name, times) ->
                top.add(name, times.statistics(), times.rank(times.lowest()), times.rank(times.highest())));
        Table map = new Table("HcclGroupNameMap", "group_name_map.csv", "GroupName", "GroupId", "Ranks");
        groups.forEach((id, ranks) -> map.add(
                id, Names.shortHash(id), ranks.stream().map(String::valueOf).collect(joining(";"))));
        job.add(
                all.into(new Table("HcclAllRankStats", "all_stats.csv", "OpType", Sample.COLUMNS))
                        .falling("SumNs")
                        .inMicroseconds(),
                perRank.falling("SumNs").inMicroseconds(),
                top.falling("MeanNs").first(job.options().topOr(15)).inMicroseconds(),
                map);
    }

    private static List<ProfilerDb.Operator> read(Job job, ProfilerDb db) {
        Span window = job.window(db);
        return db.withOperators().operators().stream()
                .filter(op -> window.contains(op.start()))
                .toList();
    }
}
