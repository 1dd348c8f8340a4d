package checkrun.engine;

import static java.util.Objects.requireNonNull;

import checkrun.expression.EvaluationException;
import checkrun.playbook.Action;
import checkrun.record.Evidence;
import checkrun.record.Finding;
import checkrun.record.Status;
import checkrun.shell.Completion;
import checkrun.shell.Request;
import checkrun.text.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the commands of one stage's checks, keeps their evidence, and has them judged. */
final class Executor {
    private final RunState state;
    private final String stage;
    private final @Nullable Integer round;
    private final Commands commands;
    private volatile boolean loading;

    Executor(RunState state, String stage, @Nullable Integer round, Commands commands) {
        this.state = state;
        this.stage = stage;
        this.round = round;
        this.commands = commands;
    }

    /** A step that stands in for another check's preparation files its evidence under {@code owner}. */
    Outcome execute(Step step, Step owner, int attempt) {
        List<Commands.Answer> answers = new ArrayList<>();
        Outcome outcome;
        try {
            Action action = step.check().action();
            CheckScope scopes = step.scopes(state.plan());
            outcome = action == null
                    ? new Judge(step.check(), scopes, null, Judge.NOTHING).judge(Duration.ZERO)
                    : firstOf(step, owner, scopes, attempt, answers);
            outcome.lower(step.check().criteria(), scopes.before());
            OtherCards.excuse(step.target(), outcome);
        } catch (EvaluationException e) {
            outcome = unevaluable(step, e);
        } catch (UnrecordedException e) {
            outcome = e.outcome();
        }
        // These are no matter of a check's severity.
        outcome.findings.addAll(step.target().unreportedSurvivors());
        outcome.attempt = answers.isEmpty() ? attempt : answers.get(0).attempt();
        outcome.millis = answers.stream().mapToLong(Commands.Answer::millis).sum();
        return outcome;
    }

    Outcome unevaluable(Step step, EvaluationException failure) {
        Outcome outcome = Outcome.of(Troubles.unevaluable(failure));
        outcome.lower(step.check().criteria(), step.scopes(state.plan()).before());
        return outcome;
    }

    /** The first usable source decides; failing that the last that answered, or else all say why they did not. */
    private Outcome firstOf(Step step, Step owner, CheckScope scopes, int attempt, List<Commands.Answer> answers) {
        Action action = requireNonNull(step.check().action());
        Optional<String> refusal = commands.sudoRefusal(step, owner);
        if (refusal.isPresent()) {
            record(
                    owner,
                    Evidence.SUDO,
                    "sudo",
                    new Completion(Completion.Ending.UNENTERED, -1, "", refusal.get(), false, List.of()));
            return Outcome.of(Troubles.noRoot(refusal.get()));
        }
        Outcome answered = null;
        List<Outcome> silent = new ArrayList<>();
        for (Action.Command source : action.sources()) {
            Invocation call = Invocation.of(action, source, scopes.before());
            // The loader cannot follow a secret through a host's output or a loop.
            if (state.plan().secrets().appearIn(call.command() + "\n" + call.undo())) {
                throw new EvaluationException("its command line would hold a secret; pass it with 'env' or 'files'");
            }

            String part = (owner.equals(step)
                            ? ""
                            : Evidence.BEFORE_LOAD + step.check().id() + " ")
                    + (action.sources().size() == 1
                            ? "command"
                            : "source " + (action.sources().indexOf(source) + 1));
            Commands.Order order =
                    new Commands.Order(step, owner, part, attempt, call, limit(action, call, scopes), scopes);
            Commands.Answer answer = run(order);
            answers.add(answer);
            Completion completion = answer.completion();
            if (completion.ending() == Completion.Ending.CANCELLED) {
                return Outcome.notRun(Status.BLOCKED, state.cutShort());
            }
            Judge judge = new Judge(step.check(), scopes, source, completion);
            Outcome outcome = judge.judge(order.limit());
            outcome.ranOn = step.target().name();
            outcome.inContainer = step.target().isInContainer(step.check()) && !action.enters();
            outcome.command = call.command();
            outcome.repeat = call.repeat(step.target().workdir(step.check()));
            if (action.sources().size() == 1
                    || judge.satisfies(source.usable())
                    || completion.ending() != Completion.Ending.EXITED) {
                return outcome;
            }
            if (judge.isReadable()) {
                answered = outcome;
            } else {
                // What this source says may be the answer that an earlier one lacked.
                answered = judge.isGarbled() ? null : answered;
                silent.add(outcome);
            }
        }
        return answered != null ? answered : noSource(silent);
    }

    private static Outcome noSource(List<Outcome> tried) {
        Outcome last = tried.get(tried.size() - 1);
        if (tried.stream().allMatch(outcome -> outcome.status() == Status.SKIPPED)) {
            return last;
        }
        Outcome all = last.commandOnly();
        all.shown.putAll(last.shown);
        all.findings.add(Finding.of(Finding.Severity.UNKNOWN, "no source gave an answer"));
        tried.forEach(
                outcome -> outcome.findings.forEach(finding -> all.findings.add(finding.as(Finding.Severity.UNKNOWN))));
        return all;
    }

    private static Duration limit(Action action, Invocation call, CheckScope scopes) {
        return action.background() == null
                ? call.request().timeout()
                : Durations.parse(action.background().timeout().text(scopes.before()));
    }

    private Commands.Answer run(Commands.Order order) {
        Commands.Answer answer = commands.run(order);
        Step step = order.step();
        Completion.Ending ending = answer.completion().ending();
        answer.sides().stream()
                .filter(side -> !side.survivors().isEmpty())
                .forEach(side -> step.team().stream()
                        .filter(member -> member.name().equals(side.host()))
                        .forEach(member -> member.survived(side.survivors())));
        boolean hung = ending == Completion.Ending.TIMED_OUT && order.action().haltOnTimeout() && step.peer() == null;
        if (hung || ending == Completion.Ending.STUCK) {
            step.target()
                    .leaveAlone(step.check().id() + " hung on " + step.target().name());
        }
        if (ending == Completion.Ending.RUNNING && step.check().isLoad()) {
            loading = true;
        }
        Request request = order.call().request();
        record(
                order.owner(),
                answer.attempt(),
                order.part(),
                order.call().command(),
                answer.completion(),
                new Evidence.Call(
                        request.env(), request.files(), order.limit().toMillis(), answer.millis(), answer.sides()));
        return answer;
    }

    /** Whether a server that uses the cards is running, so that they cannot be expected to be idle. */
    boolean isLoading() {
        return loading;
    }

    /** For what stood in the way of the check's own command. */
    void record(Step step, String part, String command, Completion completion) {
        record(step, 1, part, command, completion, null);
    }

    private void record(
            Step step, int attempt, String part, String command, Completion completion, Evidence.@Nullable Call call) {
        state.add(new Evidence(
                step.target().name(),
                stage,
                step.check().id(),
                step.item(),
                round,
                attempt,
                part,
                command,
                completion.ending().name().toLowerCase(Locale.ROOT),
                completion.ending() == Completion.Ending.EXITED ? completion.code() : null,
                completion.stdout(),
                completion.stderr(),
                completion.cut(),
                call));
    }
}
