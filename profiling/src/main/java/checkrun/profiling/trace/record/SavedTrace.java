package checkrun.profiling.trace.record;

import static java.util.Objects.requireNonNull;

import checkrun.profiling.file.ChromeTrace;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.file.Tree;
import checkrun.profiling.measure.Coverage;
import checkrun.profiling.measure.Span;
import com.fasterxml.jackson.databind.DeserializationFeature;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A trace file, read in bounded memory. One that checkrun did not write gets its statistics from its events. */
public final class SavedTrace {
    private static final int PROCESSES = 4096;
    private static final int TRACKS = 100_000;
    private static final int NAMES = 300_000;

    private final Map<String, Tally> tallies = new LinkedHashMap<>();
    private final Map<String, String> processNames = new HashMap<>();
    private final Map<String, String> trackNames = new HashMap<>();
    private final Excerpts excerpts;
    private long first = Long.MAX_VALUE;
    private long last = Long.MIN_VALUE;
    private long lost;
    private long names;

    public record Contents(Statistics statistics, List<Slice> slices, long events) {}

    private SavedTrace(Excerpts excerpts) {
        this.excerpts = excerpts;
    }

    public static Contents read(Path file, Excerpts excerpts) {
        SavedTrace trace = new SavedTrace(excerpts);
        Tree stored = Tree.NONE;
        String problem = "";
        try {
            stored = ChromeTrace.read(file, Set.of("name", "device", "bytes", "lost"), trace::add)
                    .get("otherData")
                    .get("checkrun");
        } catch (ProfileException e) {
            if (excerpts.offered() == 0) {
                throw ProfileException.badInput(e.getMessage());
            }
            problem = e.getMessage() + "; this covers the events before that";
        }
        if (!stored.exists() && excerpts.offered() == 0) {
            throw ProfileException.badInput(
                    file + ": it holds no events of the Chrome trace format that have a duration");
        }
        long origin = stored.exists() ? 0 : trace.first;
        List<Slice> slices = excerpts.slices().stream()
                .map(each -> new Slice(
                        each.process(),
                        trace.trackNames.getOrDefault(
                                each.track(),
                                each.kind()
                                        .track("thread "
                                                + each.track()
                                                        .substring(each.track().indexOf('/') + 1))),
                        each.kind(),
                        each.name(),
                        each.start() - origin,
                        each.end() - origin,
                        each.device(),
                        each.bytes()))
                .toList();
        return new Contents(
                stored.exists() ? stored(file, stored) : trace.derived(problem), slices, excerpts.offered());
    }

    private static Statistics stored(Path file, Tree stored) {
        if (stored.get("format").whole(0) != Statistics.FORMAT) {
            throw ProfileException.badInput(file + ": its statistics are of format "
                    + stored.get("format").text() + "; a later checkrun wrote it");
        }
        try {
            return requireNonNull(TraceWriter.JSON
                    .copy()
                    .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                    .convertValue(stored.value(), Statistics.class));
        } catch (IllegalArgumentException e) {
            throw ProfileException.badInput(file + ": its statistics, under otherData, are damaged");
        }
    }

    private void add(ChromeTrace.Event event) {
        if (event.phase().equals("M")) {
            lost += event.argument("lost").whole(0);
            if (trackNames.size() + processNames.size() < TRACKS && event.name().equals("thread_name")) {
                trackNames.put(
                        event.process() + "/" + event.thread(),
                        event.argument("name").text());
            } else if (trackNames.size() + processNames.size() < TRACKS
                    && event.name().equals("process_name")) {
                processNames.put(event.process(), event.argument("name").text());
            }
        }
        if (!event.phase().equals("X")
                || event.end() < event.start()
                || event.end() - event.start() > Coverage.LONGEST) {
            return;
        }
        Tally tally = tallies.get(event.process());
        if (tally == null && tallies.size() == PROCESSES) {
            lost++;
            return;
        }
        if (tally == null) {
            long id = new Tree(event.process()).whole(-1 - tallies.size());
            tally = new Tally(new Statistics.Identity(id, "", (int) id, "", -1, false, 0));
            tallies.put(event.process(), tally);
        }
        Kind kind = Kind.of(event.category(), event.name());
        Slice slice = new Slice(
                tally.identity().id(),
                event.process() + "/" + event.thread(),
                kind,
                event.name(),
                event.start(),
                event.end(),
                kind.isOnDevice() ? (int) event.argument("device").whole(0) : -1,
                event.argument("bytes").whole(0));
        excerpts.add(slice);
        names += tally.add(
                names < NAMES
                        ? slice
                        : new Slice(
                                slice.process(),
                                "",
                                kind,
                                "(others)",
                                slice.start(),
                                slice.end(),
                                slice.device(),
                                slice.bytes()));
        first = Math.min(first, slice.start());
        last = Math.max(last, slice.end());
    }

    private Statistics derived(String problem) {
        List<Statistics.Subject> subjects = new ArrayList<>();
        tallies.forEach((process, tally) -> {
            Statistics.Subject all = tally.summary(Span.of(first, last), new Tally.Detail(0, 50));
            Statistics.Identity who = all.identity();
            subjects.add(new Statistics.Subject(
                    new Statistics.Identity(
                            who.id(), "", who.pid(), processNames.getOrDefault(process, ""), -1, false, 0),
                    all.watched(),
                    false,
                    all.threads(),
                    all.main(),
                    all.functions(),
                    all.stacks(),
                    all.tables(),
                    all.devices().stream()
                            .map(device -> new Statistics.Device(
                                    device.index(),
                                    device.busy(),
                                    device.exposed(),
                                    device.idle(),
                                    device.gaps().stream()
                                            .map(gap ->
                                                    new Statistics.Gap(gap.start() - first, gap.duration(), gap.host()))
                                            .toList()))
                            .toList()));
        });
        return new Statistics(
                Statistics.FORMAT,
                0,
                last - first,
                "full",
                0,
                List.of(new Statistics.Outcome("", "file", excerpts.offered(), lost, problem)),
                subjects);
    }
}
