package checkrun.profiling.recipe;

import checkrun.profiling.ascend.Metadata;
import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.file.Database;
import checkrun.profiling.file.ProfileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** For the recipes whose results belong inside a rank's folder. They get a copy of it, unless --in-place is given. */
public final class Copies {
    private Copies() {}

    /** Where a file of the input is written. */
    public static Path target(Job job, Path input) {
        try {
            if (job.options().inPlace()) {
                return Files.exists(input) ? input.toRealPath() : input;
            }
            Path copy = job.results().folder().resolve(job.capture().root().relativize(input));
            if (Files.exists(copy) && Files.exists(input) && Files.isSameFile(copy, input)) {
                throw ProfileException.badInput(
                        "the copy of " + input + " would replace it; name another folder with -o");
            }
            return copy;
        } catch (IOException e) {
            throw ProfileException.unreadable(input, e);
        }
    }

    /** @param plan reads the original, and gives the change to make, if any */
    public static void edit(Job job, Function<ProfilerDb, Optional<Consumer<Database>>> plan) {
        job.eachProfile(
                plan,
                (rank, planned) -> planned.ifPresent(change -> {
                    Path target = target(job, rank.requireProfilerDb());
                    try (Database copy =
                            Database.draft(job.results().drafts().copy(rank.requireProfilerDb(), target), target)) {
                        change.accept(copy);
                    }
                    if (!job.options().inPlace()) {
                        // With these the copy opens as a profile in its own right.
                        Stream.of(
                                        rank.analysisDb(),
                                        rank.path().resolve(Metadata.FILE),
                                        rank.path().resolve("profiler_info_" + rank.id() + ".json"))
                                .filter(file -> file != null && Files.isRegularFile(file))
                                .forEach(file -> job.results().drafts().copy(file, target(job, file)));
                    }
                }));
    }
}
