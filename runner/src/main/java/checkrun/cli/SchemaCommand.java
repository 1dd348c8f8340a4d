package checkrun.cli;

import checkrun.input.Resources;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code checkrun schema}. */
@Command(name = "schema", description = "Print the JSON Schema of playbooks, of -o json, or of waiver files.")
final class SchemaCommand implements Callable<Integer> {
    enum Kind {
        PLAYBOOK,
        RESULT,
        WAIVERS
    }

    @Parameters(paramLabel = "playbook|result|waivers", description = "Which one.")
    private Kind kind = Kind.PLAYBOOK;

    private final Console console;

    SchemaCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        console.out().print(Resources.text("schemas/" + kind.name().toLowerCase(Locale.ROOT) + ".schema.json"));
        return ExitCode.OK;
    }
}
