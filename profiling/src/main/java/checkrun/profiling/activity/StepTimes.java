package checkrun.profiling.activity;

import checkrun.profiling.measure.Coverage;
import checkrun.profiling.measure.Span;

/**
 * One rank's step in nanoseconds. But for the overlap, which is a part of computing, they add up to its length.
 *
 * @param exposed communication that no kernel hid, waiting included
 * @param preparing from the host's start of the step to the device's
 */
public record StepTimes(String step, long computing, long overlapped, long exposed, long free, long preparing) {
    public static StepTimes within(String step, Span window, Coverage compute, Coverage communication) {
        long computing = compute.length(window);
        long overlapped = communication.shared(compute, window);
        long exposed = communication.length(window) - overlapped;
        return new StepTimes(step, computing, overlapped, exposed, window.duration() - computing - exposed, 0);
    }

    public long idle() {
        return free + preparing;
    }

    /** The time that it did not spend on, or waiting for, other ranks. */
    public long own() {
        return computing + idle();
    }

    public long length() {
        return own() + exposed;
    }
}
