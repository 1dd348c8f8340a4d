package checkrun.cli;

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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The flags that give a playbook its variables. */
final class PlanOptions {
    /**
     * What a command runs.
     *
     * @param implied the variables that its own flags stand for
     */
    record Choice(Optional<Source> playbook, Selection.Flags selection, Map<String, Node.Entry> implied) {
        Choice implying(Map<String, Node.Entry> more) {
            Map<String, Node.Entry> all = new HashMap<>(implied);
            all.putAll(more);
            return new Choice(playbook, selection, all);
        }

        static Choice builtIn(String name, Map<String, Node.Entry> implied) {
            return new Choice(Source.builtIn("playbooks", name), Selection.Flags.NONE, implied);
        }
    }

    @Option(
            names = {"-e", "--extra-vars"},
            paramLabel = "NAME=VALUE|@FILE",
            description = "Set a variable, or all those of a YAML file.")
    private List<String> extra = new ArrayList<>();

    /** Empty if the playbook cannot be found. */
    Optional<Plan> plan(
            Choice choice, Inventory hosts, List<Host> limited, ContainerOptions containers, Problems problems) {
        Map<String, Node.Entry> variables = ExtraVariables.read(extra, problems);
        List<String> prologue = containers.prologue(problems);
        Map<String, Node.Entry> implied = new HashMap<>(containers.variables());
        implied.putAll(choice.implied());
        return choice.playbook().map(source -> {
            int errors = problems.errorCount();
            Playbook loaded = PlaybookLoader.load(source, prologue, problems);
            boolean whole = problems.errorCount() == errors;
            Selection selection =
                    Selection.of(loaded, choice.selection(), hosts.hosts().size(), problems);
            return Plan.make(new Plan.Inputs(loaded, whole, hosts, limited, variables, implied, selection), problems);
        });
    }

    Stream<Path> files() {
        return ExtraVariables.files(extra);
    }
}
