package checkrun.profiling.trace.record;

import static java.util.Comparator.comparingLong;

import checkrun.profiling.measure.Coverage;
import checkrun.profiling.measure.Span;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Sums up one process. */
public final class Tally {
    private static final int GAPS = 10;
    private static final int DEVICES = 64;

    /** How much of each kind a summary keeps. */
    public record Detail(int stacks, int rows) {}

    private record Work(Coverage plain, Coverage communication) {}

    private final Stacks stacks = new Stacks();
    private final Map<Kind, Figures> tables = new EnumMap<>(Kind.class);
    private final Map<Integer, Work> devices = new TreeMap<>();
    private final Map<String, long[]> threads = new LinkedHashMap<>();
    private final Excerpts mainFrames = new Excerpts(4000);

    private Statistics.Identity identity;
    private boolean early;
    private long lastOnDevice;

    public Tally(Statistics.Identity identity) {
        this.identity = identity;
    }

    public Statistics.Identity identity() {
        return identity;
    }

    public Stacks stacks() {
        return stacks;
    }

    /** After the devices' last events, nothing is known of them. */
    public void endsEarly() {
        early = true;
    }

    public void lead(boolean leads) {
        identity = new Statistics.Identity(
                identity.id(),
                identity.host(),
                identity.pid(),
                identity.command(),
                identity.rank(),
                leads,
                identity.cores());
    }

    public void thread(String name, long running, long queued) {
        threads.put(name, new long[] {running, queued});
    }

    /** @return how many names it holds more than before */
    public int add(Slice slice) {
        Kind kind = slice.kind();
        if (kind == Kind.STACK && slice.track().startsWith("MainThread")) {
            mainFrames.add(slice);
        }
        if (kind.isOnDevice() && (devices.size() < DEVICES || devices.containsKey(slice.device()))) {
            lastOnDevice = Math.max(lastOnDevice, slice.end());
            Work work = devices.computeIfAbsent(slice.device(), key -> new Work(new Coverage(), new Coverage()));
            (kind == Kind.COMMUNICATION ? work.communication() : work.plain()).add(slice.start(), slice.end());
        }
        if (kind == Kind.STACK || kind == Kind.OTHER) {
            return 0;
        }
        Figures table = tables.computeIfAbsent(kind, key -> new Figures());
        int before = table.size();
        table.add(kind == Kind.RUN_QUEUE ? band(slice.duration()) : slice.name(), 1, slice.duration(), slice.bytes());
        return table.size() - before;
    }

    private static String band(long nanos) {
        return nanos < 100_000
                ? "under 0.1 ms"
                : nanos < 1_000_000
                        ? "0.1 to 1 ms"
                        : nanos < 10_000_000 ? "1 to 10 ms" : nanos < 100_000_000 ? "10 to 100 ms" : "over 100 ms";
    }

    public Statistics.Subject summary(Span window, Detail detail) {
        Map<String, List<Statistics.Figure>> figures = new LinkedHashMap<>();
        tables.forEach((kind, table) -> figures.put(kind.category(), table.top(detail.rows())));
        figures.put("gil", stacks.gilByFunction().top(detail.rows()));
        stacks.gilByThread().keySet().forEach(name -> threads.putIfAbsent(name, new long[2]));
        List<Statistics.Strand> strands = threads.entrySet().stream()
                .map(each -> new Statistics.Strand(
                        each.getKey(),
                        each.getValue()[0],
                        each.getValue()[1],
                        stacks.gilByThread().getOrDefault(each.getKey(), 0L)))
                .sorted(comparingLong(each -> -each.running() - each.queued()))
                .toList();
        return new Statistics.Subject(
                identity,
                window.duration(),
                stacks.isLoader(),
                fewer(strands, 2 * detail.rows()),
                stacks.main(identity.leads() ? 5 * detail.rows() : 0),
                stacks.functions(detail.rows()),
                stacks.top(detail.stacks()),
                figures,
                devices.entrySet().stream()
                        .map(each -> device(
                                each.getKey(), each.getValue(), early ? Span.of(window.start(), lastOnDevice) : window))
                        .toList());
    }

    private static List<Statistics.Strand> fewer(List<Statistics.Strand> all, int rows) {
        return all.size() <= rows + 1
                ? all
                : Stream.concat(
                                all.stream().limit(rows),
                                Stream.of(all.stream()
                                        .skip(rows)
                                        .reduce(
                                                new Statistics.Strand(
                                                        "(" + (all.size() - rows) + " other threads)", 0, 0, 0),
                                                (one, other) -> new Statistics.Strand(
                                                        one.name(),
                                                        one.running() + other.running(),
                                                        one.queued() + other.queued(),
                                                        one.gil() + other.gil()))))
                        .toList();
    }

    private Statistics.Device device(int index, Work work, Span window) {
        PriorityQueue<Span> longest = new PriorityQueue<>(comparingLong(Span::duration));
        work.plain()
                .eachGap(
                        window,
                        (start, end) -> work.communication().eachGap(Span.of(start, end), (from, to) -> {
                            if (longest.size() < GAPS
                                    || to - from > longest.element().duration()) {
                                longest.add(Span.of(from, to));
                            }
                            if (longest.size() > GAPS) {
                                longest.remove();
                            }
                        }));
        long busy = work.plain().length(window);
        long exposed =
                work.communication().length(window) - work.communication().shared(work.plain(), window);
        List<Slice> frames = mainFrames.slices();
        return new Statistics.Device(
                index,
                busy,
                exposed,
                window.duration() - busy - exposed,
                longest.stream()
                        .sorted(comparingLong(gap -> -gap.duration()))
                        .map(gap -> new Statistics.Gap(
                                gap.start(),
                                gap.duration(),
                                frames.stream()
                                        .filter(frame -> 2 * frame.overlap(gap.start(), gap.end()) >= gap.duration())
                                        .min(comparingLong(Slice::duration))
                                        .map(Slice::name)
                                        .orElse("")))
                        .toList());
    }
}
