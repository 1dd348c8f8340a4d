package checkrun.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import checkrun.expression.EvaluationException;
import checkrun.expression.Scope;
import checkrun.playbook.Check;
import checkrun.playbook.Stage;
import checkrun.record.Status;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        Past past = state.past();
        if (past != null && past.isExcerpt()) {
            runs.values().forEach(run -> run.carryOver(past, check));
            return;
        }
        Map<String, Ballot> ballots = new LinkedHashMap<>();
        Map<Target, Outcome> obstacles = new HashMap<>();
        runs.forEach((target, run) -> {
            Scope scope =
                    new Step(check, target, null, null).scopes(state.plan()).before();
            run.obstacle(check)
                    .or(() -> exemption(check, scope))
                    .ifPresentOrElse(
                            obstacle -> obstacles.put(target, obstacle),
                            () -> ballots.put(target.name(), Ballot.cast(check, scope)));
        });
        Consumer<Ballot> elsewhere = state.options().member().ballots();
        if (elsewhere != null) {
            ballots.values().forEach(elsewhere);
            runs.keySet()
                    .forEach(target -> obstacles.putIfAbsent(
                            target, Outcome.notRun(Status.SKIPPED, "the job's nodes compare it when they meet")));
        }
        Sameness compared = new Sameness(ballots);
        runs.forEach((target, run) -> run.recordForAll(
                check, null, requireNonNullElseGet(obstacles.get(target), () -> compared.outcome(target.name()))));
    }

    private static Optional<Outcome> exemption(Check check, Scope scope) {
        try {
            return check.when() == null || check.when().holds(scope)
                    ? Optional.empty()
                    : Optional.of(Outcome.notRun(Status.SKIPPED, "it does not apply"));
        } catch (EvaluationException e) {
            Outcome unknown = Outcome.of(Troubles.unevaluable(e));
            unknown.lower(check.criteria(), scope);
            return Optional.of(unknown);
        }
    }
}
