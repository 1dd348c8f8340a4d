package checkrun.profiling.activity;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import checkrun.profiling.ascend.AnalysisDb;
import checkrun.profiling.ascend.CommunicationJson;
import checkrun.profiling.ascend.Names;
import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.ascend.StepTrace;
import checkrun.profiling.ascend.Timing;
import checkrun.profiling.capture.Description;
import checkrun.profiling.capture.Rank;
import checkrun.profiling.file.ChromeTrace;
import checkrun.profiling.file.CsvFile;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.measure.Coverage;
import checkrun.profiling.measure.Numbers;
import checkrun.profiling.measure.Span;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import org.apache.commons.csv.CSVRecord;

/** Reads a rank from whichever of the Ascend profiler's files it has. */
public record AscendSource(Map<Integer, Description> descriptions) implements Source {
    private static final String KERNELS = "kernel_details.csv";
    private static final String EXPERT = "GroupedMatmul";

    @Override
    public Activity read(Rank rank) {
        Description description = requireNonNull(descriptions.get(rank.id()));
        if (rank.profilerDb() == null && rank.analysisDb() == null) {
            boolean analysed = Files.exists(rank.text(CommunicationJson.TIMES));
            return new Activity(
                    description,
                    Vendor.ASCEND,
                    true,
                    times(rank.text(StepTrace.FILE), StepTrace.inText(rank)),
                    analysed ? operations(CommunicationJson.timings(rank)) : operationsAmongKernels(rank),
                    Files.exists(rank.text(CommunicationJson.MATRIX)) ? CommunicationJson.links(rank) : List.of());
        }
        try (AnalysisDb analysis = rank.analysisDb() == null ? null : AnalysisDb.of(rank);
                ProfilerDb db = rank.profilerDb() == null ? null : ProfilerDb.of(rank)) {
            boolean timed = analysis != null && analysis.sql().has(AnalysisDb.TIMES);
            List<Operation> operations = db != null
                            && db.sql().has("COMMUNICATION_OP")
                            && !(timed && db.steps().isEmpty())
                    ? operations(db)
                    : analysis != null && timed ? operations(analysis.timings()) : operationsAmongKernels(rank);
            if (analysis == null) {
                return new Activity(
                        description,
                        Vendor.ASCEND,
                        requireNonNull(db).sql().has("COMPUTE_TASK_INFO"),
                        times(db),
                        operations,
                        List.of());
            }
            return new Activity(
                    description,
                    Vendor.ASCEND,
                    true,
                    times(analysis.sql().path(), analysis.steps()),
                    operations,
                    analysis.sql().has(AnalysisDb.MATRIX) ? analysis.links() : List.of());
        }
    }

    private static List<StepTimes> times(Path file, List<StepTrace> traces) {
        if (traces.isEmpty()) {
            throw ProfileException.unusable(file, "it has no steps");
        }
        return traces.stream()
                .map(trace -> {
                    if (Double.isNaN(trace.get(StepTrace.COMPUTING)
                            + trace.get(StepTrace.EXPOSED)
                            + trace.get(StepTrace.FREE))) {
                        throw ProfileException.unusable(
                                file, "step " + trace.step() + " lacks its compute, communication or free time");
                    }
                    ToLongFunction<String> nanos = header -> Math.round(trace.orZero(header) * 1000);
                    return new StepTimes(
                            trace.step(),
                            nanos.applyAsLong(StepTrace.COMPUTING),
                            nanos.applyAsLong(StepTrace.OVERLAPPED),
                            nanos.applyAsLong(StepTrace.EXPOSED),
                            nanos.applyAsLong(StepTrace.FREE),
                            Math.max(0, nanos.applyAsLong(StepTrace.PREPARING)));
                })
                .toList();
    }

    /** Where the vendor's own analysis is missing, as in msMonitor's files. */
    private static List<StepTimes> times(ProfilerDb db) {
        List<ProfilerDb.Kernel> kernels = db.kernels();
        List<ProfilerDb.Operator> operators = db.operators();
        Coverage all = Coverage.of(kernels).addAll(operators);
        if (all.isEmpty()) {
            throw ProfileException.unusable(
                    db.sql().path(), "it has no kernels and no communication; profile the NPU's activity");
        }
        DeviceSteps steps = new DeviceSteps(hostSteps(db), all.extent());
        Map<Long, ProfilerDb.Call> launches = db.steps().isEmpty() ? Map.of() : db.callsByConnection();
        BiConsumer<Long, Span> reach = (connection, work) -> steps.reach(
                steps.at(
                        launches.containsKey(connection)
                                ? launches.get(connection).start()
                                : work.start()),
                work.end());
        kernels.forEach(kernel -> reach.accept(kernel.connection(), kernel));
        operators.forEach(op -> reach.accept(op.connection(), op));
        return steps.times(Coverage.of(kernels), Coverage.of(operators));
    }

    private static Map<String, Span> hostSteps(ProfilerDb db) {
        return db.steps().stream()
                .collect(toMap(step -> String.valueOf(step.id()), step -> step, (first, later) -> first));
    }

    private static List<Operation> operations(ProfilerDb db) {
        DeviceSteps steps = new DeviceSteps(hostSteps(db), Span.ALWAYS);
        Map<Long, Long> launches = db.operatorLaunches();
        Map<String, String> hashes = new HashMap<>();
        return db.operators().stream()
                .flatMap(op -> steps.label(steps.at(launches.getOrDefault(op.connection(), op.start()))).stream()
                        .map(step -> new Operation(
                                step,
                                hashes.computeIfAbsent(op.group(), Names::hash),
                                op.name(),
                                0,
                                op.bytes(),
                                op.start(),
                                op.end())))
                .toList();
    }

    private static List<Operation> operations(List<Timing> timings) {
        return timings.stream()
                .map(each -> new Operation(
                        Names.step(each.step()).intern(),
                        each.group().intern(),
                        each.name(),
                        0,
                        0,
                        each.start(),
                        each.end()))
                .toList();
    }

    /** At Level0 only the names tell the groups apart. */
    private static List<Operation> operationsAmongKernels(Rank rank) {
        List<Operation> operations = new ArrayList<>();
        kernelRows(rank, (row, span) -> {
            if (row.get("Name").startsWith("hcom_")) {
                operations.add(new Operation(
                        row.isMapped("Step Id") ? row.get("Step Id").replace("N/A", "") : "",
                        row.get("Name").replaceFirst(".*__(\\d+)_.*", "$1"),
                        row.get("Name"),
                        0,
                        0,
                        span.start(),
                        span.end()));
            }
        });
        return operations;
    }

    private static void kernelRows(Rank rank, BiConsumer<CSVRecord, Span> reader) {
        if (Files.exists(rank.text(KERNELS))) {
            CsvFile.read(rank.text(KERNELS), List.of("Name", "Start Time(us)", "Duration(us)"), row -> {
                long start = Numbers.nanosOfMicros(row.get("Start Time(us)"));
                reader.accept(row, Span.of(start, start + Numbers.nanosOfMicros(row.get("Duration(us)"))));
            });
        }
    }

    @Override
    public void walk(Rank rank, Events events) {
        if (rank.profilerDb() == null) {
            walkText(rank, events);
            return;
        }
        try (ProfilerDb db = ProfilerDb.of(rank)) {
            for (ProfilerDb.Kernel kernel : db.kernels()) {
                events.event(Events.Lane.COMPUTE, kernel.name(), kernel.start(), kernel.end());
                if (kernel.opType().equals(EXPERT)) {
                    events.tokens(kernel.start(), Names.tokens(kernel.inputShapes()));
                }
            }
            List<ProfilerDb.Task> tasks = db.tasks();
            tasks.stream()
                    .filter(task -> task.type().startsWith("MEMCPY"))
                    .forEach(task -> events.event(Events.Lane.COPY, task.type(), task.start(), task.end()));
            Map<Long, String> passes = new HashMap<>();
            db.marks().stream()
                    .filter(mark ->
                            mark.isRange() && mark.connection() != ProfilerDb.NONE && Names.isPass(mark.message()))
                    .forEach(mark -> passes.put(mark.connection(), mark.message()));
            tasks.stream()
                    .filter(task -> passes.containsKey(task.connection()))
                    .forEach(task -> events.event(
                            Events.Lane.PASS, requireNonNull(passes.get(task.connection())), task.start(), task.end()));
            db.frameworkOps().forEach(op -> framework(events, op.name(), op.start(), op.end()));
            db.calls().forEach(call -> events.event(Events.Lane.RUNTIME, call.name(), call.start(), call.end()));
            db.clocks().forEach(clock -> events.clock(clock.time(), clock.megahertz()));
        }
    }

    private static void framework(Events events, String name, long start, long end) {
        if (!name.startsWith("ProfilerStep#") && !name.startsWith("Enqueue") && !name.startsWith("Dequeue")) {
            events.event(Events.Lane.FRAMEWORK, name, start, end);
        }
    }

    private static void walkText(Rank rank, Events events) {
        kernelRows(rank, (row, span) -> {
            if (!row.get("Name").startsWith("hcom_")) {
                events.event(Events.Lane.COMPUTE, row.get("Name"), span.start(), span.end());
            }
            if (row.isMapped("Input Shapes")
                    && row.isMapped("Type")
                    && row.get("Type").equals(EXPERT)) {
                events.tokens(span.start(), Names.tokens(row.get("Input Shapes")));
            }
        });
        Path trace = rank.text("trace_view.json");
        boolean withKernels = !Files.exists(rank.text(KERNELS));
        if (Files.exists(trace)) {
            // The lanes' names may come after their events, so each event is known by what it carries.
            ChromeTrace.read(trace, Set.of("MHz", "level", "Task Type"), event -> {
                String task = event.argument("Task Type").text();
                if (event.argument("MHz").exists()) {
                    events.clock(event.start(), event.argument("MHz").whole(0));
                } else if (event.category().equals("cpu_op")) {
                    framework(events, event.name(), event.start(), event.end());
                } else if (event.argument("level").exists()) {
                    events.event(Events.Lane.RUNTIME, event.name(), event.start(), event.end());
                } else if (event.name().startsWith("MEMCPY")) {
                    events.event(Events.Lane.COPY, event.name(), event.start(), event.end());
                } else if (withKernels && (task.startsWith("AI_") || task.startsWith("MIX_"))) {
                    events.event(Events.Lane.COMPUTE, event.name(), event.start(), event.end());
                }
            });
        }
    }
}
