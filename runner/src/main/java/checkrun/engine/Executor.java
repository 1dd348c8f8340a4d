package checkrun.engine;

import static java.util.Objects.requireNonNull;

import checkrun.expression.EvaluationException;
import checkrun.playbook.Action;
import checkrun.record.Evidence;
import checkrun.record.Finding;
import checkrun.record.Status;
import checkrun.shell.Completion;
import checkrun.shell.NoShellException;
import checkrun.shell.Request;
import checkrun.shell.Server;
import checkrun.shell.Session;
import checkrun.shell.Watch;
import checkrun.text.Durations;
import checkrun.transport.TransportException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs the commands of one stage's checks, keeps their evidence, and has them judged. */
final class Executor {
    private static final Completion NOTHING = new Completion(Completion.Ending.EXITED, 0, "", "", false, List.of());

    private record Running(Step step, String token, Server server) {}

    private final RunState state;
    private final String stage;
    private final @Nullable Integer round;
    private final Watch watch;
    private final Deque<Running> servers = new ArrayDeque<>();

    Executor(RunState state, String stage, @Nullable Integer round, Watch watch) {
        this.state = state;
        this.stage = stage;
        this.round = round;
        this.watch = watch;
    }

    /** A step that stands in for another check's preparation files its evidence under {@code owner}. */
    Outcome execute(Step step, Step owner, int attempt) {
        long start = System.nanoTime();
        Outcome outcome;
        try {
            Action action = step.check().action();
            CheckScope scopes = step.scopes(state.plan());
            outcome = action == null
                    ? new Judge(step.check(), scopes, null, NOTHING).judge(Duration.ZERO)
                    : firstOf(step, owner, action, scopes, attempt);
            outcome.lower(step.check().criteria(), scopes.before());
            OtherCards.excuse(step.target(), outcome);
        } catch (EvaluationException e) {
            outcome = unevaluable(step, e);
        }
        // These are no matter of a check's severity.
        outcome.findings.addAll(step.target().unreportedSurvivors());
        outcome.attempt = attempt;
        outcome.millis = (System.nanoTime() - start) / 1_000_000;
        return outcome;
    }

    Outcome unevaluable(Step step, EvaluationException failure) {
        Outcome outcome = Outcome.of(Troubles.unevaluable(failure));
        outcome.lower(step.check().criteria(), step.scopes(state.plan()).before());
        return outcome;
    }

    /** The first usable source decides; failing that the last that answered, or else all say why they did not. */
    private Outcome firstOf(Step step, Step owner, Action action, CheckScope scopes, int attempt) {
        Optional<Finding> noRoot = step.target().lacksRootFor(step.check());
        if (noRoot.isPresent()) {
            return Outcome.of(noRoot.get());
        }
        Outcome answered = null;
        List<Outcome> silent = new ArrayList<>();
        for (Action.Command source : action.sources()) {
            Invocation call = Invocation.of(action, source, scopes.before());
            // The loader cannot follow a secret through a host's output or a loop.
            if (state.plan().secrets().appearIn(call.command() + "\n" + call.undo())) {
                throw new EvaluationException("its command line would hold a secret; pass it with 'env' or 'files'");
            }
            Completion completion = run(step, action, call, scopes);
            String part =
                    (owner.equals(step) ? "" : "before_load " + step.check().id() + " ")
                            + (action.sources().size() == 1
                                    ? "command"
                                    : "source " + (action.sources().indexOf(source) + 1));
            record(owner, attempt, part, call.command(), completion);
            if (completion.ending() == Completion.Ending.CANCELLED) {
                return Outcome.notRun(Status.BLOCKED, state.cutShort());
            }
            Judge judge = new Judge(step.check(), scopes, source, completion);
            Outcome outcome = judge.judge(limit(action, call, scopes));
            outcome.ranOn = step.target().name();
            outcome.inContainer = step.target().isInContainer(step.check()) && !action.enters();
            outcome.command = call.command();
            outcome.repeat = call.repeat(step.session().workdir());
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

    private Completion run(Step step, Action action, Invocation call, CheckScope scopes) {
        Session session = step.session();
        if (call.undo() != null) {
            session.undo(step.check().id(), call.undo(), call.request().env());
        }
        if (action.enters()) {
            return enter(step, call);
        }
        String token = session.newToken();
        if (step.peer() != null) {
            Session other = step.peer().session(step.check());
            other.adopt(token);
            if (action.usesWorkdir()) {
                other.run(new Request(":", Map.of(), Map.of(), true, Duration.ofSeconds(60)), Watch.PATIENT);
            }
        }
        Completion completion = action.background() != null
                ? serve(step, action.background(), call, token, scopes)
                : session.run(call.request(), token, action.showsProgress() ? showing(step) : watch);
        if (completion.ending() != Completion.Ending.RUNNING) {
            settle(step, token, completion);
        }
        boolean hung =
                completion.ending() == Completion.Ending.TIMED_OUT && action.haltOnTimeout() && step.peer() == null;
        if (hung || completion.ending() == Completion.Ending.STUCK) {
            step.target()
                    .leaveAlone(step.check().id() + " hung on " + step.target().name());
        }
        return completion;
    }

    private void settle(Step step, String token, Completion completion) {
        step.target().survived(completion.survivors());
        if (step.peer() != null) {
            step.peer().survived(step.peer().session(step.check()).sweep(token).survivors());
        }
    }

    private Completion enter(Step step, Invocation call) {
        try {
            step.target().enter(call.command(), call.request().timeout(), watch);
            return NOTHING;
        } catch (TransportException e) {
            return Completion.of(watch.cancelled() ? Completion.Ending.CANCELLED : Completion.Ending.LOST);
        } catch (NoShellException e) {
            Completion.Ending ending = watch.cancelled()
                    ? Completion.Ending.CANCELLED
                    : e.timedOut() ? Completion.Ending.TIMED_OUT : Completion.Ending.UNENTERED;
            return new Completion(ending, -1, "", e.output(), false, List.of());
        }
    }

    private Completion serve(
            Step step, Action.Background background, Invocation call, String token, CheckScope scopes) {
        Duration limit = Durations.parse(background.timeout().text(scopes.before()));
        Predicate<Completion> ready = output -> background.ready() == null
                || background.ready().holds(scopes.after(Map.of("stdout", output.stdout(), "stderr", output.stderr())));
        Server server = step.session().serve(call.request(), token);
        servers.push(new Running(step, token, server));
        Completion completion = server.awaitReady(ready, limit, watch);
        if (completion.ending() != Completion.Ending.RUNNING) {
            servers.pop();
        }
        return completion.succeeded() && !ready.test(completion)
                ? completion.withEnding(Completion.Ending.NEVER_READY)
                : completion;
    }

    /** Whether a server that uses the cards is running, so that they cannot be expected to be idle. */
    boolean isLoading() {
        return servers.stream().anyMatch(running -> running.step().check().isLoad());
    }

    /** Returns what there is to say of servers that had failed by themselves. */
    Map<Target, List<Finding>> stopServers() {
        Map<Target, List<Finding>> deaths = new HashMap<>();
        while (!servers.isEmpty()) {
            Running running = servers.pop();
            Step step = running.step();
            Completion end = running.server().stop();
            settle(step, running.token(), end);
            if (end.ending() == Completion.Ending.EXITED
                    && !requireNonNull(step.check().action()).okCodes().contains(end.code())) {
                Outcome outcome = Outcome.of(Troubles.serverDied(step.check().id(), end.code()));
                outcome.lower(step.check().criteria(), step.scopes(state.plan()).before());
                deaths.computeIfAbsent(step.target(), key -> new ArrayList<>()).addAll(outcome.findings);
            }
        }
        return deaths;
    }

    /** A watch that shows the command's latest line. */
    Watch showing(Step step) {
        return new Watch() {
            @Override
            public boolean cancelled() {
                return watch.cancelled();
            }

            @Override
            public void progress(String line) {
                state.listener()
                        .progress(
                                step.target().name(),
                                step.check().id(),
                                state.plan().secrets().mask(line));
            }
        };
    }

    void record(Step step, int attempt, String part, String command, Completion completion) {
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
                completion.cut()));
    }
}
