package checkrun.cli;

import checkrun.baseline.Baseline;
import checkrun.baseline.BaselineFile;
import checkrun.baseline.BaselineReader;
import checkrun.baseline.Catalogue;
import checkrun.baseline.Survey;
import checkrun.input.BadInputException;
import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.record.HostVerdict;
import checkrun.record.Json;
import checkrun.record.Verdict;
import checkrun.report.SettingsListing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code checkrun collect}: the built-in playbook, and the baselines that it judges by. */
@Command(
        name = "collect",
        description = "List the configuration of this machine or a fleet, and mark what departs from a baseline.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class CollectCommand implements Callable<Integer> {
    @Option(names = "--baseline", description = "Print the recommended baseline, and touch no host.")
    private boolean printBaseline;

    @Option(names = "--save-baseline", paramLabel = "FILE", description = "Record a known-good node as editable YAML.")
    private @Nullable Path save;

    @Option(names = "--force", description = "Let --save-baseline replace its file.")
    private boolean force;

    @Option(names = "--against", paramLabel = "FILE", description = "Fail the hosts that depart from this baseline.")
    private @Nullable Path against;

    @Mixin
    private FleetOptions flags = new FleetOptions();

    private final Console console;

    CollectCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws BadInputException {
        Problems problems = new Problems();
        RunOptions options = flags.resolve(problems);
        Catalogue catalogue = Catalogue.builtIn();
        if (Stream.of(printBaseline, save != null, against != null)
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new BadInputException("give only one of --baseline, --save-baseline and --against");
        }
        if (force && save == null) {
            throw new BadInputException("--force goes with --save-baseline");
        }
        if (printBaseline) {
            console.settle(problems);
            Baseline recommended = catalogue.recommended();
            console.out()
                    .print(
                            options.out.output == Output.JSON
                                    ? Json.pretty(recommended.data())
                                    : recommended.yaml("The baseline that checkrun recommends."));
            return ExitCode.OK;
        }
        BaselineFile file = save == null ? null : new BaselineFile(save, force);
        if (file != null) {
            file.verify(problems);
        }
        Map<String, Node.Entry> variables = against == null ? Map.of() : gate(against, catalogue, problems);
        return new Execution(console, options, Execution.Manner.USUAL)
                .run(
                        PlanOptions.Choice.builtIn("collect", variables),
                        problems,
                        new Execution.Ending(
                                (publication, account) -> {
                                    SettingsListing listing = new SettingsListing(
                                            account.verdict(),
                                            Survey.of(account.verdict(), catalogue)
                                                    .settings());
                                    return options.out.output == Output.JSON
                                            ? Json.pretty(listing)
                                            : listing.render(against != null, options.out.verbose);
                                },
                                verdict -> file == null
                                        ? ExitCode.of(verdict)
                                        : save(file, verdict, Survey.of(verdict, catalogue), catalogue)));
    }

    private static Map<String, Node.Entry> gate(Path file, Catalogue catalogue, Problems problems) {
        Map<String, Node.Entry> variables = new HashMap<>();
        new BaselineReader(catalogue.settings().keySet(), problems)
                .read(file)
                .ifPresent(baseline -> variables.putAll(baseline.variables()));
        Position at = Position.of("--against");
        variables.put("baseline_gate", new Node.Entry("baseline_gate", at, new Node.Scalar("true", true, at)));
        return variables;
    }

    private int save(BaselineFile file, Verdict verdict, Survey survey, Catalogue catalogue) {
        List<String> unread = verdict.hosts().stream()
                .filter(host -> !host.status().holds())
                .map(HostVerdict::name)
                .toList();
        if (!verdict.complete() || !unread.isEmpty()) {
            return refuse(
                    ExitCode.UNKNOWN,
                    verdict.complete()
                            ? "these hosts could not be read: " + String.join(", ", unread)
                            : "the run was cut short");
        }
        if (!survey.unreadable().isEmpty()) {
            return refuse(
                    ExitCode.UNKNOWN,
                    "these settings could not be read: " + String.join(", ", survey.unreadable())
                            + "; some need root, as with -b");
        }
        if (!survey.differing().isEmpty()) {
            return refuse(
                    ExitCode.FAILED,
                    "the hosts disagree on " + String.join(", ", survey.differing())
                            + "; choose a good one with --limit");
        }
        int others = verdict.hosts().size() - 1;
        String title = "Saved from " + (verdict.simulated() ? "simulated " : "")
                + verdict.hosts().get(0).name() + (others > 0 ? " and " + others + " more" : "") + " at "
                + verdict.started() + ".";
        try {
            file.write(survey.baseline(catalogue).yaml(title));
        } catch (IOException e) {
            return refuse(ExitCode.BROKEN, "cannot write " + file.path() + ": " + Source.reason(e));
        }
        console.complain("checkrun: saved the baseline in " + file.path());
        return ExitCode.OK;
    }

    private int refuse(int code, String why) {
        console.complain("checkrun: no baseline was saved; " + why);
        return code;
    }
}
