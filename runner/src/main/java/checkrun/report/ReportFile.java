package checkrun.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.text.NearName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code --report FORMAT=PATH}.
 *
 * @param path null for standard output
 */
public record ReportFile(Format format, @Nullable Path path) {
    private static final Position AT = Position.of("--report");

    /** Finds a bad path now, and not after the run. */
    public static List<ReportFile> parse(List<String> arguments, Problems problems) {
        List<ReportFile> files = arguments.stream()
                .flatMap(argument -> parse(argument, problems).stream())
                .distinct()
                .toList();
        Set<String> taken = new HashSet<>();
        files.stream()
                .filter(file -> file.path() == null || !WholeFile.isSpecial(file.path()))
                .map(file -> file.path() == null
                        ? "standard output"
                        : file.path().normalize().toString())
                .filter(place -> !taken.add(place))
                .forEach(place -> problems.error(AT, "two reports would go to " + place));
        return files;
    }

    private static Optional<ReportFile> parse(String argument, Problems problems) {
        String[] parts = argument.split("=", 2);
        if (parts.length < 2 || parts[1].isEmpty()) {
            problems.error(AT, "expected FORMAT=PATH, such as json=result.json, not '" + argument + "'");
            return Optional.empty();
        }
        List<String> known = Stream.of(Format.values()).map(Format::label).toList();
        String format = parts[0].equals("md") ? "markdown" : parts[0].toLowerCase(Locale.ROOT);
        if (!known.contains(format)) {
            problems.error(AT, "unknown format '" + parts[0] + "'" + NearName.hint(parts[0], known));
            return Optional.empty();
        }
        Path path = parts[1].equals("-") ? null : Path.of(parts[1]).toAbsolutePath();
        if (path != null) {
            new WholeFile(path).verify(AT, problems);
        }
        return Optional.of(new ReportFile(Format.valueOf(format.toUpperCase(Locale.ROOT)), path));
    }

    public void write(String text) throws IOException {
        WholeFile file = new WholeFile(requireNonNull(path));
        // node_exporter runs as another user, whatever our umask.
        file.write(out -> out.write(text.getBytes(UTF_8)), format == Format.PROMETHEUS ? "rw-r--r--" : null);
    }
}
