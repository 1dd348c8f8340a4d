package checkrun.cli;

import checkrun.input.Problems;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of the commands that have their playbook built in, with the spellings of hyper-trace beside ours. */
final class FleetOptions {
    @Option(
            names = {"-f", "--file"},
            paramLabel = "HOSTS",
            description = "The same as -i.")
    private @Nullable String hosts;

    @Option(names = "--json", description = "The same as -o json.")
    private boolean json;

    @Mixin
    private RunOptions run = new RunOptions();

    RunOptions resolve(Problems problems) {
        if (hosts != null) {
            run.where.use(hosts, problems);
        }
        if (json) {
            run.out.output = Output.JSON;
        }
        return run;
    }
}
