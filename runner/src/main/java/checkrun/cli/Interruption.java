package checkrun.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Holds the JVM back after SIGINT or SIGTERM until the hosts are cleaned up and the reports written. */
final class Interruption implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 90;

    private final CompletableFuture<Boolean> signalled = new CompletableFuture<>();
    private final CountDownLatch finished = new CountDownLatch(1);
    private final Thread hook;
    private volatile Runnable action = () -> {};

    Interruption(Console console) {
        hook = new Thread(() -> {
            console.complain("\ninterrupted: ending the commands on the hosts");
            signalled.complete(true);
            try {
                if (!finished.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                    console.complain("checkrun: some hosts did not answer; they clean up by themselves");
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The signal came first, and the JVM is about to exit with its code.
            signalled.complete(true);
        }
    }

    /** It replaces the one before. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void onSignal(Runnable stop) {
        action = stop;
        signalled.thenRun(() -> action.run());
    }

    @Override
    public void close() {
        finished.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException ignored) {
            // The JVM is shutting down, and will exit with the signal's code.
        }
    }
}
