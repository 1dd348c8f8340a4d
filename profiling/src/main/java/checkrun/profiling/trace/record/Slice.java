package checkrun.profiling.trace.record;

import checkrun.profiling.measure.Span;
import java.util.Optional;

/**
 * One event, in nanoseconds from the start of the capture.
 *
 * @param process its id in the trace
 * @param device -1 on the host
 */
public record Slice(long process, String track, Kind kind, String name, long start, long end, int device, long bytes)
        implements Span {
    public static Slice onThread(long process, String thread, Kind kind, String name, long start, long end) {
        return new Slice(process, kind.track(thread), kind, name, start, end, -1, 0);
    }

    /** Nothing if it lies outside. */
    public Optional<Slice> within(Span window) {
        if (end < window.start() || start > window.end() || end < start) {
            return Optional.empty();
        }
        return Optional.of(
                window.contains(this)
                        ? this
                        : new Slice(
                                process,
                                track,
                                kind,
                                name,
                                Math.max(start, window.start()),
                                Math.min(end, window.end()),
                                device,
                                bytes));
    }
}
