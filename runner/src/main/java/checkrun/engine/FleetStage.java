package checkrun.engine;

import static java.util.Objects.requireNonNull;

import checkrun.expression.Scope;
import checkrun.playbook.Check;
import checkrun.playbook.Stage;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Runs a stage's ordinary checks on each host, waits for all, and then compares the hosts. */
final class FleetStage {
    private final RunState state;
    private final Stage stage;
    private final Consumer<List<Runnable>> sideBySide;

    FleetStage(RunState state, Stage stage, Consumer<List<Runnable>> sideBySide) {
        this.state = state;
        this.stage = stage;
        this.sideBySide = sideBySide;
    }

    void run(List<Target> targets) {
        Map<Target, StageRun> admitted = new ConcurrentHashMap<>();
        sideBySide.accept(targets.stream()
                .<Runnable>map(target -> () -> {
                    if (StageGate.admits(state, stage, target)) {
                        StageRun run = new StageRun(state, stage, List.of(target), null);
                        admitted.put(target, run);
                        run.runChecks();
                    }
                })
                .toList());
        Map<Target, StageRun> runs = new LinkedHashMap<>();
        targets.stream()
                .filter(admitted::containsKey)
                .forEach(target -> runs.put(target, requireNonNull(admitted.get(target))));
        stage.checks().stream().filter(check -> check.comparison() != null).forEach(check -> compare(check, runs));
        sideBySide.accept(
                runs.values().stream().<Runnable>map(run -> run::finish).toList());
    }

    private void compare(Check check, Map<Target, StageRun> runs) {
        Map<String, Scope> scopes = new LinkedHashMap<>();
        Map<Target, Outcome> obstacles = new HashMap<>();
        runs.forEach((target, run) -> run.obstacle(check)
                .ifPresentOrElse(
                        obstacle -> obstacles.put(target, obstacle),
                        () -> scopes.put(
                                target.name(),
                                new Step(check, target, null, null)
                                        .scopes(state.plan())
                                        .before())));
        Map<String, Outcome> compared = new Sameness(check).judge(scopes);
        runs.forEach((target, run) -> run.recordForAll(
                check, null, requireNonNull(obstacles.getOrDefault(target, compared.get(target.name())))));
    }
}
