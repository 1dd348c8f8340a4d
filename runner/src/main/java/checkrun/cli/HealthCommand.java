package checkrun.cli;

import checkrun.input.BadInputException;
import checkrun.input.Problems;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code checkrun gpu health} and its siblings, each a built-in playbook. */
@Command(
        name = "health",
        description =
                "Check the cards' health, on this machine or a fleet. It puts no load on them, and is safe beside a job.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class HealthCommand implements Callable<Integer> {
    @Mixin
    private FleetOptions flags = new FleetOptions();

    private final Console console;
    private final String kind;

    private HealthCommand(Console console, String kind) {
        this.console = console;
        this.kind = kind;
    }

    /** The command {@code kind}, with this one below it. */
    static CommandLine below(String kind, String cards, Console console) {
        CommandLine.Model.CommandSpec group =
                CommandLine.Model.CommandSpec.create().name(kind);
        group.usageMessage().description("'health' checks " + cards + ".");
        return new CommandLine(group).addSubcommand(new HealthCommand(console, kind));
    }

    @Override
    public Integer call() throws BadInputException {
        Problems problems = new Problems();
        Execution execution = new Execution(console, flags.resolve(problems), Execution.Manner.USUAL);
        return execution.run(
                PlanOptions.Choice.builtIn(kind + "-health", Map.of()), problems, Execution.Ending.usual(true));
    }
}
