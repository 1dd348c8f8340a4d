package checkrun.history;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import checkrun.input.BadInputException;
import checkrun.input.Source;
import checkrun.record.RunHeader;
import checkrun.record.RunRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder in which run records are kept. */
public record Runs(Path folder) {
    private static final Pattern ID = Pattern.compile("\\d{8}-\\d{6}-[0-9a-f]{6}");
    private static final Pattern LAST = Pattern.compile("last(?:~(\\d{1,6}))?");
    private static final int SECOND = "yyyymmdd-hhmmss".length();

    /** @param header null if it cannot be read */
    public record Stored(Path folder, @Nullable RunHeader header) {
        public String id() {
            return folder.getFileName().toString();
        }

        public boolean isReplay() {
            return header != null && header.replayOf() != null;
        }

        public Instant started() {
            return LocalDateTime.parse(id().substring(0, SECOND), DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss"))
                    .toInstant(ZoneOffset.UTC);
        }
    }

    /** Newest first. Headers are read as the stream is consumed. */
    public Stream<Stored> all() throws BadInputException {
        // An id has only whole seconds.
        Map<String, List<String>> bySecond = ids().stream()
                .collect(groupingBy(
                        id -> id.substring(0, SECOND),
                        () -> new TreeMap<String, List<String>>(Comparator.reverseOrder()),
                        toList()));
        return bySecond.values().stream()
                .flatMap(ids -> ids.stream()
                        .map(this::stored)
                        .sorted(Comparator.comparing(Runs::exactStart).reversed()));
    }

    private static Instant exactStart(Stored run) {
        return run.header() == null ? Instant.MAX : Instant.parse(run.header().started());
    }

    private List<String> ids() throws BadInputException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
                            && (RunRecord.isAt(entry) || !Files.isReadable(entry)))
                    .map(entry -> entry.getFileName().toString())
                    .filter(ID.asMatchPredicate())
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw new BadInputException("cannot read " + folder + ": " + Source.reason(e));
        }
    }

    private Stored stored(String id) {
        try {
            return new Stored(folder.resolve(id), RunRecord.header(folder.resolve(id)));
        } catch (IOException e) {
            return new Stored(folder.resolve(id), null);
        }
    }

    /** A folder, a bundle, an id or its beginning, {@code last} or {@code last~N}. */
    public Path find(String name) throws BadInputException {
        Matcher last = LAST.matcher(name);
        if (last.matches()) {
            // A damaged record counts, or an older pass would stand in for it.
            return all().filter(run -> !run.isReplay())
                    .skip(last.group(1) == null ? 0 : Long.parseLong(last.group(1)))
                    .findFirst()
                    .orElseThrow(() ->
                            new BadInputException("there is no run '" + name + "' in " + folder + " (see --log-dir)"))
                    .folder();
        }
        if (!name.isEmpty() && Files.exists(Path.of(name))) {
            return Path.of(name).toAbsolutePath().normalize();
        }
        List<String> matching = ids().stream()
                .filter(id -> !name.isEmpty() && id.startsWith(name))
                .sorted()
                .toList();
        if (matching.size() != 1) {
            throw new BadInputException(
                    matching.isEmpty()
                            ? "'" + name + "' is neither a folder, a bundle nor a run in " + folder
                                    + "; 'checkrun runs' lists them"
                            : "'" + name + "' begins the ids of " + matching.size() + " runs, such as "
                                    + matching.get(0) + " and " + matching.get(1));
        }
        return folder.resolve(matching.get(0));
    }
}
