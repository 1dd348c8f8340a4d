package checkrun.engine;

import static java.util.Objects.requireNonNull;

import checkrun.expression.Scope;
import checkrun.input.Resources;
import checkrun.plan.EngineVariable;
import checkrun.plan.PlannedHost;
import checkrun.playbook.Check;
import checkrun.record.Finding;
import checkrun.record.Status;
import checkrun.shell.Completion;
import checkrun.shell.Request;
import checkrun.shell.Session;
import checkrun.shell.Watch;
import checkrun.text.Durations;
import checkrun.text.ShellWords;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Stands before each load check of one stage: it takes the nodes' locks, then looks again that the cards are idle. */
final class LoadGuard {
    private static final String LOCK = Resources.script("checkrun/engine/lock.sh");
    /** How long a lock outlives the expected work, should its owner vanish without a trace. */
    private static final Duration SLACK = Duration.ofMinutes(5);

    /** Why a member cannot be loaded. */
    record Refusal(Target member, Outcome outcome) {}

    private final RunState state;
    private final Executor executor;
    private final Retries retries;
    private final String owner;
    private final Map<Session, String> releases = new LinkedHashMap<>();

    LoadGuard(RunState state, Executor executor, Retries retries) {
        this.state = state;
        this.executor = executor;
        this.retries = retries;
        this.owner = state.newOwner();
    }

    /** Empty if the load may start. Locks are kept until {@link #release}. */
    List<Refusal> admit(Step load, List<Target> members) {
        Check check = load.check();
        for (Target member : members) {
            Optional<Finding> objection = OtherCards.objection(member, check);
            if (objection.isPresent()) {
                return List.of(new Refusal(member, Outcome.of(objection.get())));
            }
        }
        // One order for every run, whatever its inventory calls the nodes, or two could wait for each other.
        List<Target> ordered = members.stream()
                .sorted(Comparator.comparing(
                                (Target member) -> member.session(check).nodeName())
                        .thenComparing(Target::name))
                .toList();
        Duration work = Durations.parse(requireNonNull(check.action())
                .timeout()
                .text(load.scopes(state.plan()).before()));
        for (Target member : ordered) {
            Optional<Outcome> refusal = lock(new Step(check, member, null, load.item()), work);
            if (refusal.isPresent()) {
                return List.of(new Refusal(member, refusal.get()));
            }
        }
        List<Refusal> refusals = new ArrayList<>();
        if (!executor.isLoading()) {
            members.forEach(member -> lookAgain(new Step(check, member, null, load.item()))
                    .ifPresent(outcome -> refusals.add(new Refusal(member, outcome))));
        }
        return refusals;
    }

    private Optional<Outcome> lock(Step step, Duration work) {
        Session session = step.session();
        PlannedHost host = step.target().host();
        String file = host.text(EngineVariable.LOCK_DIR) + "/checkrun.lock";
        Duration wait = host.duration(EngineVariable.LOCK_TIMEOUT);
        String settings = "lock=" + ShellWords.quoted(file) + " owner=" + owner;
        if (!releases.containsKey(session)) {
            String release = settings + "\ncase $(readlink \"$lock\") in \"$owner \"*) rm -f \"$lock\" ;; esac";
            releases.put(session, release);
            // The host's shell shares the folder, and is still there if the container dies.
            Stream.of(step.target().sessions().get(0), session)
                    .distinct()
                    .forEach(shell -> shell.undo("the node's lock", release, Map.of()));
        }
        long lifetime = wait.plus(work).plus(SLACK).toSeconds();
        String script = settings + " holder=" + session.agentPid() + " lifetime=" + lifetime + "\n" + LOCK;
        Completion completion = session.run(Request.of(script, wait), executor.showing(step));
        if (completion.succeeded()) {
            return Optional.empty();
        }
        executor.record(step, 1, "lock", "ln -s ... " + file, completion);
        return Optional.of(
                switch (completion.ending()) {
                    case CANCELLED -> Outcome.notRun(Status.BLOCKED, state.cutShort());
                    case TIMED_OUT ->
                        Outcome.of(new Finding(
                                Finding.Severity.UNKNOWN,
                                null,
                                "another run has held the lock " + file + " for " + Durations.format(wait) + " ("
                                        + Judge.lastLine(completion.stdout()) + ")",
                                null,
                                null,
                                "Wait for that run to end, or raise lock_timeout.",
                                true));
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
            Step step = new Step(guard, owned.target(), null, null);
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

    void release() {
        releases.forEach((session, release) -> session.run(Request.of(release, Duration.ofSeconds(20)), Watch.PATIENT));
    }
}
