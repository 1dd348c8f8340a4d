package checkrun.history;

import static java.util.stream.Collectors.partitioningBy;

import checkrun.input.BadInputException;
import checkrun.record.RunRecord;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Chooses and removes old records. A run goes only if each rule that is given allows it.
 *
 * @param keep how many of the newest runs stay; replays are counted apart, so that they push no run out
 */
public record Pruning(int keep, Duration olderThan) {
    /** A record without an end may be that of a run which is still going. */
    private static final Duration UNFINISHED = Duration.ofDays(1);

    public List<Runs.Stored> choose(Runs runs, Instant now) throws BadInputException {
        return runs
                .all()
                .filter(run -> run.header() != null)
                .collect(partitioningBy(Runs.Stored::isReplay))
                .values()
                .stream()
                .flatMap(kind -> kind.stream().skip(keep))
                .filter(run -> !run.started().isAfter(now.minus(olderThan)))
                .filter(run -> hasEnded(run) || run.started().isBefore(now.minus(UNFINISHED)))
                .toList();
    }

    private static boolean hasEnded(Runs.Stored run) {
        try {
            return RunRecord.end(run.folder()) != null;
        } catch (IOException e) {
            return false;
        }
    }

    /** Returns false if the folder stays, for files that somebody else put there. */
    public static boolean remove(Path folder) throws IOException {
        for (String name : RunRecord.FILES) {
            Files.deleteIfExists(folder.resolve(name));
            Files.deleteIfExists(folder.resolve(name + ".part"));
        }
        try {
            Files.delete(folder);
            return true;
        } catch (DirectoryNotEmptyException e) {
            return false;
        }
    }
}
