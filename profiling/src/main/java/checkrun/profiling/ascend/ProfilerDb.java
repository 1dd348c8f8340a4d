package checkrun.profiling.ascend;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import checkrun.profiling.capture.Rank;
import checkrun.profiling.file.Database;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.file.Tree;
import checkrun.profiling.measure.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One rank's ascend_pytorch_profiler_N.db, with its string ids resolved. An absent table reads as empty, and events without an end are left out. */
public final class ProfilerDb implements AutoCloseable {
    /** The profiler's "none" for a connection, a rank or a model. */
    public static final long NONE = 4294967295L;

    public record Step(long id, long start, long end) implements Span {}

    public record Host(String uid, String name) {}

    public record Task(long start, long end, long connection, long globalId, String type) implements Span {}

    public record Kernel(
            String name, String opType, String taskType, String inputShapes, long start, long end, long connection)
            implements Span {}

    public record Operator(
            long id,
            String name,
            String type,
            String group,
            long start,
            long end,
            long connection,
            String dataType,
            long count)
            implements Span {
        public long bytes() {
            return count * Names.elementBytes(dataType);
        }
    }

    /** A call into CANN. The one with a task's connection launched it. */
    public record Call(String name, String level, long start, long end, long connection) implements Span {}

    /** @param link its key in CONNECTION_IDS, or -1 */
    public record FrameworkOp(String name, long start, long end, long link) implements Span {}

    public record Mark(String message, String domain, long type, long thread, long start, long end, long connection)
            implements Span {
        public boolean isRange() {
            return type == 2;
        }

        public boolean isPoint() {
            return type == 3;
        }
    }

    public record Clock(long time, long megahertz) {}

    private final Rank rank;
    private final Database database;
    private @Nullable Map<Long, String> strings;

    public ProfilerDb(Rank rank, Database database) {
        this.rank = rank;
        this.database = database;
    }

    public static ProfilerDb of(Rank rank) {
        return new ProfilerDb(rank, Database.read(rank.requireProfilerDb()));
    }

    public Rank rank() {
        return rank;
    }

    public Database sql() {
        return database;
    }

    public ProfilerDb withKernels() {
        database.require("profile the NPU's activity", "COMPUTE_TASK_INFO", "TASK");
        return this;
    }

    public ProfilerDb withOperators() {
        database.require(
                "the rank did not communicate, or was profiled at level None: see mstx2commop", "COMMUNICATION_OP");
        return this;
    }

    public ProfilerDb withMarks() {
        database.require("profile with mstx=True, and mark the code", "MSTX_EVENTS");
        return this;
    }

    /** Empty for NULL. */
    public String string(Database.Row row, int column) {
        if (strings == null) {
            strings = names("SELECT id, value FROM STRING_IDS", "STRING_IDS");
        }
        long id = row.whole(column);
        return id == 0 && row.isNull(column) ? "" : strings.getOrDefault(id, "");
    }

    public Map<Long, String> enumeration(String table) {
        return names("SELECT id, name FROM " + table, table);
    }

    private Map<Long, String> names(String sql, String table) {
        Map<Long, String> names = new HashMap<>();
        if (database.has(table)) {
            database.each(sql, row -> names.put(row.whole(0), row.text(1)));
        }
        return names;
    }

    private <T> List<T> rows(String table, String sql, Function<Database.Row, T> reader) {
        return database.has(table) ? database.list(sql.formatted(table), reader) : List.of();
    }

    public Metadata metadata() {
        Map<String, Tree> values = new HashMap<>();
        rows("META_DATA", "SELECT name, value FROM %s", row -> Map.entry(row.text(0), Tree.parse(row.text(1))))
                .forEach(entry -> values.put(entry.getKey(), entry.getValue()));
        return new Metadata(values);
    }

    public Optional<Host> host() {
        return rows("HOST_INFO", "SELECT hostUid, hostName FROM %s", row -> new Host(row.text(0), row.text(1))).stream()
                .findFirst();
    }

    public Optional<Integer> device() {
        return rows("RANK_DEVICE_MAP", "SELECT deviceId FROM %s", row -> (int) row.whole(0)).stream()
                .findFirst();
    }

    /** One that was never closed ends with the last task. */
    public List<Step> steps() {
        String last = database.has("TASK") ? "(SELECT max(endNs) FROM TASK)" : "NULL";
        return rows(
                "STEP_TIME",
                "SELECT id, startNs, ifnull(endNs, " + last + ") AS end FROM %s WHERE end >= startNs ORDER BY startNs",
                row -> new Step(row.whole(0), row.whole(1), row.whole(2)));
    }

    public static Optional<Step> stepAt(List<Step> steps, long time) {
        return steps.stream().filter(step -> step.contains(time)).findFirst();
    }

    /** @param step null for the whole capture */
    public Span window(@Nullable Long step) {
        if (step == null) {
            return Span.ALWAYS;
        }
        List<Step> steps = steps();
        return steps.stream()
                .filter(each -> each.id() == step)
                .findFirst()
                .orElseThrow(() -> ProfileException.unusable(
                        database.path(),
                        "it has no step " + step + "; it has "
                                + (steps.isEmpty()
                                        ? "none"
                                        : Rank.spelled(steps.stream()
                                                .map(each -> (int) each.id())
                                                .toList()))));
    }

    public List<Task> tasks() {
        return rows(
                "TASK",
                "SELECT startNs, endNs, connectionId, globalTaskId, taskType FROM %s WHERE endNs >= startNs ORDER BY startNs",
                row -> new Task(row.whole(0), row.whole(1), row.whole(2), row.whole(3), string(row, 4)));
    }

    /** The first task of each connection. */
    public Map<Long, Task> tasksByConnection() {
        return tasks().stream().collect(toMap(Task::connection, task -> task, (first, later) -> first));
    }

    public List<Kernel> kernels() {
        return kernels("COMPUTE_TASK_INFO", "inputShapes");
    }

    /** Work that the AI CPU does to schedule communication. */
    public List<Kernel> scheduleTasks() {
        return kernels("COMMUNICATION_SCHEDULE_TASK_INFO", "NULL");
    }

    private List<Kernel> kernels(String table, String shapes) {
        return rows(
                table,
                "SELECT name, opType, k.taskType, " + shapes
                        + ", startNs, endNs, connectionId FROM TASK CROSS JOIN %s k USING (globalTaskId) WHERE endNs >= startNs ORDER BY startNs",
                row -> new Kernel(
                        string(row, 0),
                        string(row, 1),
                        string(row, 2),
                        string(row, 3),
                        row.whole(4),
                        row.whole(5),
                        row.whole(6)));
    }

    public List<Operator> operators() {
        Map<Long, String> types = enumeration("ENUM_HCCL_DATA_TYPE");
        return rows(
                "COMMUNICATION_OP",
                "SELECT opId, opName, opType, groupName, startNs, endNs, connectionId, dataType, count FROM %s WHERE endNs >= startNs ORDER BY startNs",
                row -> new Operator(
                        row.whole(0),
                        string(row, 1),
                        string(row, 2),
                        string(row, 3),
                        row.whole(4),
                        row.whole(5),
                        row.whole(6),
                        types.getOrDefault(row.whole(7), ""),
                        row.whole(8)));
    }

    /** When the host launched each communication operator, by connection. */
    public Map<Long, Long> operatorLaunches() {
        Map<Long, Long> launches = new HashMap<>();
        if (database.has("CANN_API") && database.has("COMMUNICATION_OP")) {
            database.each(
                    "SELECT connectionId, a.startNs FROM COMMUNICATION_OP JOIN CANN_API a USING (connectionId)",
                    row -> launches.put(row.whole(0), row.whole(1)));
        }
        return launches;
    }

    public Set<String> groupIds() {
        return new HashSet<>(rows(
                "COMMUNICATION_OP",
                "SELECT value FROM STRING_IDS WHERE id IN (SELECT DISTINCT groupName FROM %s)",
                row -> row.text(0)));
    }

    public List<Call> calls() {
        Map<Long, String> levels = enumeration("ENUM_API_TYPE");
        return rows(
                "CANN_API",
                "SELECT name, type, startNs, endNs, connectionId FROM %s WHERE endNs >= startNs",
                row -> new Call(
                        string(row, 0),
                        levels.getOrDefault(row.whole(1), ""),
                        row.whole(2),
                        row.whole(3),
                        row.whole(4)));
    }

    public Map<Long, Call> callsByConnection() {
        return calls().stream().collect(toMap(Call::connection, call -> call, (first, later) -> first));
    }

    /** Their times are stored as text, which SQLite converts exactly. */
    public List<FrameworkOp> frameworkOps() {
        return rows(
                "PYTORCH_API",
                "SELECT name, startNs, endNs, ifnull(connectionId, -1) FROM %s WHERE endNs + 0 >= startNs + 0",
                row -> new FrameworkOp(string(row, 0), row.whole(1), row.whole(2), row.whole(3)));
    }

    /** The framework's operators behind each connection, by rising link. */
    public Map<Long, List<FrameworkOp>> frameworkOpsByConnection() {
        Map<Long, List<FrameworkOp>> byLink = frameworkOps().stream().collect(groupingBy(FrameworkOp::link));
        Map<Long, List<FrameworkOp>> found = new HashMap<>();
        for (long[] pair : rows("CONNECTION_IDS", "SELECT id, connectionId FROM %s ORDER BY id", row ->
                new long[] {row.whole(0), row.whole(1)})) {
            if (byLink.containsKey(pair[0])) {
                found.computeIfAbsent(pair[1], key -> new ArrayList<>()).addAll(byLink.get(pair[0]));
            }
        }
        return found;
    }

    public List<Mark> marks() {
        String domain = database.columns("MSTX_EVENTS").contains("domainId") ? "domainId" : "NULL";
        return rows(
                "MSTX_EVENTS",
                "SELECT message, " + domain
                        + ", eventType, globalTid, startNs, ifnull(endNs, startNs), connectionId FROM %s ORDER BY startNs",
                row -> new Mark(
                        string(row, 0),
                        string(row, 1),
                        row.whole(2),
                        row.whole(3),
                        row.whole(4),
                        row.whole(5),
                        row.whole(6)));
    }

    public List<Clock> clocks() {
        return rows(
                "AICORE_FREQ",
                "SELECT timestampNs, freq FROM %s ORDER BY timestampNs",
                row -> new Clock(row.whole(0), row.whole(1)));
    }

    @Override
    public void close() {
        database.close();
    }
}
