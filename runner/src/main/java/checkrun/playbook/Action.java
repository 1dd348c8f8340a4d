package checkrun.playbook;

import checkrun.checks.parser.Parser;
import checkrun.expression.Computed;
import checkrun.expression.Expression;
import checkrun.expression.Template;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a check does on a host.
 *
 * @param sources the commands to try in turn; there is one unless the check has {@code first_of}
 * @param files contents by name, for the work folder
 * @param onHost whether it runs outside a container that checkrun entered
 * @param keepsToVisible whether its load stays on the cards that the environment names
 * @param enters whether the command opens the shell in which later checks run
 * @param skipIf whether the output shows that the check does not apply to this host
 * @param usesWorkdir whether the work folder must exist
 * @param inCommands the names whose values go into a command line
 */
public record Action(
        List<Command> sources,
        Computed env,
        Map<String, Template> files,
        Computed timeout,
        Computed retries,
        Computed retryDelay,
        Set<Integer> okCodes,
        @Nullable Background background,
        @Nullable Computed undo,
        boolean onHost,
        boolean become,
        boolean load,
        boolean keepsToVisible,
        boolean enters,
        boolean haltOnTimeout,
        @Nullable Expression skipIf,
        boolean showsProgress,
        boolean usesWorkdir,
        List<Reference> inCommands) {

    /**
     * @param line evaluates to shell text
     * @param program whether it was given as {@code argv}, and so must not be taken for a shell built-in
     * @param usable unless this holds, the next source is tried
     */
    public record Command(
            Computed line,
            boolean program,
            @Nullable Reading reading,
            @Nullable Expression usable) {}

    public record Reading(String name, Parser parser) {}

    /** A server that runs until its stage ends. {@code timeout} limits the wait for {@code ready}. */
    public record Background(@Nullable Expression ready, Computed timeout) {}
}
