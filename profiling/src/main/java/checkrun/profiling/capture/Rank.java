package checkrun.profiling.capture;

import checkrun.profiling.file.ProfileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One rank's files.
 *
 * @param id -1 for a single card's profile
 * @param path its folder, or its one file
 */
public record Rank(
        int id,
        Path path,
        @Nullable Path profilerDb,
        @Nullable Path analysisDb) {
    public static final String OUTPUT = "ASCEND_PROFILER_OUTPUT";

    public Path text(String name) {
        return path.resolve(OUTPUT).resolve(name);
    }

    public Path requireProfilerDb() {
        if (profilerDb == null) {
            throw ProfileException.unusable(
                    path, "it has no ascend_pytorch_profiler_" + id + ".db; export the profile with export_type=db");
        }
        return profilerDb;
    }

    public Path requireAnalysisDb() {
        if (analysisDb == null) {
            throw ProfileException.unusable(path, "it has no analysis.db; export the profile with export_type=db");
        }
        return analysisDb;
    }

    /** Such as "0-3, 7". */
    public static String spelled(Collection<Integer> ranks) {
        int[] sorted =
                ranks.stream().mapToInt(Integer::intValue).sorted().distinct().toArray();
        List<String> runs = new ArrayList<>();
        int first = 0;
        while (first < sorted.length && runs.size() < 12) {
            int last = first;
            while (last + 1 < sorted.length && sorted[last + 1] == sorted[last] + 1) {
                last++;
            }
            runs.add(sorted[first] + (last > first ? "-" + sorted[last] : ""));
            first = last + 1;
        }
        return String.join(", ", runs) + (first < sorted.length ? " and " + (sorted.length - first) + " more" : "");
    }

    /** Such as "rank 3" or "ranks 0-3, 7". */
    public static String named(Collection<Integer> ranks) {
        return (ranks.size() == 1 ? "rank " : "ranks ") + spelled(ranks);
    }
}
