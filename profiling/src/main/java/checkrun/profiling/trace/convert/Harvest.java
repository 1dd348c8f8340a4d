package checkrun.profiling.trace.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import checkrun.profiling.file.ChromeTrace;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.file.Tree;
import checkrun.profiling.measure.Numbers;
import checkrun.profiling.measure.Span;
import checkrun.profiling.trace.collect.Collectors;
import checkrun.profiling.trace.collect.Machine;
import checkrun.profiling.trace.collect.Target;
import checkrun.profiling.trace.collect.Transfer;
import checkrun.profiling.trace.record.Kind;
import checkrun.profiling.trace.record.Probe;
import checkrun.profiling.trace.record.Slice;
import checkrun.profiling.trace.record.Statistics;
import checkrun.profiling.trace.record.Tally;
import checkrun.profiling.trace.record.TraceWriter;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Fetches what one machine's collectors wrote, and turns it into events and statistics. */
public final class Harvest {
    private static final Pattern SAMPLES = Pattern.compile("Samples: (\\d+) Errors: (\\d+)");
    private static final String SMALL_FILES = """
            for file in *; do
              [ -f "$file" ] || continue
              printf '\\n@@ %s %s\\n' "$file" $(($(wc -c <"$file")))
              case $file in *.start | *.err | stacks.*.out | active.*.out | gil.*.out | unsampled) head -c 4000 "$file" ;; esac
            done
            """;

    public record Crop(List<Statistics.Outcome> probes, List<Statistics.Subject> processes, long end) {}

    private final Collectors collectors;
    private final Map<String, Long> sizes = new TreeMap<>();
    private final Map<String, String> texts = new HashMap<>();
    private final Map<Probe, Gain> gains = new EnumMap<>(Probe.class);

    private Harvest(Collectors collectors) {
        this.collectors = collectors;
        for (String block : collectors.machine().run(SMALL_FILES).out().split("\n@@ ", -1)) {
            Matcher head = Pattern.compile("(\\S+) (\\d+)\n?").matcher(block);
            if (head.lookingAt()) {
                sizes.put(head.group(1), Long.valueOf(head.group(2)));
                texts.put(head.group(1), block.substring(head.end()));
            }
        }
        collectors.order().probes().forEach(probe -> collectors.problems(probe).forEach(of(probe)::problem));
    }

    /** How far a machine's wall clock is ahead of this one's, by the quickest of a few readings. */
    public static long clockOffset(Machine machine) {
        long quickest = Long.MAX_VALUE;
        long offset = 0;
        for (int i = 0; i < 5; i++) {
            long before = now();
            long there = HostTrace.wall(machine.run("date +%s%N").out());
            long trip = now() - before;
            if (trip < quickest) {
                quickest = trip;
                // Within the trip, the clocks may well agree.
                offset = there >= before && there <= before + trip ? 0 : there - before - trip / 2;
            }
        }
        return offset;
    }

    public static long now() {
        return ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
    }

    /**
     * @param index makes its processes' ids unique in the trace
     * @param zero what its wall clock showed when the capture began
     */
    public static Crop of(
            Collectors collectors,
            String host,
            int index,
            long zero,
            TraceWriter writer,
            IntFunction<Tally.Detail> detail) {
        Harvest harvest = new Harvest(collectors);
        Map<Integer, Target> targets = new LinkedHashMap<>();
        Stream.concat(collectors.survey().targets().stream(), Target.parse(harvest.whole("processes")).stream())
                .forEach(target -> targets.putIfAbsent(target.pid(), target));
        HostTrace trace = new HostTrace(host, index, zero, List.copyOf(targets.values()), writer);
        ThreadCounters counters = new ThreadCounters();
        harvest.lines("threads", counters::read);
        Span watched = counters.watched()
                .orElseThrow(() -> ProfileException.unusable("the capture did not run; is its temporary folder full?"));
        trace.watched(Span.of(Math.max(0, trace.time(watched.start())), Math.max(1, trace.time(watched.end()))));
        harvest.readSamples(trace);
        harvest.passOverLaunchers(trace, targets.values());
        counters.addTo(trace);
        Stream.of(Probe.CPU, Probe.GC, Probe.CUDA_API)
                .forEach(probe -> harvest.names(probe.key() + "(\\.\\d+)?", ".bt")
                        .forEach(name -> harvest.readProgram(trace, probe, name)));
        harvest.names("gpu\\.\\d+", ".err").forEach(name -> harvest.readTracer(trace, name));
        Tally.Detail kept = detail.apply(trace.processes().size());
        return new Crop(
                collectors.order().probes().stream()
                        .sorted()
                        .map(probe -> harvest.of(probe).outcome(host, probe))
                        .toList(),
                trace.processes().stream()
                        .map(tally -> tally.summary(trace.window(), kept))
                        .toList(),
                trace.window().end());
    }

    /** Children that Python itself started have no RANK in the environment that /proc shows. */
    private void passOverLaunchers(HostTrace trace, Collection<Target> targets) {
        for (Target parent : targets) {
            Tally launcher = trace.process(parent.pid());
            if (launcher.identity().leads() && launcher.stacks().isJoining()) {
                launcher.lead(false);
                targets.stream()
                        .filter(child -> child.parent() == parent.pid()
                                && !child.command().contains("resource_tracker"))
                        .map(child -> trace.process(child.pid()))
                        .forEach(child -> child.lead(!child.stacks().isLoader()));
            }
        }
    }

    private Gain of(Probe probe) {
        return gains.computeIfAbsent(probe, key -> new Gain());
    }

    private List<String> names(String pattern, String suffix) {
        return sizes.keySet().stream()
                .filter(name -> name.matches(pattern + Pattern.quote(suffix)))
                .map(name -> name.substring(0, name.length() - suffix.length()))
                .toList();
    }

    private static int pid(String name) {
        return Integer.parseInt(name.substring(name.indexOf('.') + 1));
    }

    private String text(String name) {
        return texts.getOrDefault(name, "");
    }

    private String whole(String name) {
        StringBuilder text = new StringBuilder();
        lines(name, line -> text.append(line).append('\n'));
        return text.toString();
    }

    private void lines(String name, Consumer<String> reader) {
        if (sizes.getOrDefault(name, 0L) > 0) {
            // The last line of a file that reached its size is cut.
            Iterator<String> lines = new BufferedReader(
                            new InputStreamReader(Transfer.download(collectors.machine(), name), UTF_8))
                    .lines()
                    .iterator();
            while (lines.hasNext()) {
                String line = lines.next();
                if (lines.hasNext() || !isFull(name)) {
                    reader.accept(line);
                }
            }
        }
    }

    private boolean isFull(String name) {
        return sizes.getOrDefault(name, 0L) >= collectors.share();
    }

    private void readSamples(HostTrace trace) {
        Gain stacks = of(Probe.PYSTACK);
        SpyOutput samples = new SpyOutput(trace);
        double rate = collectors.order().sideHertz();
        for (String name : names("stacks\\.\\d+", ".start")) {
            if (sizes.getOrDefault(name + ".data", 0L) == 0) {
                samplerFailed(name, stacks);
            } else {
                rate = Math.min(rate, readTimeline(trace, samples, name));
            }
        }
        long interval = (long) (1e9 / Math.max(1, rate));
        for (String name : names("(active|gil)\\.\\d+", ".data")) {
            lines(
                    name + ".data",
                    line -> stacks.lose(samples.readCount(line, pid(name), interval, name.startsWith("gil"))));
        }
        if (sizes.containsKey("unsampled")) {
            stacks.problem("only the first 128 Python processes have a timeline");
        }
        if (collectors.order().probes().contains(Probe.PYSTACK) && stacks.isBlank()) {
            stacks.problem(
                    names("stacks\\.\\d+", ".start").isEmpty()
                            ? "no chosen process runs Python"
                                    + (collectors.survey().root()
                                            ? ""
                                            : ", or it is another user's; then use sudo or -b")
                            : "py-spy found no thread that runs Python code");
        }
    }

    /** @return the samples a second that py-spy managed, if deep stacks held it back; it does not report those that it missed */
    private double readTimeline(HostTrace trace, SpyOutput samples, String name) {
        Gain stacks = of(Probe.PYSTACK);
        String start = text(name + ".start").strip();
        Matcher counts = SAMPLES.matcher(text(name + ".out"));
        long taken = counts.find() ? Long.parseLong(counts.group(1)) : 0;
        long failed = taken > 0 ? Long.parseLong(counts.group(2)) : 0;
        stacks.count(taken);
        stacks.lose(failed);
        try {
            double seconds = 1e-9
                    * (double) samples.readTimeline(
                            Path.of(name),
                            Transfer.download(collectors.machine(), name + ".data"),
                            pid(name),
                            trace.time(HostTrace.wall(start)));
            long due = (long) (seconds * (double) new Tree(start.replaceFirst(".* ", "")).whole(0));
            if (seconds > 1 && (taken + failed) * 10 < due * 9) {
                stacks.lose(due - taken - failed);
                return (double) (taken + failed) / seconds;
            }
        } catch (ProfileException e) {
            stacks.count(1);
            stacks.problem(
                    isFull(name + ".data")
                            ? "the stacks of pid " + pid(name) + " reached their share of --max-mb, and stop there"
                            : e.getMessage());
        }
        return Double.POSITIVE_INFINITY;
    }

    private void samplerFailed(String name, Gain stacks) {
        String said = (text(name + ".err") + text(name + ".out"))
                .lines()
                .map(line -> line.replaceFirst("^(py-spy>|Error:) ?", "").strip())
                .filter(line -> !line.isEmpty() && !line.startsWith("Sampling process"))
                .findFirst()
                .orElse("it was stopped, perhaps at its share of --max-mb");
        if (said.toLowerCase(Locale.ROOT).matches(".*(permission|not permitted).*")) {
            stacks.problem(
                    "py-spy may not read the process; use sudo or -b, and in a container add the capability SYS_PTRACE");
        } else if (collectors.survey().targets().stream().anyMatch(target -> target.pid() == pid(name))) {
            // A child that came later has often just gone again.
            stacks.problem("py-spy failed on pid " + pid(name) + ": " + said);
        }
    }

    private void readProgram(HostTrace trace, Probe probe, String name) {
        KernelEvents events = new KernelEvents(trace, of(probe));
        lines(name + ".out", events::read);
        KernelEvents.LOST
                .matcher(text(name + ".err"))
                .results()
                .forEach(lost -> of(probe).lose(Long.parseLong(lost.group(1))));
        if (!events.attached()) {
            // Its complaint about locked memory does no harm.
            of(probe)
                    .problem("bpftrace could not attach: "
                            + text(name + ".err")
                                    .lines()
                                    .filter(line -> !line.isBlank() && !line.contains("RLIMIT_MEMLOCK"))
                                    .findFirst()
                                    .orElse("it was not ready in time")
                            + "; it needs a kernel with eBPF tracing that is not locked down");
        } else if (isFull(name + ".out")) {
            of(probe)
                    .problem("its events reached their share of --max-mb after "
                            + Numbers.rounded((double) events.reached() / 1e9, 1) + " s, and stop there");
        }
    }

    private void readTracer(HostTrace trace, String name) {
        Gain gpu = of(Probe.GPU);
        int pid = pid(name);
        if (!sizes.containsKey(name + ".data")) {
            gpu.problem("the tracer in pid " + pid
                    + (text(name + ".err").isBlank()
                            ? " did not answer; it starts with the process's first use of a GPU, and writes to /tmp"
                            : " could not be asked, as when another capture is running: "
                                    + text(name + ".err").strip()));
            return;
        }
        try {
            ChromeTrace.read(
                    Path.of(name),
                    Transfer.download(collectors.machine(), name + ".data"),
                    Set.of("device", "bytes", "lost", "failure"),
                    event -> {
                        gpu.lose(event.argument("lost").whole(0));
                        if (!event.argument("failure").text().isEmpty()) {
                            gpu.problem("the tracer in pid " + pid + " could not start: "
                                    + event.argument("failure").text() + "; only one profiler at a time can use a GPU");
                        }
                        int device = (int) event.argument("device").whole(0);
                        if (event.phase().equals("X")
                                && trace.add(
                                        pid,
                                        new Slice(
                                                trace.process(pid).identity().id(),
                                                "GPU " + device + " stream " + event.thread(),
                                                Kind.of(event.category(), event.name()),
                                                event.name(),
                                                trace.time(event.start()),
                                                trace.time(event.end()),
                                                device,
                                                event.argument("bytes").whole(0)))) {
                            gpu.count(1);
                        }
                    });
        } catch (ProfileException e) {
            gpu.problem("the events of pid " + pid + " end early: " + e.getMessage());
            trace.process(pid).endsEarly();
        }
        // The tracer writes whole lines, and so stops just short of its share.
        if (sizes.getOrDefault(name + ".data", 0L) + 4096 >= collectors.share()) {
            gpu.problem("the events of pid " + pid + " reached their share of --max-mb, and stop there");
            trace.process(pid).endsEarly();
        }
    }
}
