package checkrun.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import checkrun.culprit.Medians;
import checkrun.expression.EvaluationException;
import checkrun.expression.Scope;
import checkrun.playbook.Check;
import checkrun.playbook.Stage;
import checkrun.record.Finding;
import checkrun.record.Status;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a stage's ordinary checks on each host, waits for all, and then compares the hosts. */
final class FleetStage {
    private static final int RETEST = 2;

    private final Set<List<String>> repeated = ConcurrentHashMap.newKeySet();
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
        if (past != null && past.lacksOthers()) {
            runs.keySet().forEach(target -> past.carryOver(state, stage.with(List.of(check)), target));
        } else if (requireNonNull(check.comparison()).outlier() != null) {
            findOutliers(check, runs);
        } else {
            findOdd(check, runs);
        }
    }

    /** A slow host measures again before it is judged. */
    private void findOutliers(Check check, Map<Target, StageRun> runs) {
        Map<Target, Reading> readings = new LinkedHashMap<>();
        runs.forEach((target, run) -> readings.put(target, Reading.take(state, check, run, List.of(target))));
        Medians medians = state.earlier().medians(check);
        readings.values().stream()
                .filter(reading -> reading.obstacle() == null)
                .forEach(reading -> medians.add(reading.kind(), reading.value()));
        Map<Target, Outcome> outcomes = new ConcurrentHashMap<>();
        readings.forEach((target, reading) -> outcomes.put(target, reading.outcome(medians)));
        sideBySide.accept(readings.entrySet().stream()
                .filter(first -> first.getValue().isSlow(medians))
                .<Runnable>map(first -> () -> {
                    Target target = first.getKey();
                    if (measureAgain(target, first.getValue().source())) {
                        Reading second = Reading.take(state, check, requireNonNull(runs.get(target)), List.of(target));
                        Outcome outcome = second.outcome(medians);
                        if (outcome.status() == Status.PASSED) {
                            outcome.findings.add(first.getValue()
                                    .slowness(medians)
                                    .as(Finding.Severity.WARN)
                                    .prefixed("it passed its retest, but at first ")
                                    .advising(second.wording().advice()));
                        }
                        outcomes.put(target, outcome);
                    }
                })
                .toList());
        runs.forEach((target, run) -> run.recordForAll(check, null, requireNonNull(outcomes.get(target))));
    }

    private boolean measureAgain(Target target, @Nullable Check source) {
        Past past = state.past();
        Optional<Stage> home = state.plan().playbook().stages().stream()
                .filter(earlier -> !earlier.teams()
                        && earlier.checks().stream()
                                .anyMatch(other -> source != null && other.id().equals(source.id())))
                .findFirst();
        if (source == null || home.isEmpty() || (past != null && !past.has(target.name(), source, RETEST))) {
            return false;
        }
        // Two outliers may rest on one check, which is repeated once.
        if (repeated.add(List.of(target.name(), source.id()))) {
            new StageRun(state, home.get().with(List.of(source)), List.of(target), RETEST).run();
        }
        return true;
    }

    private void findOdd(Check check, Map<Target, StageRun> runs) {
        Map<String, Ballot> ballots = new LinkedHashMap<>();
        Map<Target, Outcome> obstacles = new HashMap<>();
        runs.forEach((target, run) -> {
            Scope scope = new Step(check, target, null).scopes(state.plan()).before();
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
        ballots.values().stream()
                .findFirst()
                .ifPresent(model -> state.earlier()
                        .compared(check)
                        .forEach((host, values) -> ballots.putIfAbsent(host, model.withValues(values))));
        Sameness compared = new Sameness(ballots);
        runs.forEach((target, run) -> run.recordForAll(
                check, null, requireNonNullElseGet(obstacles.get(target), () -> compared.outcome(target.name()))));
    }

    static Optional<Outcome> exemption(Check check, Scope scope) {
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
