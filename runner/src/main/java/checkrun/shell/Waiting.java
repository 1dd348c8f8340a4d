package checkrun.shell;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Bounded waits. */
public final class Waiting {
    private Waiting() {}

    /** Whether the future is done, after at most a tenth of a second. */
    static boolean briefly(Future<?> future) {
        try {
            future.get(100, TimeUnit.MILLISECONDS);
        } catch (TimeoutException | CancellationException | ExecutionException | InterruptedException ignored) {
            // Nothing interrupts these threads, and the caller takes the outcome from the future.
        }
        return future.isDone();
    }

    static boolean upTo(Future<?> future, Duration limit, Watch watch) {
        long start = System.nanoTime();
        while (!briefly(future)) {
            if (watch.cancelled() || System.nanoTime() - start >= limit.toNanos()) {
                return false;
            }
        }
        return true;
    }

    public static void pause(Duration length, Watch watch) {
        upTo(new CompletableFuture<>(), length, watch);
    }
}
