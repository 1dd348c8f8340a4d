package checkrun.profiling.ascend;

import static java.util.stream.Collectors.joining;

import checkrun.profiling.capture.Rank;
import checkrun.profiling.file.Database;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One rank's analysis.db: the vendor's own sums of steps and communication. */
public final class AnalysisDb implements AutoCloseable {
    public static final String LEVEL0 =
            "a Level0 capture has no communication analysis; profile with profiler_level=Level1";
    public static final String TIMES = "CommAnalyzerTime";
    public static final String BANDWIDTHS = "CommAnalyzerBandwidth";
    public static final String MATRIX = "CommAnalyzerMatrix";

    /** A group, apart for its collectives and its point-to-point operators. */
    public record Use(boolean pointToPoint, String group) {}

    private final Database database;

    private AnalysisDb(Database database) {
        this.database = database;
    }

    public static AnalysisDb of(Rank rank) {
        return new AnalysisDb(Database.read(rank.requireAnalysisDb()));
    }

    public Database sql() {
        return database;
    }

    public void require(String table) {
        database.require(
                Stream.of(TIMES, BANDWIDTHS, MATRIX).anyMatch(database::has) ? "parse the capture again" : LEVEL0,
                table);
    }

    public List<StepTrace> steps() {
        database.require("profile the NPU's activity", "StepTraceTime");
        List<String> columns = database.columns("StepTraceTime");
        List<String> headers = StepTrace.HEADERS.stream()
                .filter(header -> columns.contains(StepTrace.column(header)))
                .toList();
        String sql = headers.stream()
                .map(header -> ", " + StepTrace.column(header))
                .collect(joining("", "SELECT step", " FROM StepTraceTime"));
        return database.list(sql, row -> {
            Map<String, Double> micros = new LinkedHashMap<>();
            for (int i = 0; i < headers.size(); i++) {
                micros.put(headers.get(i), row.isNull(i + 1) ? Double.NaN : row.real(i + 1));
            }
            return new StepTrace(row.text(0), micros);
        });
    }

    public List<Use> uses() {
        require(TIMES);
        return database.list("""
                SELECT DISTINCT hccl_op_name LIKE '%send%' OR hccl_op_name LIKE '%receive%' OR hccl_op_name LIKE '%recv%', group_name
                FROM CommAnalyzerTime WHERE hccl_op_name NOT LIKE 'Total%'""", row -> new Use(row.whole(0) != 0, row.text(1)));
    }

    public List<Timing> timings() {
        require(TIMES);
        return database.list(
                "SELECT step, hccl_op_name, group_name, start_timestamp, elapse_time FROM CommAnalyzerTime WHERE hccl_op_name NOT LIKE 'Total%'",
                row -> {
                    long start = Math.round(row.real(3) * 1e3);
                    return new Timing(
                            row.text(0), row.text(1), row.text(2), start, start + Math.round(row.real(4) * 1e6));
                });
    }

    public List<Link> links() {
        require(MATRIX);
        return database.list(
                """
                SELECT step, type = 'p2p', hccl_op_name, group_name, src_rank, dst_rank, transport_type, op_name, transit_size, transit_time
                FROM CommAnalyzerMatrix WHERE hccl_op_name NOT LIKE 'Total%'
                AND CAST(src_rank AS INTEGER) BETWEEN 0 AND 999999 AND CAST(dst_rank AS INTEGER) BETWEEN 0 AND 999999""",
                row -> new Link(
                        row.text(0).intern(),
                        row.whole(1) != 0,
                        row.text(2).intern(),
                        row.text(3).intern(),
                        (int) row.whole(4),
                        (int) row.whole(5),
                        row.text(6).intern(),
                        row.text(7),
                        row.real(8),
                        row.real(9)));
    }

    @Override
    public void close() {
        database.close();
    }
}
