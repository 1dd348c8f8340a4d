package checkrun.profiling.recipe.export;

import static java.util.Comparator.comparingLong;

import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.file.Database;
import checkrun.profiling.measure.Numbers;
import checkrun.profiling.output.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** One row for each kernel, communication operator and schedule task of a rank, with the kernels' counters. */
final class KernelDetails {
    private static final String ABSENT = "N/A";
    private static final List<String> STRINGS = List.of(
            "op_type",
            "task_type",
            "input_formats",
            "input_shapes",
            "input_data_types",
            "output_shapes",
            "output_formats",
            "output_data_types");
    private static final List<String> IDS = List.of("device_id", "model_id", "stream_id", "context_id", "task_id");
    private static final String TASK = "startNs, endNs, deviceId, modelId, streamId, contextId, taskId";

    private record Entry(long start, long end, Map<String, Object> cells) {}

    private final ProfilerDb db;
    private final List<Entry> entries = new ArrayList<>();
    private final SortedSet<String> counters = new TreeSet<>();
    private final boolean newer;
    private final boolean withState;

    private KernelDetails(ProfilerDb db) {
        this.db = db;
        newer = db.sql().columns("COMPUTE_TASK_INFO").contains("blockNum");
        withState = db.sql().columns("COMPUTE_TASK_INFO").contains("opState");
    }

    static Table of(ProfilerDb db) {
        KernelDetails details = new KernelDetails(db);
        details.readKernels();
        details.readCommunication();
        return details.table();
    }

    private void readKernels() {
        Map<Long, Map<String, Double>> readings = new HashMap<>();
        if (db.sql().has("TASK_PMU_INFO")) {
            db.sql().each("SELECT globalTaskId, name, value FROM TASK_PMU_INFO", row -> {
                counters.add(db.string(row, 1));
                readings.computeIfAbsent(row.whole(0), key -> new HashMap<>()).put(db.string(row, 1), row.real(2));
            });
        }
        db.sql()
                .each(
                        "SELECT " + TASK
                                + ", name, opType, k.taskType, inputFormats, inputShapes, inputDataTypes, outputShapes, outputFormats, outputDataTypes, "
                                + (newer ? "blockNum, mixBlockNum, " : "blockDim, mixBlockDim, ")
                                + (withState ? "opState" : "NULL")
                                + ", globalTaskId FROM TASK JOIN COMPUTE_TASK_INFO k USING (globalTaskId)",
                        row -> {
                            Map<String, Object> cells = entry(row, IDS.size(), STRINGS.size());
                            cells.put("block_dim", row.whole(16));
                            cells.put("mix_block_dim", row.whole(17));
                            cells.put("op_state", db.string(row, 18));
                            Map<String, Double> own = readings.getOrDefault(row.whole(19), Map.of());
                            counters.forEach(name -> cells.put(
                                    header(name), own.getOrDefault(name, 0.0) / (name.contains("time") ? 1000 : 1)));
                        });
    }

    private void readCommunication() {
        if (db.sql().has("COMMUNICATION_OP") && db.sql().has("COMMUNICATION_TASK_INFO")) {
            db.sql().each("""
                    SELECT op.startNs, op.endNs, min(TASK.deviceId), min(modelId), NULL, NULL, NULL, opName, opType
                    FROM COMMUNICATION_OP op JOIN COMMUNICATION_TASK_INFO USING (opId) JOIN TASK USING (globalTaskId)
                    GROUP BY opId HAVING count(DISTINCT TASK.deviceId) = 1 AND count(DISTINCT modelId) = 1""", row -> entry(row, 2, 1).put("task_type", "COMMUNICATION"));
        }
        if (db.sql().has("COMMUNICATION_SCHEDULE_TASK_INFO")) {
            db.sql()
                    .each(
                            "SELECT " + TASK
                                    + ", name, opType, k.taskType FROM TASK JOIN COMMUNICATION_SCHEDULE_TASK_INFO k USING (globalTaskId)",
                            row -> entry(row, IDS.size(), 2));
        }
    }

    /** From a row that has the columns of TASK, the name, and the first few of STRINGS. */
    private Map<String, Object> entry(Database.Row row, int ids, int strings) {
        Map<String, Object> cells = new HashMap<>();
        IntStream.range(0, ids).forEach(i -> cells.put(IDS.get(i), row.whole(2 + i)));
        cells.put("op_name", db.string(row, 7));
        IntStream.range(0, strings).forEach(i -> cells.put(STRINGS.get(i), db.string(row, 8 + i)));
        entries.add(new Entry(row.whole(0), row.whole(1), cells));
        return cells;
    }

    private static String header(String counter) {
        return counter.replace("aic_total_time", "aicore_time").replace("aiv_total_time", "aiv_time");
    }

    private Table table() {
        Table table = new Table(
                "",
                "kernel_details.csv",
                "op_name",
                "block_dim",
                "mix_block_dim",
                STRINGS,
                withState ? List.of("op_state") : List.of(),
                "task_start_time",
                "task_duration",
                IDS,
                counters.stream().map(KernelDetails::header).toList(),
                "task_wait_time");
        entries.sort(comparingLong(Entry::start));
        long reached = entries.isEmpty() ? 0 : entries.get(0).start();
        for (Entry entry : entries) {
            entry.cells().put("task_start_time", Numbers.exactMicros(entry.start()));
            entry.cells().put("task_duration", Numbers.micros(entry.end() - entry.start()));
            entry.cells().put("task_wait_time", Numbers.micros(Math.max(0, entry.start() - reached)));
            entry.cells().values().removeIf(""::equals);
            table.add(table.columns().stream()
                    .map(column -> entry.cells().getOrDefault(column, ABSENT))
                    .toList());
            reached = Math.max(reached, entry.end());
        }
        return table;
    }
}
