package checkrun.engine;

import static java.util.Objects.requireNonNull;

import checkrun.expression.Scope;
import checkrun.plan.EngineVariable;
import checkrun.playbook.Check;
import checkrun.record.Evidence;
import checkrun.record.Finding;
import checkrun.record.Status;
import checkrun.shell.Completion;
import checkrun.text.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Stands before each load check of one stage: it takes the nodes' locks, then looks again that the cards are idle. */
final class LoadGuard {

    /** Why a member cannot be loaded. */
    record Refusal(Target member, Outcome outcome) {}

    private final RunState state;
    private final Executor executor;
    private final Retries retries;
    private final Commands commands;

    LoadGuard(RunState state, Executor executor, Retries retries, Commands commands) {
        this.state = state;
        this.executor = executor;
        this.retries = retries;
        this.commands = commands;
    }

    /** Empty if the load may start. Locks are kept until the stage ends. */
    List<Refusal> admit(Step load, List<Target> members) {
        Check check = load.check();
        for (Target member : members) {
            Optional<Finding> objection = OtherCards.objection(member, check);
            if (objection.isPresent()) {
                return List.of(new Refusal(member, Outcome.of(objection.get())));
            }
        }

        Duration work = Durations.parse(requireNonNull(check.action())
                .timeout()
                .text(load.scopes(state.plan()).before()));
        for (Target member : commands.inLockOrder(members, check)) {
            Optional<Outcome> refusal = lock(new Step(check, member, load.item()), work);
            if (refusal.isPresent()) {
                return List.of(new Refusal(member, refusal.get()));
            }
        }
        return executor.isLoading()
                ? List.of()
                : Crowd.map(
                                members,
                                member -> lookAgain(new Step(check, member, load.item()))
                                        .map(outcome -> new Refusal(member, outcome)))
                        .stream()
                        .flatMap(Optional::stream)
                        .toList();
    }

    private Optional<Outcome> lock(Step step, Duration work) {
        Completion completion = commands.lock(step, work).orElse(null);
        if (completion == null) {
            return Optional.empty();
        }
        String file = Locks.file(step.target().host());
        Duration wait = step.target().host().duration(EngineVariable.LOCK_TIMEOUT);
        executor.record(step, Evidence.LOCK, "ln -s ... " + file, completion);
        return Optional.of(
                switch (completion.ending()) {
                    case CANCELLED -> Outcome.notRun(Status.BLOCKED, state.cutShort());
                    case TIMED_OUT ->
                        Outcome.of(Finding.of(
                                        Finding.Severity.UNKNOWN,
                                        "another run has held the lock " + file + " for " + Durations.format(wait)
                                                + " (" + Judge.lastLine(completion.stdout()) + ")")
                                .advising("Wait for that run to end, or raise lock_timeout.")
                                .busy(true));
                    case UNENTERED ->
                        Outcome.of(Troubles.held(completion.stderr()).prefixed("the load was not started: "));
                    case EXITED ->
                        Outcome.of(Finding.of(
                                        Finding.Severity.UNKNOWN,
                                        "cannot take the node's lock: " + Judge.lastLine(completion.stderr()))
                                .advising(
                                        "Set lock_dir to a folder on the node that every user of checkrun can write."));
                    default -> Outcome.of(Troubles.lost());
                });
    }

    private Optional<Outcome> lookAgain(Step owned) {
        for (Check guard : state.plan().playbook().beforeLoad()) {
            Step step = new Step(guard, owned.target(), null);
            Scope scope = step.scopes(state.plan()).before();
            if (!guard.passesGuards(scope)
                    || (guard.when() != null && !guard.when().holds(scope))) {
                continue;
            }
            Outcome outcome = retries.run(
                    step, List.of(step.target()), attempt -> executor.execute(step, owned, attempt), Outcome::status);
            if (outcome.status().compareTo(Status.BLOCKED) >= 0) {
                outcome.findings.replaceAll(finding -> finding.prefixed("the load was not started: "));
                outcome.registered.clear();
                outcome.shown.clear();
                outcome.metrics.clear();
                return Optional.of(outcome);
            }
        }
        return Optional.empty();
    }
}
