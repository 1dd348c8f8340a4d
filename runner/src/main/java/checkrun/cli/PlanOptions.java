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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that say what to run. */
final class PlanOptions {
    @Parameters(paramLabel = "PLAYBOOK", description = "A YAML file, or a built-in such as preflight.yaml.")
    private String playbook = "";

    @Option(
            names = {"-e", "--extra-vars"},
            paramLabel = "NAME=VALUE|@FILE",
            description = "Set a variable, or all those of a YAML file.")
    private List<String> extra = new ArrayList<>();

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

    /** Empty if the playbook cannot be found. */
    Optional<Plan> plan(Inventory hosts, List<Host> limited, ContainerOptions containers, Problems problems) {

        Map<String, Node.Entry> variables = ExtraVariables.read(extra, problems);
        List<String> prologue = containers.prologue(problems);
        return Source.find(playbook, "playbooks", problems).map(source -> {
            int errors = problems.errorCount();
            Playbook loaded = PlaybookLoader.load(source, prologue, problems);
            boolean whole = problems.errorCount() == errors;
            Selection selection = Selection.of(
                    loaded,
                    new Selection.Flags(stages, skipStages, startAt),
                    hosts.hosts().size(),
                    problems);
            return Plan.make(
                    new Plan.Inputs(loaded, whole, hosts, limited, variables, containers.variables(), selection),
                    problems);
        });
    }
}
