package checkrun.cli;

import checkrun.history.Difference;
import checkrun.history.OpenRun;
import checkrun.input.BadInputException;
import checkrun.record.Json;
import checkrun.record.Verdict;
import checkrun.report.Listings;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code checkrun diff}. */
@Command(
        name = "diff",
        description = "Show the verdicts, versions, cards and metrics that changed between two runs.",
        sortOptions = false)
final class DiffCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "A", description = ReportCommand.RUN)
    private String before = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "B", description = "The later run (default: last).")
    private String after = "last";

    @Option(
            names = "--threshold",
            paramLabel = "PERCENT",
            description = "List a measurement that moved by this much (default: 5).")
    private String threshold = "5";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "table|json",
            description = "What to print (default: table).")
    private Output output = Output.TABLE;

    @Mixin
    private RunsFolder runs = new RunsFolder();

    private final Console console;

    DiffCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws BadInputException {
        if (!threshold.matches("\\d{1,6}(\\.\\d+)?%?")) {
            throw new BadInputException("--threshold: expected a percentage such as 5, not '" + threshold + "'");
        }
        try (OpenRun a = runs.open(console, before);
                OpenRun b = runs.open(console, after)) {
            Difference difference = Difference.of(
                    Verdict.of(a.record()), Verdict.of(b.record()), Double.parseDouble(threshold.replace("%", "")));
            console.out()
                    .print(output == Output.JSON ? Json.pretty(difference) : Listings.render("diff.ftl", difference));
            return ExitCode.OK;
        }
    }
}
