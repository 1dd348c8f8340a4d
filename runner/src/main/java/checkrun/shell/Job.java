package checkrun.shell;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A command that was started on a target. */
public final class Job {
    // The agent needs three seconds after the grace period to see that SIGKILL did not work.
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    final String id;
    final Capture stdout = new Capture();
    final Capture stderr = new Capture();
    final boolean foreground;

    private final Runnable cancel;
    private final Runnable abandon;
    private final Duration grace;
    private final long started = System.nanoTime();
    private final Duration timeout;
    private final AtomicInteger openStreams = new AtomicInteger(2);
    private final CompletableFuture<List<String>> end = new CompletableFuture<>();
    private volatile boolean begun;
    private volatile boolean late;
    private volatile @Nullable Job guest;

    Job(String id, Duration timeout, Duration grace, boolean foreground, Runnable cancel, Runnable abandon) {
        this.id = id;
        this.timeout = timeout;
        this.grace = grace;
        this.foreground = foreground;
        this.cancel = cancel;
        this.abandon = abandon;
        whenEnded(this::endGuest);
    }

    /** The end counts once it has come on both streams, behind all output. */
    void streamEnded(List<String> report) {
        if (openStreams.decrementAndGet() == 0) {
            end.complete(report);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    void whenEnded(Runnable action) {
        end.thenRun(action);
    }

    /** This job is a worker. If it ends before the command has, its end is the command's. */
    void answerFor(Job command) {
        guest = command;
        endGuest();
    }

    private void endGuest() {
        Job command = guest;
        if (command != null && end.isDone()) {
            List<String> report = end.join();
            command.end.complete(
                    command.begun
                            ? report
                            : Stream.concat(
                                            Stream.of("stopped"),
                                            report.stream().skip(1))
                                    .toList());
        }
    }

    void markBegun() {
        begun = true;
    }

    boolean hasBegun() {
        return begun;
    }

    void markLate() {
        late = true;
        Job command = guest;
        if (command != null) {
            command.late = true;
        }
    }

    void lose() {
        end.complete(List.of("lost", "-1"));
    }

    boolean hasEnded() {
        return end.isDone();
    }

    void awaitBriefly() {
        Waiting.briefly(end);
    }

    /** Waits for the end, which the deadline or the watch may bring about. */
    public Completion await(Watch watch) {
        String shown = "";
        while (!Waiting.briefly(end)) {
            if (watch.cancelled()) {
                return stop();
            }
            if (isOverdue()) {
                return stopAs(Completion.Ending.TIMED_OUT);
            }
            String line = stdout.lastLine().isEmpty() ? stderr.lastLine() : stdout.lastLine();
            if (!line.equals(shown)) {
                watch.progress(line);
                shown = line;
            }
        }
        // The target stops a command unasked at its deadline, and before that only when the agent itself is ending.
        return completion(isOverdue() ? Completion.Ending.TIMED_OUT : Completion.Ending.LOST);
    }

    private boolean isOverdue() {
        return !timeout.isZero() && System.nanoTime() - started >= timeout.toNanos();
    }

    public Completion stop() {
        return stopAs(Completion.Ending.CANCELLED);
    }

    private Completion stopAs(Completion.Ending why) {
        cancel.run();
        if (Waiting.upTo(end, grace.plus(PATIENCE), Watch.PATIENT)) {
            return completion(why);
        }
        abandon.run();
        return completion(why)
                .withEnding(
                        late && why == Completion.Ending.TIMED_OUT ? Completion.Ending.STUCK : Completion.Ending.LOST);
    }

    private Completion completion(Completion.Ending ifStopped) {
        List<String> report = end.join();
        Completion.Ending ending = switch (report.get(0)) {
            case "exited" -> Completion.Ending.EXITED;
            case "stopped" -> ifStopped;
            case "unprepared" -> Completion.Ending.UNPREPARED;
            default -> Completion.Ending.LOST;
        };
        return new Completion(
                ending,
                Integer.parseInt(report.get(1)),
                stdout.text(),
                stderr.text(),
                stdout.isCut() || stderr.isCut(),
                report.stream().skip(2).map(Long::valueOf).toList());
    }
}
