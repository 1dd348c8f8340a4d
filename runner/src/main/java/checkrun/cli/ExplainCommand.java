package checkrun.cli;

import checkrun.author.Explanation;
import checkrun.author.Library;
import checkrun.input.BadInputException;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.playbook.Playbook;
import checkrun.playbook.load.PlaybookLoader;
import checkrun.record.Json;
import checkrun.report.Listings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code checkrun explain}. */
@Command(
        name = "explain",
        description = "Show a check's command, criteria, parameters and advice.",
        sortOptions = false)
final class ExplainCommand implements Callable<Integer> {
    @Parameters(paramLabel = "CHECK", description = "An id such as mtlink, or a check file such as musa/mtlink.")
    private String check = "";

    @Option(
            names = "--playbook",
            paramLabel = "PLAYBOOK",
            description = "Look for the id in this playbook (default: the built-ins).")
    private @Nullable String playbook;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "table|json",
            description = "What to print (default: table).")
    private Output output = Output.TABLE;

    private final Console console;

    ExplainCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws BadInputException {
        Problems problems = new Problems();
        Playbook own = Optional.ofNullable(playbook)
                .flatMap(name -> Source.find(name, "playbooks", problems))
                .map(source -> PlaybookLoader.load(source, List.of(), problems))
                .orElse(null);
        console.settle(problems);
        List<Explanation> checks = Library.explain(check, own);
        console.out()
                .print(
                        output == Output.JSON
                                ? Json.pretty(Map.of("checks", checks))
                                : Listings.render("explain.ftl", checks));
        return ExitCode.OK;
    }
}
