package checkrun.engine;

import static java.util.Objects.requireNonNull;

import checkrun.playbook.Action;
import checkrun.playbook.Check;
import checkrun.record.Evidence;
import checkrun.record.Finding;
import checkrun.shell.Completion;
import checkrun.shell.NoShellException;
import checkrun.shell.Request;
import checkrun.shell.Server;
import checkrun.shell.Session;
import checkrun.shell.Watch;
import checkrun.transport.TransportException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Predicate;

/** Runs one stage's commands on the hosts. */
final class LiveCommands implements Commands {
    private record Running(Step step, String token, Server server) {}

    private final RunState state;
    private final Watch watch;
    private final Locks locks;
    private final Deque<Running> servers = new ConcurrentLinkedDeque<>();

    LiveCommands(RunState state, Watch watch) {
        this.state = state;
        this.watch = watch;
        this.locks = new Locks(state.newOwner());
    }

    @Override
    public Answer run(Order order) {
        long start = System.nanoTime();
        Step step = order.step();
        Invocation call = order.call();
        Session session = step.session();

        if (call.undo() != null) {
            session.undo(step.check().id(), call.undo(), call.request().env());
        }
        String token = session.newToken();
        Completion completion = order.action().enters() ? enter(step, call) : start(order, token);
        List<Evidence.Side> sides = new ArrayList<>(List.of(side(step.target(), session, completion.survivors())));
        sides.addAll(Crowd.map(step.reaches(), member -> {
            Session other = member.session(step.check());
            return side(
                    member,
                    other,
                    completion.ending() == Completion.Ending.RUNNING
                            ? List.of()
                            : other.sweep(token).survivors());
        }));
        return new Answer(completion, order.attempt(), (System.nanoTime() - start) / 1_000_000, sides);
    }

    private static Evidence.Side side(Target target, Session session, List<Long> survivors) {
        return new Evidence.Side(target.name(), session.nodeName(), session.workdir(), survivors);
    }

    private Completion start(Order order, String token) {
        Action action = order.action();
        List<Session> others = order.step().reaches().stream()
                .map(member -> member.session(order.step().check()))
                .toList();
        others.forEach(other -> other.adopt(token));
        if (action.usesWorkdir()) {
            Crowd.map(
                    others,
                    other -> other.run(
                            new Request(":", Map.of(), Map.of(), true, Duration.ofSeconds(60)), Watch.PATIENT));
        }
        if (action.background() != null) {
            return serve(order, action.background(), token);
        }
        Session session = order.step().session();
        Request request = order.call().request();
        Watch watching = action.showsProgress() ? showing(order.step()) : watch;
        return others.isEmpty() ? session.run(request, watching) : session.run(request, token, watching);
    }

    private Completion enter(Step step, Invocation call) {
        try {
            step.target().enter(call.command(), call.request().timeout(), watch);
            return Judge.NOTHING;
        } catch (TransportException e) {
            return Completion.of(watch.cancelled() ? Completion.Ending.CANCELLED : Completion.Ending.LOST);
        } catch (NoShellException e) {
            Completion.Ending ending = watch.cancelled()
                    ? Completion.Ending.CANCELLED
                    : e.timedOut() ? Completion.Ending.TIMED_OUT : Completion.Ending.UNENTERED;
            return new Completion(ending, -1, "", e.output(), false, List.of());
        }
    }

    private Completion serve(Order order, Action.Background background, String token) {
        Predicate<Completion> ready = output -> order.scopes().isReady(background, output);
        Server server = order.step().session().serve(order.call().request(), token);
        Running running = new Running(order.step(), token, server);
        servers.push(running);
        Completion completion = server.awaitReady(ready, order.limit(), watch);
        if (completion.ending() != Completion.Ending.RUNNING) {
            servers.remove(running);
        }
        return completion.succeeded() && !ready.test(completion)
                ? completion.withEnding(Completion.Ending.NEVER_READY)
                : completion;
    }

    @Override
    public Optional<String> sudoRefusal(Step step, Step owner) {
        return step.target().sudoRefusal(step.check());
    }

    @Override
    public Optional<Completion> lock(Step step, Duration work) {
        Optional<String> tenant = state.options().tenancy().tenant(step.target().name());
        if (tenant.isPresent()) {
            return Optional.of(new Completion(Completion.Ending.UNENTERED, -1, "", tenant.get(), false, List.of()));
        }
        return Optional.of(locks.take(step, work, showing(step))).filter(completion -> !completion.succeeded());
    }

    /** By the nodes' own names, whatever an inventory calls them, or two runs could wait for each other. */
    @Override
    public List<Target> inLockOrder(List<Target> members, Check check) {
        return members.stream()
                .sorted(Comparator.comparing(
                                (Target member) -> member.session(check).nodeName())
                        .thenComparing(Target::name))
                .toList();
    }

    @Override
    public Map<Target, List<Finding>> finish(List<Target> members) {
        Map<Target, List<Finding>> deaths = new HashMap<>();
        while (!servers.isEmpty()) {
            Running running = servers.pop();
            Step step = running.step();
            Completion end = running.server().stop();
            step.target().survived(end.survivors());
            step.reaches()
                    .forEach(member -> member.survived(
                            member.session(step.check()).sweep(running.token()).survivors()));
            if (end.ending() == Completion.Ending.EXITED
                    && !requireNonNull(step.check().action()).okCodes().contains(end.code())) {
                Outcome outcome = Outcome.of(Troubles.serverDied(step.check().id(), end.code()));
                outcome.lower(step.check().criteria(), step.scopes(state.plan()).before());
                deaths.computeIfAbsent(step.target(), key -> new ArrayList<>()).addAll(outcome.findings);
            }
        }
        locks.release();
        return deaths;
    }

    /** A watch that shows the command's latest line. */
    private Watch showing(Step step) {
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
}
