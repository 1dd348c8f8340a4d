package checkrun.profiling.recipe.export;

import checkrun.profiling.ascend.AnalysisDb;
import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.file.Database;
import checkrun.profiling.measure.Span;
import checkrun.profiling.recipe.Copies;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives a send and its receive the same opConnectionId. */
public final class P2pPairing implements Recipe {
    private static final Pattern NAME = Pattern.compile("hcom_([Ss]end|[Rr]ecv|[Rr]eceive)__(\\d+)_\\d+_\\d+");
    private static final String ENDS = """
            SELECT opId, min(srcRank), min(dstRank)
            FROM COMMUNICATION_TASK_INFO task JOIN COMMUNICATION_OP USING (opId, groupName)
            WHERE task.taskType IN (SELECT id FROM STRING_IDS WHERE value IN ('Notify_Record', 'Notify_Wait'))
            GROUP BY opId HAVING count(DISTINCT srcRank) = 1 AND count(DISTINCT dstRank) = 1""";

    @Override
    public void run(Job job) {
        Copies.edit(job, db -> {
            db.withOperators().sql().require(AnalysisDb.LEVEL0, "COMMUNICATION_TASK_INFO");
            return plan(job, db);
        });
    }

    /** Nothing for a rank that neither sent nor received. */
    public static Optional<Consumer<Database>> plan(Job job, ProfilerDb db) {
        if (!db.sql().has("COMMUNICATION_OP") || !db.sql().has("COMMUNICATION_TASK_INFO")) {
            return Optional.empty();
        }
        Map<Long, long[]> ends = new HashMap<>();
        db.sql().each(ENDS, row -> ends.put(row.whole(0), new long[] {row.whole(1), row.whole(2)}));
        Span window = job.window(db);
        Map<Long, Long> launches = db.operatorLaunches();
        Map<String, Integer> counts = new HashMap<>();
        List<List<Object>> ids = new ArrayList<>();
        for (ProfilerDb.Operator op : db.operators()) {
            Matcher name = NAME.matcher(op.name());
            Long launch = launches.get(op.connection());
            long[] pair = ends.get(op.id());
            if (name.matches() && launch != null && window.contains(launch) && pair != null) {
                String way = name.group(1).equalsIgnoreCase("send") ? pair[0] + "_" + pair[1] : pair[1] + "_" + pair[0];
                ids.add(List.of(name.group(2) + "_" + way + "_" + (counts.merge(way, 1, Integer::sum) - 1), op.id()));
            }
        }
        if (ids.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(copy -> {
            copy.execute(
                    copy.columns("COMMUNICATION_OP").contains("opConnectionId")
                            ? "UPDATE COMMUNICATION_OP SET opConnectionId = NULL"
                            : "ALTER TABLE COMMUNICATION_OP ADD COLUMN opConnectionId TEXT");
            copy.executeForEach("UPDATE COMMUNICATION_OP SET opConnectionId = ? WHERE opId = ?", ids);
        });
    }
}
