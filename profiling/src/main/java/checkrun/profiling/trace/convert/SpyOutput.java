package checkrun.profiling.trace.convert;

import static java.util.Objects.requireNonNullElse;

import checkrun.profiling.file.ChromeTrace;
import checkrun.profiling.trace.record.Kind;
import checkrun.profiling.trace.record.Stacks;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads py-spy's two formats: a timeline of frames that begin and end, and counts of stacks. */
final class SpyOutput {
    private static final Pattern THREAD = Pattern.compile("(?s)thread \\((\\w+)\\)(?:: (.*))?");
    private static final Pattern COUNTED =
            Pattern.compile("(?:.*process (\\d+):.*?;)?thread \\((\\w+)\\)(?:: (.*?))?;([^;]* \\(.*\\)) (\\d+)");
    private static final Pattern FRAME = Pattern.compile("(.*?) \\((.*)\\)");

    /** A thread's open frames. Below them py-spy puts one that names the thread. */
    private static final class Open {
        private final List<String> frames = new ArrayList<>();
        private final Deque<Long> starts = new ArrayDeque<>();
        private String thread = "";
        private boolean main;
        private long since;
    }

    private final HostTrace trace;
    private final Map<String, String> names = new HashMap<>();

    SpyOutput(HostTrace trace) {
        this.trace = trace;
    }

    /** Such as "forward (torch/nn/modules/linear.py)". */
    private String frame(String function, String file) {
        return names.computeIfAbsent(function + "\n" + file, key -> {
            String inLibrary = file.replaceFirst(".*/((site|dist)-packages|lib/python3[.\\d]*t?)/", "");
            return function + " ("
                    + (inLibrary.startsWith("/") ? inLibrary.replaceFirst(".*/([^/]+/[^/]+)$", "$1") : inLibrary) + ")";
        });
    }

    /** Before Python 3.11, py-spy may know a thread only by its address. */
    private String thread(String id, @Nullable String name) {
        return id.matches("\\d{1,9}")
                ? trace.thread(Long.parseLong(id), requireNonNullElse(name, ""))
                : requireNonNullElse(name, "thread") + " (" + id + ")";
    }

    /**
     * @param started when py-spy did, in the trace's time. It counts from there.
     * @return the time that its threads were sampled, in all
     */
    long readTimeline(Path named, InputStream in, int pid, long started) {
        Map<String, Open> threads = new HashMap<>();
        long[] sampled = {0};
        ChromeTrace.read(named, in, Set.of("filename"), event -> {
            Open open = threads.computeIfAbsent(event.thread(), key -> new Open());
            long now = started + event.start();
            long held = trace.window().overlap(open.since, now);
            if (held > 0 && !open.frames.isEmpty()) {
                trace.process(pid).stacks().wall(open.thread, open.main, List.copyOf(open.frames), held);
            }
            sampled[0] += open.frames.isEmpty() ? 0 : now - open.since;
            open.since = now;
            Matcher thread = THREAD.matcher(event.name());
            if (event.argument("filename").text().isEmpty() && thread.matches()) {
                open.thread = thread(thread.group(1), thread.group(2));
                open.main = thread.group(1).equals(String.valueOf(pid)) || "MainThread".equals(thread.group(2));
            } else if (event.phase().equals("B")) {
                open.frames.add(frame(event.name(), event.argument("filename").text()));
                open.starts.push(now);
            } else if (event.phase().equals("E") && !open.frames.isEmpty()) {
                // A nanosecond for each level keeps a frame inside its caller where both begin and end together.
                int depth = open.frames.size() - 1;
                trace.add(
                        pid,
                        open.thread,
                        Kind.STACK,
                        open.frames.remove(depth),
                        Math.max(open.starts.pop(), trace.window().start()) + depth,
                        Math.min(now, trace.window().end()) - depth);
            }
        });
        return sampled[0];
    }

    /**
     * @param interval the time that one sample stands for
     * @return the samples that could not be read, as when a name holds a line break
     */
    long readCount(String line, int root, long interval, boolean ofGil) {
        Matcher match = COUNTED.matcher(line);
        if (!match.matches()) {
            return line.matches(".*\\) \\d{1,9}") && !line.matches(".*thread \\(\\w+\\)[^;]*")
                    ? Long.parseLong(line.substring(line.lastIndexOf(' ') + 1))
                    : 0;
        }
        List<String> frames = Arrays.stream(match.group(4).split("(?<=\\));"))
                .map(text -> {
                    Matcher frame = FRAME.matcher(text);
                    return frame.matches() ? frame(frame.group(1), frame.group(2)) : text;
                })
                .toList();
        Stacks stacks = trace.process(match.group(1) == null ? root : Integer.parseInt(match.group(1)))
                .stacks();
        long samples = Long.parseLong(match.group(5));
        if (ofGil) {
            stacks.gil(thread(match.group(2), match.group(3)), frames, samples, samples * interval);
        } else {
            stacks.cpu(thread(match.group(2), match.group(3)), frames, samples * interval);
        }
        return 0;
    }
}
