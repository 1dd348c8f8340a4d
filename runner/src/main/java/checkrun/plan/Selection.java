package checkrun.plan;

import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.playbook.Check;
import checkrun.playbook.Playbook;
import checkrun.playbook.Stage;
import checkrun.text.NearName;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The checks that flags leave in a run.
 *
 * @param partial whether any was left out
 */
public record Selection(Set<String> checks, boolean partial) {
    /** The values of {@code --stages}, {@code --skip-stages}, {@code --start-at} and {@code --checks}. */
    public record Flags(
            List<String> only, List<String> skip, @Nullable String startAt, List<String> checks) {
        public static final Flags NONE = new Flags(List.of(), List.of(), null, List.of());
    }

    public static Selection of(Playbook playbook, Flags flags, int inventorySize, Problems problems) {
        List<String> ids = playbook.stages().stream().map(Stage::id).toList();

        verify("--stages", "stage", flags.only(), ids, problems);
        verify("--skip-stages", "stage", flags.skip(), ids, problems);
        verify("--start-at", "stage", flags.startAt() == null ? List.of() : List.of(flags.startAt()), ids, problems);
        verify(
                "--checks",
                "check",
                flags.checks(),
                playbook.checks().map(Check::id).toList(),
                problems);
        int start = Math.max(0, flags.startAt() == null ? 0 : ids.indexOf(flags.startAt()));
        Set<String> checks = new HashSet<>();
        Predicate<Stage> asked = stage -> ids.indexOf(stage.id()) >= start
                && (flags.only().isEmpty() || flags.only().contains(stage.id()))
                && !flags.skip().contains(stage.id());
        for (Stage stage : playbook.stages()) {
            if (asked.test(stage) && !stage.enters() && !(stage.needsOthers() && inventorySize == 1)) {
                stage.checks().stream()
                        .map(Check::id)
                        .filter(id -> flags.checks().isEmpty() || flags.checks().contains(id))
                        .forEach(checks::add);
            }
        }
        if (checks.isEmpty() && problems.errorCount() == 0 && !flags.equals(Flags.NONE)) {

            problems.error(
                    Position.of("--stages"),
                    "these flags leave no checks" + (inventorySize == 1 ? " for one host" : ""));
        }
        // Leaving out the way into a container would check the wrong place.
        playbook.stages().stream()
                .filter(Stage::enters)
                .forEach(stage -> stage.checks().forEach(check -> checks.add(check.id())));
        // A check needs only earlier ones, so one pass from the end finds them all.
        List<Check> all = playbook.checks().toList();
        for (int i = all.size() - 1; i >= 0; i--) {
            if (checks.contains(all.get(i).id())) {
                all.get(i).needs().forEach(need -> checks.add(need.name()));
            }
        }
        boolean stageLeftOut = playbook.stages().stream().anyMatch(stage -> !stage.enters() && !asked.test(stage));
        return new Selection(checks, stageLeftOut || !flags.checks().isEmpty());
    }

    public boolean includes(Check check) {
        return checks.contains(check.id());
    }

    public boolean touches(Stage stage) {
        return stage.checks().stream().anyMatch(this::includes);
    }

    private static void verify(String flag, String kind, List<String> names, List<String> ids, Problems problems) {
        names.stream()
                .filter(name -> !ids.contains(name) && !ids.isEmpty())
                .forEach(name -> problems.error(
                        Position.of(flag), "there is no " + kind + " '" + name + "'" + NearName.hint(name, ids)));
    }
}
