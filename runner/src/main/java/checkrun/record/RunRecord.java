package checkrun.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run's folder, read back.
 *
 * @param end null if the run was killed
 */
public record RunRecord(
        Path folder,
        RunHeader header,
        List<Result> results,
        @Nullable RunEnd end) {
    public static RunRecord read(Path folder) throws IOException {
        RunHeader header = Json.read(Files.readString(folder.resolve(RecordWriter.HEADER)), RunHeader.class);
        if (header.format() > RunHeader.FORMAT) {
            throw new IOException("its format, " + header.format() + ", is that of a later checkrun");
        }
        String lines = new String(Files.readAllBytes(folder.resolve(RecordWriter.RESULTS)), UTF_8);
        List<Result> results = new ArrayList<>();
        // A line without its end was being written when the run was killed.
        for (String line :
                lines.substring(0, lines.lastIndexOf('\n') + 1).lines().toList()) {
            results.add(Json.read(line, Result.class));
        }
        Path end = folder.resolve(RecordWriter.END);
        return new RunRecord(
                folder, header, results, Files.exists(end) ? Json.read(Files.readString(end), RunEnd.class) : null);
    }

    public boolean complete() {
        return end != null && end.complete();
    }
}
