package checkrun.profiling.recipe.export;

import static java.util.Comparator.comparingLong;

import checkrun.profiling.ascend.Names;
import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.file.Database;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.file.Tree;
import checkrun.profiling.measure.Span;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Copies;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Makes a COMMUNICATION_OP table from the marks that HCCL leaves in a capture that has none. */
public final class Mstx2Commop implements Recipe {
    private static final List<String> KEYS = List.of("streamId", "count", "dataType", "groupName", "opName");

    private record Marked(Tree message, ProfilerDb.Task task) {}

    @Override
    public void run(Job job) {
        Copies.edit(job, db -> {
            if (db.sql().has("COMMUNICATION_OP")) {
                job.journal().warn(db.sql().path() + ": it has a COMMUNICATION_OP table already");
                return Optional.empty();
            }
            return Optional.of(plan(job, db.withMarks())
                    .orElseThrow(() -> ProfileException.unusable(
                            db.sql().path(), "it has no communication marks in MSTX_EVENTS")));
        });
    }

    /** Nothing for a database that has the table, or no such marks. */
    public static Optional<Consumer<Database>> plan(Job job, ProfilerDb db) {
        List<Marked> marked = db.sql().has("COMMUNICATION_OP") ? List.of() : marked(job, db);
        if (marked.isEmpty()) {
            return Optional.empty();
        }
        Map<String, Long> dataTypes = new HashMap<>();
        db.enumeration("ENUM_HCCL_DATA_TYPE").forEach((id, name) -> dataTypes.put(name.toLowerCase(Locale.ROOT), id));
        Map<String, Long> strings = new HashMap<>();
        db.sql().each("SELECT value, id FROM STRING_IDS", row -> strings.put(row.text(0), row.whole(1)));
        long last = db.sql()
                .list("SELECT max(id) FROM STRING_IDS", row -> row.whole(0))
                .get(0);
        Table added = new Table("STRING_IDS", "", "id", "value");
        Function<String, Long> id = text -> strings.computeIfAbsent(text, key -> {
            added.add(last + 1 + added.rows().size(), key);
            return last + added.rows().size();
        });
        Table operators = new Table(
                "COMMUNICATION_OP",
                "",
                "opId",
                "opName",
                "startNs",
                "endNs",
                "connectionId",
                "groupName",
                "relay",
                "retry",
                "dataType",
                "algType",
                "count",
                "opType");
        Map<List<String>, Integer> counts = new HashMap<>();
        for (Marked each : marked) {
            String group = each.message().get("groupName").text();
            String type = each.message().get("opName").text() + "_";
            String name = type + "_" + Names.shortHash(group) + "_"
                    + (counts.merge(List.of(group, type), 1, Integer::sum) - 1) + "_1";
            operators.add(
                    operators.rows().size(),
                    id.apply(name),
                    each.task().start(),
                    each.task().end(),
                    each.task().connection(),
                    id.apply(group),
                    null,
                    null,
                    dataTypes.get(each.message().get("dataType").text().toLowerCase(Locale.ROOT)),
                    null,
                    each.message().get("count").whole(0),
                    id.apply(type));
        }
        return Optional.of(copy -> {
            added.appendTo(copy);
            operators.appendTo(copy);
        });
    }

    private static List<Marked> marked(Job job, ProfilerDb db) {
        Span window = job.window(db);
        Map<Long, ProfilerDb.Task> tasks = db.tasksByConnection();
        List<Marked> marked = new ArrayList<>();
        for (ProfilerDb.Mark mark : db.marks()) {
            Tree message =
                    mark.message().startsWith("{") ? Tree.parse(mark.message().replace("\\\"", "\"")) : Tree.NONE;
            ProfilerDb.Task task = tasks.get(mark.connection());
            if (task != null
                    && window.contains(mark.start())
                    && message.fields().keySet().containsAll(KEYS)) {
                marked.add(new Marked(message, task));
            }
        }
        marked.sort(comparingLong(each -> each.task().start()));
        return marked;
    }
}
