package checkrun.profiling.recipe.breakdown;

import checkrun.profiling.capture.Capture;
import checkrun.profiling.capture.Discovery;
import checkrun.profiling.file.Database;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.output.Results;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@link ClusterTimeSummary} of this run beside a baseline's, by rank and step. */
public final class ClusterTimeCompareSummary implements Recipe {
    @Override
    public void run(Job job) {
        Path folder = job.options().baseline();
        if (folder == null) {
            throw ProfileException.badInput(
                    "cluster_time_compare_summary needs --bp, the folder of the baseline's profiles");
        }
        Map<List<Long>, List<@Nullable Object>> baseline = new HashMap<>();
        baseline(job, folder).forEach(row -> baseline.put(key(row), row));
        Table table = new Table(
                "ClusterTimeCompareSummary",
                "cluster_time_compare_summary.csv",
                "rank",
                "step",
                ClusterTimeSummary.METRICS.stream()
                        .flatMap(name -> Stream.of(name, name + "Base", name + "Diff"))
                        .toList());
        for (List<@Nullable Object> row : ClusterTimeSummary.table(job).rows()) {
            List<@Nullable Object> base = baseline.get(key(row));
            if (base != null) {
                table.add(
                        key(row),
                        IntStream.range(2, row.size())
                                .boxed()
                                .flatMap(i ->
                                        Stream.of(number(row, i), number(base, i), number(row, i) - number(base, i)))
                                .toList());
            }
        }
        if (table.rows().isEmpty()) {
            throw ProfileException.unusable(
                    job.capture().root() + " and " + folder + " have no rank and step in common");
        }
        job.add(table);
    }

    /** From its profiles, or, where only its results were kept, from those. */
    private static List<List<@Nullable Object>> baseline(Job job, Path folder) {
        Path stored = folder.resolve(Capture.OUTPUT_FOLDER).resolve(Results.DATABASE);
        try {
            // A rank's wait depends on who else is read.
            Set<Integer> chosen = job.descriptions().keySet();
            return ClusterTimeSummary.table(
                            job.on(Discovery.in(folder, file -> OptionalInt.empty(), job.workers(), job.journal()))
                                    .where(rank -> chosen.contains(rank.id())))
                    .rows();
        } catch (ProfileException e) {
            if (e.kind() != ProfileException.Kind.BAD_INPUT || !Files.isRegularFile(stored)) {
                throw e;
            }
        }
        try (Database db = Database.read(stored)) {
            db.require("run -m cluster_time_summary on the baseline", ClusterTimeSummary.TABLE);
            return db.list(
                    "SELECT rank, step, " + String.join(", ", ClusterTimeSummary.METRICS) + " FROM "
                            + ClusterTimeSummary.TABLE,
                    Database.Row::values);
        }
    }

    private static List<Long> key(List<@Nullable Object> row) {
        return List.of((long) number(row, 0), (long) number(row, 1));
    }

    private static double number(List<@Nullable Object> row, int column) {
        return row.get(column) instanceof Number number ? number.doubleValue() : Double.NaN;
    }
}
