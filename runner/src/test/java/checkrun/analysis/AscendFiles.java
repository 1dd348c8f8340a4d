package checkrun.analysis;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import checkrun.profiling.ascend.Names;
import checkrun.profiling.file.Database;
import checkrun.profiling.file.JsonFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** One rank of a {@link SyntheticJob} in the Ascend profiler's layout. The form is db, level0 or text. */
final class AscendFiles {
    private static final String PROFILER = """
            STRING_IDS (id INTEGER PRIMARY KEY, value TEXT)
            HOST_INFO (hostUid TEXT, hostName TEXT)
            RANK_DEVICE_MAP (rankId INTEGER, deviceId INTEGER)
            STEP_TIME (id INTEGER, startNs INTEGER, endNs INTEGER)
            AICORE_FREQ (deviceId INTEGER, timestampNs NUMERIC, freq INTEGER)
            ENUM_API_TYPE (id INTEGER, name TEXT)
            ENUM_HCCL_DATA_TYPE (id INTEGER, name TEXT)
            TASK (startNs INTEGER, endNs INTEGER, deviceId INTEGER, connectionId INTEGER, globalTaskId INTEGER, taskType INTEGER, contextId INTEGER, streamId INTEGER, taskId INTEGER, modelId INTEGER)
            COMPUTE_TASK_INFO (name INTEGER, globalTaskId INTEGER PRIMARY KEY, blockDim INTEGER, mixBlockDim INTEGER, taskType INTEGER, opType INTEGER, inputShapes INTEGER, inputFormats INTEGER, inputDataTypes INTEGER, outputFormats INTEGER, outputDataTypes INTEGER, outputShapes INTEGER)
            COMMUNICATION_OP (opName INTEGER, startNs INTEGER, endNs INTEGER, connectionId INTEGER, groupName INTEGER, opId INTEGER PRIMARY KEY, dataType INTEGER, count NUMERIC, opType INTEGER)
            COMMUNICATION_TASK_INFO (name INTEGER, globalTaskId INTEGER, taskType INTEGER, groupName INTEGER, srcRank INTEGER, dstRank INTEGER, opId INTEGER)
            CANN_API (startNs INTEGER, endNs INTEGER, type INTEGER, connectionId INTEGER PRIMARY KEY, name INTEGER)
            PYTORCH_API (startNs TEXT, endNs TEXT, connectionId INTEGER, name INTEGER)
            CONNECTION_IDS (id INTEGER, connectionId INTEGER)
            MSTX_EVENTS (startNs INTEGER, endNs INTEGER, eventType INTEGER, message INTEGER, globalTid INTEGER, domainId INTEGER, connectionId INTEGER)""";
    private static final String ANALYSIS = """
            StepTraceTime (step TEXT, computing NUMERIC, communication_not_overlapped NUMERIC, overlapped NUMERIC, communication NUMERIC, free NUMERIC, stage NUMERIC, bubble NUMERIC, communication_not_overlapped_and_exclude_receive NUMERIC, preparing NUMERIC)
            CommAnalyzerTime (hccl_op_name TEXT, group_name TEXT, start_timestamp NUMERIC, elapse_time NUMERIC, transit_time NUMERIC, wait_time NUMERIC, synchronization_time NUMERIC, idle_time NUMERIC, step TEXT, type TEXT)
            CommAnalyzerBandwidth (hccl_op_name TEXT, group_name TEXT, transport_type TEXT, transit_size NUMERIC, transit_time NUMERIC, bandwidth NUMERIC, large_packet_ratio NUMERIC, package_size NUMERIC, count NUMERIC, total_duration NUMERIC, step TEXT, type TEXT)
            CommAnalyzerMatrix (hccl_op_name TEXT, group_name TEXT, src_rank TEXT, dst_rank TEXT, transport_type TEXT, transit_size NUMERIC, transit_time NUMERIC, bandwidth NUMERIC, step TEXT, type TEXT, op_name TEXT)""";

    private final SyntheticJob job;
    private final SyntheticJob.Rank rank;
    private final Path home;
    private final long epoch;
    private final Map<String, Integer> strings = new LinkedHashMap<>();
    private final Map<String, List<List<Object>>> tables = new HashMap<>();

    AscendFiles(SyntheticJob job, SyntheticJob.Rank rank, Path folder) {
        this.job = job;
        this.rank = rank;
        home = folder.resolve(
                job.host(rank).replace('/', '_') + "_" + (100 + rank.id) + "_20251009120000000_ascend_pt");
        epoch = job.epoch(rank);
    }

    void write(String form) throws IOException, SQLException {
        Path out = Files.createDirectories(home.resolve("ASCEND_PROFILER_OUTPUT"));
        Files.writeString(home.resolve("profiler_info_" + rank.id + ".json"), "{}");
        if (job.withMetadata) {
            Files.writeString(
                    home.resolve("profiler_metadata.json"),
                    JsonFile.text(Map.of(
                            "distributed_args",
                                    JsonFile.object(
                                            "tensor_model_parallel_size",
                                            job.tp,
                                            "pipeline_model_parallel_size",
                                            job.pp,
                                            "data_parallel_size",
                                            job.dp,
                                            "rank",
                                            rank.id,
                                            "world_size",
                                            job.ranks.size()),
                            "parallel_group_info",
                                    rank.groups.stream()
                                            .collect(toMap(
                                                    SyntheticJob.Group::id,
                                                    group -> Map.of(
                                                            "group_name",
                                                            group.role(),
                                                            "global_ranks",
                                                            group.ranks()))))));
        }
        analysis();
        if (form.equals("text")) {
            new AscendText(job, rank, tables).write(out);
            return;
        }
        events();
        save(out.resolve("ascend_pytorch_profiler_" + rank.id + ".db"), PROFILER);
        save(
                out.resolve("analysis.db"),
                form.equals("level0") ? ANALYSIS.lines().findFirst().orElseThrow() : ANALYSIS);
    }

    private void add(String table, Object... cells) {
        tables.computeIfAbsent(table, key -> new ArrayList<>()).add(Arrays.asList(cells));
    }

    private int id(String text) {
        return strings.computeIfAbsent(text, key -> strings.size());
    }

    static String shapes(SyntheticJob.Work kernel) {
        return "\"" + kernel.size() + ",1024;8,1024,2048;;;8\"";
    }

    private static boolean isPair(SyntheticJob.Work work) {
        return work.group().role().equals("pp");
    }

    private void events() {
        add("HOST_INFO", "7" + rank.id / 4, job.host(rank));
        add("RANK_DEVICE_MAP", rank.id, rank.id % 4);
        add("AICORE_FREQ", 0, epoch, job.megahertz(rank));
        add("ENUM_API_TYPE", 10000, "node");
        add("ENUM_HCCL_DATA_TYPE", 11, "BFP16");
        IntStream.range(0, job.steps)
                .forEach(i -> add(
                        "STEP_TIME",
                        SyntheticJob.FIRST_STEP + i,
                        epoch + rank.steps.get(i)[0],
                        epoch + rank.steps.get(i)[1]));
        int serial = 0;
        for (SyntheticJob.Work work : rank.work) {
            long launch = epoch + work.launch();
            add("CANN_API", launch, launch + 8000, 10000, ++serial, id("launch"));
            add(
                    "PYTORCH_API",
                    String.valueOf(launch - 25_000),
                    String.valueOf(launch - 5000),
                    serial,
                    id("aten::" + work.type()));
            add("CONNECTION_IDS", serial, serial);
            add(
                    "TASK",
                    epoch + work.start(),
                    epoch + work.end(),
                    rank.id % 4,
                    serial,
                    serial,
                    id("KERNEL"),
                    0,
                    2,
                    serial,
                    0);
            if (work.group() == null) {
                add(
                        "COMPUTE_TASK_INFO",
                        id(work.name()),
                        serial,
                        24,
                        0,
                        id("AI_CORE"),
                        id(work.type()),
                        id(shapes(work)),
                        null,
                        null,
                        null,
                        null,
                        null);
                continue;
            }
            add(
                    "COMMUNICATION_OP",
                    id(work.name()),
                    epoch + work.start(),
                    epoch + work.end(),
                    serial,
                    id(work.group().id()),
                    serial,
                    11,
                    work.size() / 2,
                    id("hcom_" + work.type() + "_"));
            if (isPair(work)) {
                add(
                        "COMMUNICATION_TASK_INFO",
                        id(work.name()),
                        serial,
                        id("Notify_Wait"),
                        id(work.group().id()),
                        work.group().ranks().indexOf(rank.id),
                        work.group().ranks().indexOf((int) work.transfer()),
                        serial);
            }
        }
        marks();
        strings.forEach((text, id) -> add("STRING_IDS", id, text));
    }

    private void marks() {
        int serial = rank.work.size();
        for (SyntheticJob.Mark mark : rank.marks) {
            int margin = mark.domain().equals("Module") ? 0 : 1000;
            add(
                    "MSTX_EVENTS",
                    epoch + rank.work.get(mark.first()).launch() - 26_000 - margin,
                    epoch + rank.work.get(mark.last()).launch() + 9000 + margin,
                    2,
                    id(mark.message()),
                    1,
                    id(mark.domain()),
                    ++serial);
            if (margin > 0) {
                add(
                        "TASK",
                        epoch + rank.work.get(mark.first()).start(),
                        epoch + rank.work.get(mark.last()).end(),
                        rank.id % 4,
                        serial,
                        serial,
                        id("MSTX"),
                        0,
                        2,
                        serial,
                        0);
            }
        }
    }

    private void analysis() {
        rank.work.stream()
                .collect(groupingBy(SyntheticJob.Work::step, TreeMap::new, toList()))
                .forEach((step, all) -> {
                    ToDoubleFunction<Predicate<SyntheticJob.Work>> micros = test -> all.stream()
                                    .filter(test)
                                    .mapToLong(work -> work.end() - work.start())
                                    .sum()
                            / 1e3;
                    double compute = micros.applyAsDouble(work -> work.group() == null);
                    double talk = micros.applyAsDouble(work -> work.group() != null);
                    double bubble = micros.applyAsDouble(work -> work.type().equals("receive"));
                    double span = (all.get(all.size() - 1).end() - all.get(0).start()) / 1e3;
                    add(
                            "StepTraceTime",
                            step.toString(),
                            compute,
                            talk,
                            0,
                            talk,
                            span - compute - talk,
                            span - bubble,
                            bubble,
                            talk - bubble,
                            (all.get(0).start() - rank.steps.get(step - SyntheticJob.FIRST_STEP)[0]) / 1e3);
                    all.stream()
                            .filter(work -> work.group() != null)
                            .collect(groupingBy(work -> work.group().id(), LinkedHashMap::new, toList()))
                            .forEach((group, operators) -> communication("step" + step, Names.hash(group), operators));
                });
    }

    private void communication(String step, String hash, List<SyntheticJob.Work> operators) {
        String type = isPair(operators.get(0)) ? "p2p" : "collective";
        for (SyntheticJob.Work work : operators) {
            double elapsed = (work.end() - work.start()) / 1e6;
            double transit = isPair(work) ? 0.2 : work.transfer() / 1e6;
            double size = work.size() / 1e6;
            add(
                    "CommAnalyzerTime",
                    work.name(),
                    hash,
                    (epoch + work.start()) / 1e3,
                    elapsed,
                    transit,
                    elapsed - transit,
                    elapsed - transit,
                    0,
                    step,
                    type);
            add(
                    "CommAnalyzerBandwidth",
                    work.name(),
                    hash,
                    "HCCS",
                    size,
                    transit,
                    size / transit,
                    0,
                    size,
                    1,
                    transit,
                    step,
                    type);
            add(
                    "CommAnalyzerBandwidth",
                    work.name(),
                    hash,
                    "SDMA",
                    size,
                    transit,
                    size / transit,
                    0,
                    0,
                    0,
                    0,
                    step,
                    type);
        }
        if (type.equals("p2p")) {
            return;
        }
        List<Integer> members = operators.get(0).group().ranks();
        int own = members.indexOf(rank.id);
        SyntheticJob.Work slowest = Collections.max(operators, comparingLong(SyntheticJob.Work::transfer));
        for (String statistic : List.of("top1", "middle", "bottom1", "total")) {
            List<SyntheticJob.Work> counted = statistic.equals("total")
                    ? operators
                    : List.of(statistic.equals("bottom1") ? slowest : operators.get(0));
            double size = counted.stream().mapToLong(SyntheticJob.Work::size).sum() / 1e6;
            double time =
                    counted.stream().mapToLong(SyntheticJob.Work::transfer).sum() / 1e6;
            String entry = slowest.type().toLowerCase(Locale.ROOT) + "-" + statistic;
            String name = statistic.equals("total") ? "" : counted.get(0).name();
            add("CommAnalyzerMatrix", entry, hash, own, own, "LOCAL", size, size / 300, 300, step, type, name);
            add(
                    "CommAnalyzerMatrix",
                    entry,
                    hash,
                    own,
                    (own + 1) % members.size(),
                    "HCCS",
                    size,
                    time,
                    size / time,
                    step,
                    type,
                    name);
        }
    }

    private void save(Path file, String schema) {
        try (Database db = Database.draft(file, file)) {
            schema.lines().forEach(table -> {
                String name = table.substring(0, table.indexOf(' '));
                db.execute("CREATE TABLE " + table);
                db.executeForEach(
                        "INSERT INTO " + name + " VALUES (?" + ", ?".repeat(table.split(",").length - 1) + ")",
                        tables.getOrDefault(name, List.of()));
            });
        }
    }
}
