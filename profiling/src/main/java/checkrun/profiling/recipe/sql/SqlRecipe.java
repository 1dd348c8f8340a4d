package checkrun.profiling.recipe.sql;

import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.capture.Rank;
import checkrun.profiling.file.Database;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.measure.Span;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A query on each rank's databases, and optionally a second one on all their rows. */
public final class SqlRecipe implements Recipe {
    private static final List<String> PARAMETERS = List.of(":rank", ":start_ns", ":end_ns");

    private final Path file;
    private final List<String> statements;

    public SqlRecipe(Path file, String script) {
        this.file = file;
        statements = SqlScript.statements(script);
        if (statements.isEmpty()
                || statements.size() > 2
                || !statements.stream().allMatch(each -> each.matches("(?is)(select|with)\\b.*"))) {
            throw ProfileException.badInput(
                    file + ": expected one SELECT for each rank, and at most one more for all ranks");
        }
        for (String parameter : SqlScript.parameters(String.join(" ", statements))) {
            if (!PARAMETERS.contains(parameter)
                    || (statements.size() > 1
                            && !SqlScript.parameters(statements.get(1)).isEmpty())) {
                throw ProfileException.badInput(
                        file + ": only the first query has parameters, and they are " + String.join(", ", PARAMETERS));
            }
        }
    }

    /** Of its table and its folder. */
    public static String name(Path file) {
        return String.valueOf(file.getFileName())
                .replaceFirst("(?i)\\.sql$", "")
                .replaceFirst("^\\.*$", "recipe");
    }

    @Override
    public void run(Job job) {
        if (statements.size() == 1) {
            job.eachRank(rank -> read(job, rank, name(file)), (rank, rows) -> job.add(rows));
            return;
        }
        try (Database all = Database.inMemory(file)) {
            job.eachRank(rank -> read(job, rank, "ranks"), (rank, rows) -> rows.appendTo(all));
            job.add(query(all, statements.get(1), name(file), null));
        }
    }

    private Table read(Job job, Rank rank, String name) {
        try (ProfilerDb db = new ProfilerDb(
                rank, Database.read(rank.profilerDb() != null ? rank.profilerDb() : rank.requireAnalysisDb()))) {
            if (rank.analysisDb() != null) {
                db.sql().attach(rank.analysisDb(), "analysis");
            }
            Span window = job.window(db);
            Map<String, Long> values =
                    Map.of(":rank", (long) rank.id(), ":start_ns", window.start(), ":end_ns", window.end());
            return query(db.sql(), SqlScript.filled(statements.get(0), values), name, rank);
        }
    }

    /** @param rank becomes the first column, unless the query has its own */
    private Table query(Database db, String sql, String name, @Nullable Rank rank) {
        db.execute("PRAGMA query_only = ON");
        List<String> columns;
        try {
            columns = db.columnsOfQuery(sql);
        } catch (ProfileException e) {
            // A table or a column may be missing on one rank alone; any other mistake is the file's.
            throw e.getMessage().matches("(?s).*no such (table|column).*") && rank != null
                    ? e
                    : ProfileException.badInput(
                            file + e.getMessage().substring(db.path().toString().length()));
        }
        if (columns.stream()
                        .map(column -> column.toLowerCase(Locale.ROOT))
                        .distinct()
                        .count()
                < columns.size()) {
            throw ProfileException.badInput(file + ": two columns have one name; rename one with AS");
        }
        List<Integer> first =
                rank == null || columns.stream().anyMatch("rank"::equalsIgnoreCase) ? List.of() : List.of(rank.id());
        Table table = new Table(name, name + ".csv", first.isEmpty() ? List.of() : List.of("rank"), columns);
        db.each(sql, row -> table.add(first, row.values()));
        return table;
    }
}
