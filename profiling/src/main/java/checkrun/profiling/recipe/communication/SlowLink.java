package checkrun.profiling.recipe.communication;

import checkrun.profiling.ascend.Names;
import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.measure.Sample;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Kinds and sizes of operator among which one transfer took unusually long or short. */
public final class SlowLink implements Recipe {
    /** One operator across its ranks. */
    private static final class Transfer {
        private final Sample durations = new Sample();
        private final List<Part> parts = new ArrayList<>();
    }

    /** One rank's part in it. */
    private record Part(int rank, long duration, String type, String dataType, long bytes) {}

    private record Bucket(String type, long bytes, int ranks) {}

    @Override
    public void run(Job job) {
        Map<List<String>, Transfer> transfers = new LinkedHashMap<>();
        job.eachProfile(db -> db.withOperators().operators(), (rank, operators) -> {
            for (ProfilerDb.Operator op : operators) {
                if (Names.elementBytes(op.dataType()) > 0 && !Names.isOneSided(op.name())) {
                    Transfer transfer =
                            transfers.computeIfAbsent(List.of(op.group(), op.name()), key -> new Transfer());
                    transfer.durations.add(rank.id(), op.duration());
                    transfer.parts.add(new Part(rank.id(), op.duration(), op.type(), op.dataType(), op.bytes()));
                }
            }
        });
        Map<Bucket, Sample> buckets = new LinkedHashMap<>();
        // The rank that spent least time in the operator is the one whose time counts as the transfer's.
        transfers.values().forEach(transfer -> {
            int shortest = transfer.durations.lowest();
            transfer.parts.forEach(part -> buckets.computeIfAbsent(bucket(transfer, part), key -> new Sample())
                    .add(transfer.durations.rank(shortest), transfer.durations.value(shortest)));
        });
        buckets.values().removeIf(times -> !(offset(times) > 3 * times.populationDeviation()));
        Table rows = new Table(
                "SlowLinkOps",
                "slow_link_ops.csv",
                "rankId",
                "groupName",
                "communicationTime",
                "opName",
                "opType",
                "dataType",
                "dataSize",
                "transmitTime",
                "relatedRanks");
        transfers.forEach((key, transfer) -> transfer.parts.stream()
                .filter(part -> buckets.containsKey(bucket(transfer, part)))
                .forEach(part -> rows.add(
                        part.rank(),
                        key.get(0),
                        part.duration(),
                        key.get(1),
                        part.type(),
                        part.dataType(),
                        part.bytes(),
                        transfer.durations.ordered(0),
                        transfer.parts.size())));
        Table sums = new Table(
                "SlowLinkSum",
                "slow_link_sum.csv",
                "opTypeRelatedRanksDataSize",
                Sample.COLUMNS,
                "offsetRatio",
                "maxRank",
                "minRank");
        buckets.forEach((bucket, times) -> sums.add(
                bucket.type() + bucket.ranks() + "_" + bucket.bytes(),
                times.statistics(),
                offset(times) / times.sampleDeviation(),
                times.rank(times.highest()),
                times.rank(times.lowest())));
        job.add(sums.falling("offsetRatio").first(job.options().topOr(15)).inMicroseconds(), rows);
    }

    private static Bucket bucket(Transfer transfer, Part part) {
        return new Bucket(part.type(), part.bytes(), transfer.parts.size());
    }

    private static double offset(Sample times) {
        return Math.max(times.quantile(1) - times.mean(), times.mean() - times.quantile(0));
    }
}
