package checkrun.profiling.recipe.communication;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.capture.Rank;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.measure.Numbers;
import checkrun.profiling.measure.Span;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For one rank's longest operators: who came last, and where that rank fell behind the one that came first. */
public final class CommunicationBottleneck implements Recipe {
    private static final double NOTICEABLE = 0.05;

    private record Arrival(Rank rank, Span span) {}

    @Override
    public void run(Job job) {
        Rank target = job.capture().ranks().stream()
                .filter(rank -> rank.id() == job.options().rankId())
                .findFirst()
                .orElseThrow(() -> ProfileException.badInput("--rank_id: there is no rank "
                        + job.options().rankId() + " among "
                        + Rank.spelled(
                                job.capture().ranks().stream().map(Rank::id).toList())));
        List<ProfilerDb.Operator> longest;
        try (ProfilerDb db = ProfilerDb.of(target)) {
            Span window = job.window(db);
            longest = db.withOperators().operators().stream()
                    .filter(window::contains)
                    .sorted(comparingLong(op -> -op.duration()))
                    .limit(job.options().topOr(10))
                    .toList();
        }
        // Names hold only three digits of the group's hash, so among hundreds of groups they repeat.
        Map<List<String>, List<Arrival>> arrivals = new HashMap<>();
        longest.forEach(op -> arrivals.put(List.of(op.group(), op.name()), new ArrayList<>()));
        job.eachProfile(
                db -> db.withOperators().operators(),
                (rank, operators) ->
                        operators.forEach(op -> arrivals.getOrDefault(List.of(op.group(), op.name()), new ArrayList<>())
                                .add(new Arrival(rank, op))));
        Table table = new Table(
                        "CommunicationBottleneck",
                        "communication_bottleneck.csv",
                        "startTime(us)",
                        "endTime(us)",
                        "duration(us)",
                        "communicationOp",
                        "slowRankId",
                        "fastRankId",
                        "reason")
                .headed(
                        "Start Time(us)",
                        "End Time(us)",
                        "Duration(us)",
                        "Communication Op",
                        "Slow Rank ID",
                        "Fast Rank ID",
                        "Reason");
        job.workers()
                .each(
                        "comparing timelines",
                        longest,
                        op -> finding(requireNonNull(arrivals.get(List.of(op.group(), op.name())))),
                        (op, finding) -> table.add(
                                Numbers.exactMicros(op.start()),
                                Numbers.exactMicros(op.end()),
                                Numbers.micros(op.duration()),
                                op.name(),
                                finding));
        job.add(table);
    }

    private static List<@Nullable Object> finding(List<Arrival> arrivals) {
        Arrival slow =
                Collections.min(arrivals, comparingLong(each -> each.span().duration()));
        Arrival fast =
                Collections.max(arrivals, comparingLong(each -> each.span().duration()));
        if ((double) slow.span().duration()
                >= (1 - NOTICEABLE) * (double) fast.span().duration()) {
            return Arrays.<@Nullable Object>asList(
                    null, null, "[Completed] No slow NPU detected: execution time difference is less than 5%");
        }
        try (ProfilerDb slowDb = ProfilerDb.of(slow.rank());
                ProfilerDb fastDb = ProfilerDb.of(fast.rank())) {
            return Arrays.<@Nullable Object>asList(
                    slow.rank().id(), fast.rank().id(), new Lag(slowDb, slow.span(), fastDb, fast.span()).reason());
        }
    }
}
