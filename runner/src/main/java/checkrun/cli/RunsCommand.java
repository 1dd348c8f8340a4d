package checkrun.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import checkrun.history.Pruning;
import checkrun.history.Runs;
import checkrun.input.BadInputException;
import checkrun.input.Source;
import checkrun.record.Json;
import checkrun.record.RunRecord;
import checkrun.record.Verdict;
import checkrun.report.Listings;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code checkrun runs}. */
@Command(name = "runs", description = "List the recorded runs, the newest first, or prune them.", sortOptions = false)
final class RunsCommand implements Callable<Integer> {
    enum Action {
        LIST,
        PRUNE
    }

    /** @param status "damaged" for a record that cannot be read */
    record Listed(
            String id,
            String started,
            String playbook,
            String status,
            int ready,
            int hosts,
            boolean complete,
            boolean simulated,
            @Nullable String replayOf,
            String record) {}

    @Parameters(arity = "0..1", paramLabel = "list|prune", description = "What to do (default: list).")
    private Action action = Action.LIST;

    @Option(names = "--keep", paramLabel = "N", description = "For prune: keep the newest N runs.")
    private @Nullable Integer keep;

    @Option(
            names = "--older-than",
            paramLabel = "AGE",
            description = "For prune: remove only runs older than this, such as 30d or 12h.")
    private @Nullable String olderThan;

    @Option(names = "--dry-run", description = "For prune: say what would go, and remove nothing.")
    private boolean dryRun;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "table|json",
            description = "What to print (default: table).")
    private Output output = Output.TABLE;

    @Mixin
    private RunsFolder folder = new RunsFolder();

    private final Console console;

    RunsCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws BadInputException {
        Runs runs = new Runs(folder.of(console));
        if (action == Action.PRUNE) {
            return prune(runs);
        }
        if (keep != null || olderThan != null || dryRun) {
            throw new BadInputException("--keep, --older-than and --dry-run go with 'checkrun runs prune'");
        }
        List<Listed> listed = runs.all().map(RunsCommand::listed).toList();
        if (output == Output.JSON) {
            console.out().print(Json.pretty(Map.of("runs", listed)));
        } else if (listed.isEmpty()) {
            console.complain("checkrun: there are no runs in " + runs.folder());
        } else {
            console.out()
                    .print(Listings.table(listed.stream().map(RunsCommand::row).toList()));
        }
        return ExitCode.OK;
    }

    private static Listed listed(Runs.Stored stored) {
        try {
            Verdict run = Verdict.of(RunRecord.read(stored.folder()));
            return new Listed(
                    stored.id(),
                    run.started(),
                    run.playbook(),
                    run.status().label(),
                    run.gate().ready(),
                    run.hosts().size(),
                    run.complete(),
                    run.simulated(),
                    run.replayOf(),
                    run.record());
        } catch (IOException e) {
            return new Listed(
                    stored.id(),
                    "",
                    "",
                    "damaged",
                    0,
                    0,
                    false,
                    false,
                    null,
                    stored.folder().toString());
        }
    }

    private static Map<String, String> row(Listed run) {
        Map<String, String> row = new LinkedHashMap<>();
        row.put("id", run.id());
        row.put("status", run.status());
        row.put("ready", run.ready() + "/" + run.hosts());
        row.put(
                "playbook",
                run.playbook()
                        + (run.simulated() ? " (simulated)" : "")
                        + (run.complete() || run.hosts() == 0 ? "" : " (incomplete)")
                        + (run.replayOf() == null ? "" : " (a replay of " + run.replayOf() + ")"));
        return row;
    }

    private int prune(Runs runs) throws BadInputException {
        if ((keep == null && olderThan == null) || (keep != null && keep < 0)) {
            throw new BadInputException("say what to prune: --keep N, from 0 up, or --older-than AGE, or both");
        }
        if (olderThan != null && !olderThan.matches("\\d{1,5}[dh]")) {
            throw new BadInputException(
                    "--older-than: expected days or hours, such as 30d or 12h, not '" + olderThan + "'");
        }
        Duration age = olderThan == null
                ? Duration.ZERO
                : Duration.parse(olderThan.endsWith("d") ? "P" + olderThan : "PT" + olderThan);
        List<String> gone = new ArrayList<>();
        int code = ExitCode.OK;
        for (Runs.Stored run : new Pruning(requireNonNullElse(keep, 0), age).choose(runs, Instant.now())) {
            try {
                if (!dryRun && !Pruning.remove(run.folder())) {
                    console.complain("warning: " + run.folder() + " stays, for files in it that are not checkrun's");
                }
                gone.add(run.id());
            } catch (IOException e) {
                console.complain("checkrun: cannot remove " + run.folder() + ": " + Source.reason(e));
                code = ExitCode.BROKEN;
            }
        }
        console.out()
                .print(
                        output == Output.JSON
                                ? Json.pretty(Map.of("removed", gone, "dry_run", dryRun))
                                : gone.stream()
                                        .map(id -> (dryRun ? "would remove " : "removed ") + id + "\n")
                                        .collect(joining()));
        return code;
    }
}
