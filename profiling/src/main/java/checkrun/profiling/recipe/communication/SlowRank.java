package checkrun.profiling.recipe.communication;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.joining;

import checkrun.profiling.ascend.Names;
import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.measure.Sample;
import checkrun.profiling.measure.Span;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Gives a vote, at each collective, to the rank whose time in it is a low outlier: the others waited for it. */
public final class SlowRank implements Recipe {
    /** Dixon's critical values at 99.5%, in thousandths, for 3 to 100 values. */
    private static final int[] CRITICAL =
            Arrays.stream("""
            994 920 823 744 680 723 676 638 707 675 649 672 649 629 611 595 580 568 556 545 536 526 519 510 503 496 489 484
            478 473 468 463 458 454 450 446 442 439 435 432 429 425 423 420 417 414 412 409 407 405 402 400 398 396 394 392
            391 388 387 385 383 382 380 379 377 376 374 372 371 370 368 368 366 365 364 363 361 360 359 358 356 356 355 353
            352 352 351 350 349 348 347 346 345 344 344 343 341 341""".split("\\s+")).mapToInt(Integer::parseInt).toArray();

    private record Meeting(Sample durations, Sample starts) {}

    @Override
    public void run(Job job) {
        Map<String, Map<String, Meeting>> groups = new LinkedHashMap<>();
        job.eachProfile(
                db -> read(job, db),
                (rank, operators) -> operators.forEach(op -> {
                    Meeting meeting = groups.computeIfAbsent(op.group(), key -> new LinkedHashMap<>())
                            .computeIfAbsent(op.name(), key -> new Meeting(new Sample(), new Sample()));
                    meeting.durations().add(rank.id(), op.duration());
                    meeting.starts().add(rank.id(), op.start());
                }));
        Map<Integer, Integer> votes = new TreeMap<>();
        Table operators = new Table(
                "SlowOpStats", "slow_op_stats.csv", "SlowRank", "OpName", "GroupName", "Timestamp", Sample.COLUMNS);
        groups.forEach((group, meetings) -> {
            if (meetings.values().stream()
                            .map(each -> each.durations().count())
                            .distinct()
                            .count()
                    > 1) {
                job.journal()
                        .warn("group " + group
                                + " is left out: some of its operators are missing on some of its ranks");
                return;
            }
            meetings.forEach((name, meeting) -> {
                List<Integer> late = outliers(meeting.durations());
                List<Integer> ranks =
                        late.stream().map(meeting.durations()::rank).toList();
                ranks.forEach(rank -> votes.merge(rank, 1, Integer::sum));
                late.stream()
                        .mapToLong(meeting.starts()::value)
                        .min()
                        .ifPresent(start -> operators.add(
                                ranks.stream().map(String::valueOf).collect(joining(",")),
                                name,
                                group,
                                start,
                                meeting.durations().statistics()));
            });
        });
        if (groups.values().stream()
                .flatMap(each -> each.values().stream())
                .allMatch(each -> each.durations().count() < 4)) {
            job.journal().warn("slow_rank needs groups of four ranks; without -m, checkrun analyze works from two");
        }
        operators.rows().sort(comparingLong(row -> row.get(3) instanceof Long start ? start : 0));
        Table ranks = new Table("SlowRank", "rank_stats.csv", "rankId", "slowAffectCount");
        votes.forEach(ranks::add);
        job.add(ranks.falling("slowAffectCount"), operators.inMicroseconds());
    }

    private static List<ProfilerDb.Operator> read(Job job, ProfilerDb db) {
        Span window = job.window(db);
        db.withOperators().sql().require("profile the CPU's activity too", "CANN_API");
        Map<Long, Long> launches = db.operatorLaunches();
        return db.operators().stream()
                .filter(op -> !Names.isOneSided(op.name())
                        && launches.containsKey(op.connection())
                        && window.contains(launches.get(op.connection())))
                .toList();
    }

    /** Places in the sample. */
    static List<Integer> outliers(Sample times) {
        int n = times.count();
        if (n > 100) {
            double mean = times.mean();
            double reach = 3 * times.populationDeviation();
            boolean anyHigh = (double) times.ordered(n - 1) > mean + reach;
            int lowest = times.lowest();
            return IntStream.range(0, n)
                    .filter(i -> (double) times.value(i) < mean - reach || (anyHigh && i == lowest))
                    .boxed()
                    .toList();
        }
        if (IntStream.range(0, n).mapToLong(times::value).distinct().count() < 4) {
            return List.of();
        }
        long gap = times.ordered(n <= 10 ? 1 : 2) - times.ordered(0);
        long range = times.ordered(n - (n <= 7 ? 1 : n <= 13 ? 2 : 3)) - times.ordered(0);
        return gap * 1000 > CRITICAL[n - 3] * range && range > 0 ? List.of(times.lowest()) : List.of();
    }
}
