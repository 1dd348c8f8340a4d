package checkrun.cli;

import checkrun.record.Status;
import checkrun.text.Printable;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Progress for a pipe or a log: plain lines, one for each stage of each host. */
final class LineProgress implements Progress {
    private static final Duration BETWEEN_LINES = Duration.ofSeconds(5);

    private final Console console;
    private final boolean verbose;
    private final Map<String, Long> lastLine = new ConcurrentHashMap<>();

    LineProgress(Console console, boolean verbose) {
        this.console = console;
        this.verbose = verbose;
    }

    @Override
    public void checkStarted(String host, String stage, String check) {
        if (verbose) {
            print(host, stage + "/" + check + " started");
        }
    }

    @Override
    public void progress(String host, String check, String line) {
        long now = System.nanoTime();
        Long last = lastLine.get(host);
        if (last == null || now - last >= BETWEEN_LINES.toNanos()) {
            lastLine.put(host, now);
            print(host, check + ": " + line);
        }
    }

    @Override
    public void stageFinished(String host, String stage, Status status) {
        if (verbose || (status != Status.BLOCKED && status != Status.SKIPPED)) {
            print(host, stage + " " + status.label());
        }
    }

    private void print(String host, String text) {
        console.complain(Printable.line(host + ": " + text));
    }

    @Override
    public void close() {}
}
