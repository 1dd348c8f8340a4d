package checkrun.cli;

import checkrun.author.Lint;
import checkrun.input.BadInputException;
import checkrun.input.Node;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.inventory.Host;
import checkrun.inventory.Inventory;
import checkrun.plan.ExtraVariables;
import checkrun.plan.Plan;
import checkrun.plan.Selection;
import checkrun.playbook.Playbook;
import checkrun.playbook.load.PlaybookLoader;
import checkrun.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code checkrun lint}. */
@Command(
        name = "lint",
        description =
                "Find a playbook's errors, its checks that cannot fail and its unused variables. No host is touched.",
        sortOptions = false,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {"0:nothing was found", "1:it loads, but has warnings", "2:it does not load"})
final class LintCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PLAYBOOK", arity = "1..*", description = "YAML files, or built-ins.")
    private List<String> playbooks = new ArrayList<>();

    @Mixin
    private InventoryOptions where = new InventoryOptions();

    @Option(
            names = {"-e", "--extra-vars"},
            paramLabel = "NAME=VALUE|@FILE",
            description = "A variable that a run would be given.")
    private List<String> extra = new ArrayList<>();

    private final Console console;

    LintCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws BadInputException {
        Problems problems = new Problems();
        Inventory inventory = where.read(console, problems);
        List<Host> hosts = where.limited(inventory, problems);
        Map<String, Node.Entry> variables = ExtraVariables.read(extra, problems);
        for (String name : playbooks) {
            Source.find(name, "playbooks", problems).ifPresent(source -> {
                int errors = problems.errorCount();
                Playbook playbook = PlaybookLoader.load(source, List.of(), problems);
                boolean whole = problems.errorCount() == errors;
                Selection all = Selection.of(playbook, Selection.Flags.NONE, hosts.size(), problems);
                Set<String> read = Plan.inspect(
                        new Plan.Inputs(playbook, whole, inventory, hosts, variables, Map.of(), all), problems);
                // What could not be read may well use the variable or hold the criterion.
                if (whole) {
                    Lint.apply(playbook, read, problems);
                }
            });
        }
        problems.warnings().forEach(warning -> console.out().println(Printable.line(warning)));
        problems.throwIfAny();
        int count = problems.warnings().size();
        console.complain("checkrun: " + (count == 0 ? "no" : count) + (count == 1 ? " warning" : " warnings"));
        return count == 0 ? ExitCode.OK : ExitCode.FAILED;
    }
}
