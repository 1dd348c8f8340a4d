package checkrun.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import checkrun.plan.Plan;
import checkrun.playbook.Stage;
import checkrun.record.Status;
import checkrun.text.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Progress for a terminal: a grid of hosts and stages that is drawn over itself, and erased at the end. */
final class LiveProgress implements Progress {
    // Fewer than any terminal has, since what has scrolled off cannot be drawn over.
    private static final int MAX_ROWS = 12;
    private static final String CSI = "\033[";
    private static final Map<Status, String> COLOURS = Map.of(
            Status.PASSED,
            "32",
            Status.WARNED,
            "33",
            Status.FAILED,
            "31",
            Status.UNKNOWN,
            "35",
            Status.UNREACHABLE,
            "35",
            Status.BLOCKED,
            "2",
            Status.SKIPPED,
            "2");

    private static final class Row {
        final Map<String, Status> finished = new HashMap<>();

        @Nullable
        String stage;

        String activity = "";
        long since;
    }

    private final Console console;
    private final List<String> stages;
    private final Map<String, Row> rows = new LinkedHashMap<>();
    private final ScheduledExecutorService painter = Executors.newSingleThreadScheduledExecutor();
    private int drawn;

    @SuppressWarnings("FutureReturnValueIgnored")
    LiveProgress(Console console, Plan plan) {
        this.console = console;
        this.stages = plan.playbook().stages().stream().map(Stage::id).toList();
        plan.hosts().forEach(host -> rows.put(host.name(), new Row()));
        painter.scheduleWithFixedDelay(this::paint, 0, 150, TimeUnit.MILLISECONDS);
    }

    @Override
    public synchronized void checkStarted(String host, String stage, String check) {
        Row row = requireNonNull(rows.get(host));
        row.stage = stage;
        row.activity = check;
        row.since = System.nanoTime();
    }

    @Override
    public synchronized void progress(String host, String check, String line) {
        requireNonNull(rows.get(host)).activity = check + ": " + line;
    }

    @Override
    public synchronized void stageFinished(String host, String stage, Status status) {
        Row row = requireNonNull(rows.get(host));
        row.finished.merge(stage, status, Status::worse);
        row.stage = null;
    }

    private synchronized void paint() {
        if (painter.isShutdown()) {
            return;
        }
        List<String> shown = rows.keySet().stream()
                .sorted(Comparator.comparing(
                        host -> rows.size() > MAX_ROWS && requireNonNull(rows.get(host)).stage == null))
                .limit(MAX_ROWS)
                .toList();
        int width = Math.max(
                4, rows.keySet().stream().mapToInt(String::length).max().orElse(0));
        List<String> lines = new ArrayList<>();
        lines.add(pad("host", width)
                + stages.stream().map(stage -> cell(stage, stage)).collect(joining()));
        shown.forEach(host -> lines.add(pad(Printable.line(host), width) + describe(requireNonNull(rows.get(host)))));
        long done = rows.values().stream()
                .filter(row -> row.stage == null && row.finished.size() == stages.size())
                .count();
        long stopped = rows.values().stream()
                .filter(row -> row.finished.values().stream().anyMatch(Status::isProblem))
                .count();
        lines.add(
                done + " of " + rows.size() + " hosts done" + (stopped > 0 ? ", " + stopped + " with a problem" : ""));
        // Line wrapping is off while drawing, or a long line would upset the count.
        console.err().print(erase() + CSI + "?7l" + String.join("\n", lines) + CSI + "?7h\n");
        drawn = lines.size();
    }

    private String describe(Row row) {
        StringBuilder line = new StringBuilder();
        for (String stage : stages) {
            Status status = stage.equals(row.stage) ? null : row.finished.get(stage);
            String text = cell(stage, status != null ? status.label() : stage.equals(row.stage) ? "running" : ".");
            line.append(
                    status != null && console.allowsColour()
                            ? CSI + COLOURS.get(status) + "m" + text + CSI + "0m"
                            : text);
        }
        if (row.stage != null) {
            line.append(" ")
                    .append((System.nanoTime() - row.since) / 1_000_000_000)
                    .append("s ")
                    .append(Printable.line(row.activity));
        }
        return line.toString();
    }

    private static String cell(String stage, String text) {
        return " " + pad(text, Math.max(7, stage.length()));
    }

    private static String pad(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()) + 1);
    }

    private String erase() {
        return drawn == 0 ? "" : "\r" + CSI + drawn + "A" + CSI + "J";
    }

    @Override
    public synchronized void close() {
        painter.shutdown();
        console.err().print(erase());
        drawn = 0;
    }
}
