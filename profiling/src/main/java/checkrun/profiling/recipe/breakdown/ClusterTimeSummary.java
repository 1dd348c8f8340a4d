package checkrun.profiling.recipe.breakdown;

import static java.util.stream.Collectors.toCollection;

import checkrun.profiling.ascend.AnalysisDb;
import checkrun.profiling.ascend.Names;
import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.ascend.StepTrace;
import checkrun.profiling.measure.Coverage;
import checkrun.profiling.measure.Numbers;
import checkrun.profiling.measure.Sample;
import checkrun.profiling.measure.Span;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;

/** Each rank's step as compute, communication, waiting, copies and free time. */
public final class ClusterTimeSummary implements Recipe {
    static final String TABLE = "ClusterTimeSummary";
    static final List<String> METRICS = List.of(
            "stepTime",
            "computation",
            "communicationNotOverlapComputation",
            "communicationOverlapComputation",
            "communication",
            "free",
            "communicationWaitStageTime",
            "communicationTransmitStageTime",
            "memory",
            "memoryNotOverlapComputationCommunication");

    private record Step(
            long id,
            double length,
            StepTrace trace,
            long copying,
            long copyingAlone,
            List<ProfilerDb.Operator> operators) {}

    /** One operator across its ranks. */
    private static final class Transfer {
        private long shortest = Long.MAX_VALUE;
        private int ranks;
        private final Set<Integer> members;
        private final boolean pointToPoint;

        Transfer(Set<Integer> members, boolean pointToPoint) {
            this.members = members;
            this.pointToPoint = pointToPoint;
        }

        /** Without every member, the shortest time may be a wait for the one that is missing. */
        boolean counts() {
            return pointToPoint || ranks >= members.size();
        }
    }

    private record Row(int rank, Step step, List<Transfer> transfers, Sample durations) {}

    @Override
    public void run(Job job) {
        job.add(table(job));
    }

    static Table table(Job job) {
        Map<String, Set<Integer>> members = new HashMap<>();
        Map<List<Object>, Transfer> transfers = new HashMap<>();
        List<Row> rows = new ArrayList<>();
        job.eachProfile(
                db -> read(job, db),
                (rank, steps) -> steps.forEach(step -> {
                    Sample durations = new Sample();
                    step.operators().forEach(op -> durations.add(rank.id(), op.duration()));
                    List<Transfer> own = step.operators().stream()
                            .map(op -> {
                                Set<Integer> group = members.computeIfAbsent(op.group(), key -> new HashSet<>());
                                group.add(rank.id());
                                Transfer transfer = transfers.computeIfAbsent(
                                        List.of(op.group(), op.name(), step.id()),
                                        key -> new Transfer(group, Names.isPointToPoint(op.name())));
                                transfer.shortest = Math.min(transfer.shortest, op.duration());
                                transfer.ranks++;
                                return transfer;
                            })
                            .toList();
                    rows.add(new Row(rank.id(), step, own, durations));
                    step.operators().clear();
                }));
        boolean shared =
                members.values().stream().flatMap(Set::stream).distinct().count() > 1;
        Table table = new Table(
                        TABLE,
                        "cluster_time_summary_"
                                + DateTimeFormatter.ofPattern("yyyyMMddHHmmss")
                                        .format(Instant.now().atZone(ZoneOffset.UTC))
                                + ".csv",
                        "rank",
                        "step",
                        METRICS)
                .headed(
                        "Rank",
                        "Step",
                        "Step Time(us)",
                        "Computation(us)",
                        "Communication Not Overlap Computation(us)",
                        "Communication Overlap Computation(us)",
                        "Communication(us)",
                        "Free(us)",
                        "Communication Wait Stage Time(us)",
                        "Communication Transmit Stage Time(us)",
                        "Memory(us)",
                        "Memory Not Overlap Computation Communication(us)");
        rows.forEach(row -> table.add(row.rank(), row.step().id(), metrics(row, shared)));
        return table;
    }

    private static List<Double> metrics(Row row, boolean shared) {
        long waiting = 0;
        long moving = 0;
        for (int i = 0; shared && i < row.transfers().size(); i++) {
            if (row.transfers().get(i).counts()) {
                moving += row.transfers().get(i).shortest;
                waiting += row.durations().value(i) - row.transfers().get(i).shortest;
            }
        }
        Step step = row.step();
        StepTrace trace = step.trace();
        return List.of(
                step.length(),
                trace.orZero(StepTrace.COMPUTING),
                trace.orZero(StepTrace.EXPOSED),
                trace.orZero(StepTrace.OVERLAPPED),
                trace.orZero(StepTrace.COMMUNICATION),
                trace.orZero(StepTrace.FREE) - Numbers.micros(step.copyingAlone()),
                Numbers.micros(waiting),
                Numbers.micros(moving),
                Numbers.micros(step.copying()),
                Numbers.micros(step.copyingAlone()));
    }

    private static List<Step> read(Job job, ProfilerDb db) {
        List<StepTrace> traces;
        try (AnalysisDb analysis = AnalysisDb.of(db.rank())) {
            analysis.require(AnalysisDb.TIMES);
            traces = analysis.steps();
        }
        Span window = job.window(db);
        List<ProfilerDb.Step> steps = db.steps().isEmpty()
                ? List.of(new ProfilerDb.Step(-1, Long.MIN_VALUE, Long.MAX_VALUE))
                : db.steps().stream().filter(window::contains).toList();
        Map<Long, ProfilerDb.Call> launches = db.callsByConnection();
        List<ProfilerDb.Kernel> kernels = db.withKernels().kernels();
        List<ProfilerDb.Operator> operators = db.withOperators().operators();
        List<ProfilerDb.Task> copies = db.tasks().stream()
                .filter(task -> task.type().equals("MEMCPY_ASYNC"))
                .toList();
        List<Step> found = new ArrayList<>();
        for (ProfilerDb.Step step : steps) {
            LongPredicate launchedNow = connection -> launches.containsKey(connection)
                    && step.contains(launches.get(connection).start());
            List<ProfilerDb.Operator> own = operators.stream()
                    .filter(op -> launchedNow.test(op.connection()))
                    .collect(toCollection(ArrayList::new));
            Coverage busy = Coverage.of(own)
                    .addAll(kernels.stream()
                            .filter(kernel -> launchedNow.test(kernel.connection()))
                            .toList());
            List<ProfilerDb.Task> copied =
                    copies.stream().filter(copy -> step.contains(copy.start())).toList();
            Coverage copying = Coverage.of(copied);
            StepTrace trace = traces.stream()
                    .filter(each -> step.id() < 0 || each.step().equals(String.valueOf(step.id())))
                    .findFirst()
                    .orElse(new StepTrace("", Map.of()));
            double length = step.id() < 0
                    ? trace.orZero(StepTrace.COMPUTING) + trace.orZero(StepTrace.EXPOSED) + trace.orZero(StepTrace.FREE)
                    : Numbers.micros(step.duration());
            found.add(new Step(
                    step.id(),
                    length,
                    trace,
                    copied.stream().mapToLong(Span::duration).sum(),
                    copying.length() - copying.shared(busy, Span.ALWAYS),
                    own));
        }
        return found;
    }
}
