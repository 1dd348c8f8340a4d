package checkrun.cli;

import checkrun.history.OpenRun;
import checkrun.input.BadInputException;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.plan.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code checkrun play}. */
@Command(
        name = "play",
        description = "Run a playbook on this machine or on the hosts of an inventory.",
        sortOptions = false,
        abbreviateSynopsis = true,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:the gate is met: by default, nothing is worse than a warning",
            "1:a check failed",
            "2:bad input; nothing ran",
            "3:nothing failed, but something is unknown or unreachable",
            "4:checkrun broke, or could not write its record",
            "130, 143:interrupted"
        })
final class PlayCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PLAYBOOK", description = "A YAML file, or a built-in such as preflight.yaml.")
    private String playbook = "";

    @Option(
            names = "--stages",
            split = ",",
            paramLabel = "STAGE",
            description = "Run only these stages, and the checks that they need.")
    private List<String> stages = new ArrayList<>();

    @Option(
            names = "--skip-stages",
            split = ",",
            paramLabel = "STAGE",
            description = "Leave these stages out, but for checks that others need.")
    private List<String> skipStages = new ArrayList<>();

    @Option(names = "--start-at", paramLabel = "STAGE", description = "Leave out the stages before this one, likewise.")
    private @Nullable String startAt;

    @Option(
            names = "--checks",
            split = ",",
            paramLabel = "CHECK",
            description = "Run only these checks, and those that they need.")
    private List<String> checks = new ArrayList<>();

    @Option(names = "--fail-fast", description = "Stop all hosts at the first problem.")
    private boolean failFast;

    @Option(names = "--keep-going", description = "Run a host's later stages after a problem.")
    private boolean keepGoing;

    @Option(
            names = "--pairing",
            paramLabel = "neighbours|random[:SEED]|all|LABEL",
            description =
                    "Who meets whom: with a label such as rack, within and across its values (default: neighbours).")
    private String pairing = "neighbours";

    @Option(
            names = "--rerun",
            paramLabel = "RUN",
            description = "Test only the hosts that this run did not find ready, and merge the verdicts.")
    private @Nullable String rerun;

    @Mixin
    private RunOptions flags = new RunOptions();

    private final Console console;

    PlayCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws BadInputException {
        Problems problems = new Problems();
        if (failFast && keepGoing) {
            problems.error(Position.of("--fail-fast"), "it contradicts --keep-going");
        }
        PlanOptions.Choice choice = new PlanOptions.Choice(
                Source.find(playbook, "playbooks", problems),
                new Selection.Flags(stages, skipStages, startAt, checks),
                Map.of());
        try (OpenRun earlier = rerun == null ? null : flags.out.runs.open(console, rerun)) {
            return new Execution(
                            console,
                            flags,
                            new Execution.Manner(
                                    failFast, keepGoing, pairing, earlier == null ? null : earlier.record()))
                    .run(choice, problems, Execution.Ending.usual(false));
        }
    }
}
