package checkrun.report;

import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.record.Json;
import checkrun.record.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/** A {@code --report FORMAT=PATH}. */
public record ReportFile(Path path) {
    /** Finds a bad path now, and not after the run. */
    public static Optional<ReportFile> parse(String argument, Problems problems) {
        Position at = Position.of("--report");
        String[] parts = argument.split("=", 2);
        if (parts.length < 2 || parts[1].isEmpty()) {
            problems.error(at, "expected FORMAT=PATH, such as json=result.json, not '" + argument + "'");
            return Optional.empty();
        }
        Path path = Path.of(parts[1]).toAbsolutePath();
        Path folder = path.getParent();
        if (!parts[0].equals("json")) {
            problems.error(at, "unknown format '" + parts[0] + "'; known: json");
        } else if (folder == null || Files.isDirectory(path)) {
            problems.error(at, parts[1] + " is a folder");
        } else if (!Files.isDirectory(folder)) {
            problems.error(at, "there is no folder " + folder);
        } else if (!Files.isWritable(isSpecial(path) ? path : folder)) {
            problems.error(at, "cannot write " + path);
        }
        return Optional.of(new ReportFile(path));
    }

    /** Replaces the file in one step, so that a reader never sees half a report. */
    public void write(Verdict verdict) throws IOException {
        if (isSpecial(path)) {
            Files.writeString(path, Json.pretty(verdict), StandardOpenOption.APPEND);
            return;
        }
        Path real = Files.exists(path) ? path.toRealPath() : path;
        Path part = real.resolveSibling("." + verdict.id() + ".part");
        try {
            Files.writeString(part, Json.pretty(verdict));
            Files.move(part, real, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(part);
        }
    }

    // /dev/stdout or a pipe must be written to, not replaced.
    private static boolean isSpecial(Path path) {
        return Files.exists(path)
                && (!Files.isRegularFile(path) || path.toString().matches("/dev/(std\\w+|fd/\\d+)"));
    }
}
