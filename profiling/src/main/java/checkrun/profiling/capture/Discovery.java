package checkrun.profiling.capture;

import checkrun.profiling.file.ProfileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks a folder for ranks. Databases win over text files, and either over loose files. */
public final class Discovery {
    private static final int DEPTH = 10;
    private static final Pattern PROFILER_DB =
            Pattern.compile("ascend_(?:pytorch|mindspore)_profiler(?:_(\\d{1,9}))?\\.db");
    private static final Pattern INFO = Pattern.compile("profiler_info(?:_(\\d{1,9}))?\\.json");
    private static final Pattern MONITOR = Pattern.compile("msmonitor_\\d+_\\d{17}_(-1|\\d{1,9})\\.db");
    private static final Pattern TIMESTAMP = Pattern.compile("(?<!\\d)\\d{13,19}(?!\\d)");

    private final Journal journal;
    private final Set<Path> seen = new HashSet<>();
    private final List<Rank> databases = new ArrayList<>();
    private final List<Rank> texts = new ArrayList<>();
    private final List<Rank> monitors = new ArrayList<>();
    private final List<Path> traces = new ArrayList<>();

    private Discovery(Journal journal) {
        this.journal = journal;
    }

    /** @param rankOfTrace gives nothing for a file that is no trace */
    public static Capture in(Path root, Function<Path, OptionalInt> rankOfTrace, Workers workers, Journal journal) {
        if (!Files.isDirectory(root)) {
            throw ProfileException.badInput(root
                    + (Files.exists(root)
                            ? " is a file; name the folder that holds every rank's profile"
                            : ": no such folder"));
        }
        Discovery found = new Discovery(journal);
        found.walk(root, 0);
        if (!found.databases.isEmpty()) {
            found.texts.forEach(
                    rank -> journal.skip(rank.path() + ": it has text files only, while other ranks have databases"));
            return found.capture(root, Form.ASCEND_DB, found.databases);
        }
        if (!found.texts.isEmpty()) {
            return found.capture(root, Form.ASCEND_TEXT, found.texts);
        }
        if (!found.monitors.isEmpty()) {
            return found.capture(root, Form.ASCEND_DB, found.monitors);
        }
        List<Rank> ranks = new ArrayList<>();
        workers.each(
                "finding traces",
                found.traces,
                file -> found.rankOrStranger(file, rankOfTrace),
                (file, id) -> id.ifPresent(rank -> ranks.add(new Rank(rank, file, null, null))));
        if (ranks.isEmpty()) {
            throw ProfileException.badInput(root + " holds no profiles: expected a folder *_ascend_pt/" + Rank.OUTPUT
                    + " or a Kineto trace (*.json, *.json.gz) for each rank");
        }
        return found.capture(root, Form.KINETO, ranks);
    }

    /** Damaged JSON matters only if its name says that it is a trace. */
    private OptionalInt rankOrStranger(Path file, Function<Path, OptionalInt> rankOfTrace) {
        try {
            return rankOfTrace.apply(file);
        } catch (ProfileException e) {
            if (name(file).matches("(?is).*(trace|rank|\\d).*")) {
                throw e;
            }
            journal.warn(e.getMessage());
            return OptionalInt.empty();
        }
    }

    private void walk(Path folder, int depth) {
        try {
            if (depth > DEPTH || !seen.add(folder.toRealPath())) {
                return;
            }
            List<Path> entries = list(folder);
            if (Files.isDirectory(folder.resolve(Rank.OUTPUT))) {
                addRank(folder, entries);
            } else if (name(folder).endsWith("_ascend_pt")) {
                journal.skip(
                        folder + ": it has no " + Rank.OUTPUT + "; parse it with torch_npu.profiler.profiler.analyse");
            } else {
                entries.forEach(entry -> visit(entry, depth));
            }
        } catch (IOException e) {
            journal.skip(ProfileException.unreadable(folder, e).getMessage());
        }
    }

    private void visit(Path entry, int depth) {
        String name = name(entry);
        Matcher monitor = MONITOR.matcher(name);
        if (name.startsWith(".") || name.equals(Capture.OUTPUT_FOLDER)) {
            return;
        }
        if (Files.isDirectory(entry)) {
            walk(entry, depth + 1);
        } else if (monitor.matches()) {
            monitors.add(new Rank(Integer.parseInt(monitor.group(1)), entry, entry, null));
        } else if ((name.endsWith(".json") || name.endsWith(".json.gz")) && Files.isRegularFile(entry)) {
            traces.add(entry);
        }
    }

    private void addRank(Path folder, List<Path> entries) throws IOException {
        List<Path> outputs = list(folder.resolve(Rank.OUTPUT));
        Path profiler = first(outputs, PROFILER_DB);
        Path analysis = first(outputs, Pattern.compile("analysis\\.db|communication_analyzer\\.db"));
        Path info = first(entries, INFO);
        Path naming = profiler != null ? profiler : info;
        if (naming == null) {
            journal.skip(folder + ": it has no profiler_info_<rank>.json, so its rank is unknown");
            return;
        }
        String digits = name(naming).replaceAll("\\D", "");
        Rank rank = new Rank(digits.isEmpty() ? -1 : Integer.parseInt(digits), folder, profiler, analysis);
        (profiler != null || analysis != null ? databases : texts).add(rank);
    }

    private Capture capture(Path root, Form form, List<Rank> ranks) {
        Map<Integer, Rank> byId = new TreeMap<>();
        ranks.forEach(rank -> byId.merge(rank.id(), rank, this::later));
        return new Capture(root, form, List.copyOf(byId.values()), new TreeSet<>(byId.keySet()));
    }

    private Rank later(Rank one, Rank other) {
        String both = one.path() + " and " + other.path() + " both hold "
                + (one.id() < 0 ? "a profile without a rank" : "rank " + one.id());
        int order = timestamp(one).compareTo(timestamp(other));
        if (order == 0 || timestamp(one).isEmpty() || timestamp(other).isEmpty()) {
            throw ProfileException.badInput(both + ", so the folder mixes runs; name the folder of one run");
        }
        Rank later = order > 0 ? one : other;
        journal.warn(both + "; using the later, " + name(later.path()));
        return later;
    }

    private static String timestamp(Rank rank) {
        return TIMESTAMP
                .matcher(name(rank.path()))
                .results()
                .map(found -> found.group())
                .reduce("", (first, last) -> last);
    }

    private static @Nullable Path first(List<Path> entries, Pattern pattern) {
        return entries.stream()
                .filter(entry -> pattern.matcher(name(entry)).matches())
                .findFirst()
                .orElse(null);
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }

    private static String name(Path path) {
        return String.valueOf(path.getFileName());
    }
}
