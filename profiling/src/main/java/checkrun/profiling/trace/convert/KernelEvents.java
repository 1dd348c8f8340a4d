package checkrun.profiling.trace.convert;

import checkrun.profiling.trace.record.Kind;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the lines that one bpftrace program printed. */
final class KernelEvents {
    static final Pattern LOST = Pattern.compile("Lost (\\d+) events");

    private final HostTrace trace;
    private final Gain gain;
    private final Map<Long, Long> runningSince = new HashMap<>();
    private long toTrace;
    private boolean attached;
    private long reached;

    KernelEvents(HostTrace trace, Gain gain) {
        this.trace = trace;
        this.gain = gain;
    }

    boolean attached() {
        return attached;
    }

    /** The time of the last event. */
    long reached() {
        return reached;
    }

    void read(String line) {
        String[] words = line.split(" ", -1);
        try {
            if (words[0].equals("clock") && words.length == 3) {
                attached = true;
                toTrace = trace.time(Long.parseLong(words[2]) * 1000) - Long.parseLong(words[1]);
            } else if (words[0].equals("Lost") && words.length > 1) {
                gain.lose(Long.parseLong(words[1]));
                // A thread's next event no longer follows its last.
                runningSince.clear();
            } else if (words[0].equals("missed") && words.length == 2) {
                // The kernel skips a probe that fires inside another.
                gain.lose(1);
                runningSince.remove(Long.valueOf(words[1]));
            } else if (attached && words.length == (words[0].equals("off") ? 7 : 6)) {
                event(
                        words[0],
                        Arrays.stream(words).skip(1).mapToLong(Long::parseLong).toArray());
            }
        } catch (NumberFormatException e) {
            gain.lose(1);
        }
    }

    private void event(String kind, long[] fields) {
        int pid = (int) fields[0];
        String thread = trace.thread(fields[1], "");
        long start = fields[2] + toTrace;
        long end = fields[3] + toTrace;
        reached = Math.max(reached, end);
        if (!kind.equals("off")) {
            boolean gc = kind.equals("gc");
            String name = !gc
                    ? kind.replace("call:", "")
                    : fields[4] >= 0 && fields[4] <= 2 ? "generation " + fields[4] : "collection";
            gain.count(trace.add(pid, thread, gc ? Kind.GC : Kind.CALL, name, start, end) ? 1 : 0);
            return;
        }
        Long running = runningSince.put(fields[1], end);
        if (running != null) {
            trace.add(pid, thread, Kind.ON_CPU, "running", running, start);
        }
        // A thread that was preempted is ready from the start; one that slept, from its wake-up.
        boolean slept = (fields[5] & 0xff) != 0;
        long ready = !slept ? start : fields[4] == 0 ? end : Math.max(start, Math.min(end, fields[4] + toTrace));
        boolean counted = ready > start
                && trace.add(
                        pid,
                        thread,
                        Kind.OFF_CPU,
                        (fields[5] & 2) != 0 ? "blocked, as on a disk" : "sleeping",
                        start,
                        ready);
        counted |= end > ready && trace.add(pid, thread, Kind.RUN_QUEUE, "waiting for a core", ready, end);
        gain.count(counted ? 1 : 0);
    }
}
