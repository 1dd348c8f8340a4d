package checkrun.playbook;

import checkrun.expression.Computed;
import checkrun.input.Source;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A playbook with its imports and library checks written out.
 *
 * @param path folders in which commands look for programs, as {@code libraryPath} is for libraries
 * @param beforeLoad the checks that must pass again right before each check with {@code load}
 * @param references the names read outside checks and variables
 */
public record Playbook(
        String name,
        Map<String, Variable> vars,
        Map<String, Parameter> params,
        List<Computed> path,
        List<Computed> libraryPath,
        List<Check> beforeLoad,
        List<Stage> stages,
        List<Reference> references,
        List<Source> sources,
        Origin origin) {

    /** How to load it again from its sources; {@code root} is the identity of the one that was named. */
    public record Origin(String root, List<String> prologue, boolean hostStagesOnly) {}

    /** Without the stages that need other hosts. */
    public Playbook forOneHost() {
        return new Playbook(
                name,
                vars,
                params,
                path,
                libraryPath,
                beforeLoad,
                stages.stream().filter(stage -> !stage.needsOthers()).toList(),
                references,
                sources,
                new Origin(origin.root(), origin.prologue(), true));
    }

    public Stream<Check> checks() {
        return stages.stream().flatMap(stage -> stage.checks().stream());
    }
}
