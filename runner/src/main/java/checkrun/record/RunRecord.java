package checkrun.record;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A run's folder, read back.
 *
 * @param location what its user knows it as: the folder, or the bundle that was unpacked there
 * @param end null if the run was killed
 */
public record RunRecord(
        Path folder,
        Path location,
        RunHeader header,
        List<Result> results,
        Inquiry inquiry,
        @Nullable RunEnd end) {
    /** The files that make up a record. */
    public static final List<String> FILES = List.of(
            RecordWriter.HEADER,
            RecordWriter.RECIPE,
            RecordWriter.RESULTS,
            RecordWriter.EVIDENCE,
            RecordWriter.TRIALS,
            RecordWriter.RULINGS,
            RecordWriter.END,
            RecordWriter.VERDICT);

    private record Stamp(int format) {}

    public static boolean isAt(Path folder) {
        return Files.isRegularFile(folder.resolve(RecordWriter.HEADER));
    }

    public static RunRecord read(Path folder) throws IOException {
        return read(folder, folder);
    }

    public static RunRecord read(Path folder, Path location) throws IOException {
        RunHeader header = header(folder);
        // Read first: a run that ends meanwhile must not look complete with half its results.
        RunEnd end = end(folder);
        List<Result> results = all(folder.resolve(RecordWriter.RESULTS), Result.class);
        if (end != null && end.results() != null && end.results() != results.size()) {
            throw new IOException(
                    RecordWriter.RESULTS + " has " + results.size() + " of the run's " + end.results() + " results");
        }
        Inquiry inquiry = new Inquiry(
                all(folder.resolve(RecordWriter.TRIALS), Trial.class),
                all(folder.resolve(RecordWriter.RULINGS), Ruling.class));
        return new RunRecord(folder, location, header, inquiry.applyTo(results), inquiry, end);
    }

    private static <T> List<T> all(Path file, Class<T> type) throws IOException {
        List<T> values = new ArrayList<>();
        Lines.read(file, (line, offset) -> values.add(Json.read(line, type)));
        return values;
    }

    public static RunHeader header(Path folder) throws IOException {
        int format = whole(folder, RecordWriter.HEADER, Stamp.class).format();
        if (format > RunHeader.FORMAT) {
            throw new IOException("its format, " + format + ", is that of a later checkrun");
        }
        return whole(folder, RecordWriter.HEADER, RunHeader.class);
    }

    public static @Nullable RunEnd end(Path folder) throws IOException {
        return Files.exists(folder.resolve(RecordWriter.END)) ? whole(folder, RecordWriter.END, RunEnd.class) : null;
    }

    public Optional<Recipe> recipe() throws IOException {
        return Files.exists(folder.resolve(RecordWriter.RECIPE))
                ? Optional.of(whole(folder, RecordWriter.RECIPE, Recipe.class))
                : Optional.empty();
    }

    private static <T> T whole(Path folder, String name, Class<T> type) throws IOException {
        try {
            return Json.read(Files.readAllBytes(folder.resolve(name)), type);
        } catch (JsonProcessingException e) {
            throw new IOException(name + " is damaged", e);
        }
    }

    public boolean complete() {
        return end != null && end.complete();
    }

    /** With these hosts alone. */
    public RunRecord only(Set<String> hosts) {
        return new RunRecord(
                folder,
                location,
                header.only(hosts),
                results.stream().filter(result -> hosts.contains(result.host())).toList(),
                inquiry.only(hosts),
                end);
    }
}
