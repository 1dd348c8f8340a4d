package checkrun.profiling.recipe;

import static java.util.Objects.requireNonNull;

import checkrun.profiling.ascend.AnalysisDb;
import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.capture.Capture;
import checkrun.profiling.capture.Description;
import checkrun.profiling.capture.Journal;
import checkrun.profiling.capture.Rank;
import checkrun.profiling.capture.Workers;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.measure.Span;
import checkrun.profiling.output.Results;
import checkrun.profiling.output.Table;
import java.util.Arrays;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** One run of a recipe. */
public record Job(
        Capture capture, Map<Integer, Description> descriptions, Options options, Results results, Workers workers) {
    /**
     * Reads the ranks in parallel. One that cannot be read is reported and left out.
     *
     * @param then is called in the order of ranks, on one thread
     */
    public <T> void eachRank(Function<Rank, T> read, BiConsumer<Rank, T> then) {
        if (workers.each("reading ranks", capture.ranks(), read, then) == 0) {
            throw ProfileException.unusable("no rank in " + capture.root() + " has what this analysis needs");
        }
    }

    public <T> void eachProfile(Function<ProfilerDb, T> read, BiConsumer<Rank, T> then) {
        eachRank(
                rank -> {
                    try (ProfilerDb db = ProfilerDb.of(rank)) {
                        return read.apply(db);
                    }
                },
                then);
    }

    public <T> void eachAnalysis(Function<AnalysisDb, T> read, BiConsumer<Rank, T> then) {
        eachRank(
                rank -> {
                    try (AnalysisDb db = AnalysisDb.of(rank)) {
                        return read.apply(db);
                    }
                },
                then);
    }

    /** The host's time for the step of --step_id, or all time. */
    public Span window(ProfilerDb db) {
        return db.window(options.step());
    }

    public Description described(Rank rank) {
        return requireNonNull(descriptions.get(rank.id()));
    }

    public Journal journal() {
        return workers.journal();
    }

    /** The same work on other ranks. */
    public Job on(Capture other) {
        return new Job(other, descriptions, options, results, workers);
    }

    public Job where(Predicate<Rank> kept) {
        return on(new Capture(
                capture.root(),
                capture.form(),
                capture.ranks().stream().filter(kept).toList(),
                capture.found()));
    }

    public void add(Table... tables) {
        Arrays.stream(tables).forEach(results::add);
    }
}
