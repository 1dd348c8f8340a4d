package checkrun.engine;

import static java.util.Objects.requireNonNull;

import checkrun.expression.EvaluationException;
import checkrun.expression.Expression;
import checkrun.expression.Scope;
import checkrun.playbook.Check;
import checkrun.playbook.Reference;
import checkrun.playbook.Stage;
import checkrun.record.Finding;
import checkrun.record.Result;
import checkrun.record.Status;
import checkrun.record.Trial;
import checkrun.shell.Watch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The checks of one stage, in order, on one host or one pair that {@link StageGate} has admitted. */
final class StageRun {
    static final String LEFT_OUT = "left out by a flag";

    /** In a larger group, only the first member's results name the others and hold the command. */
    private static final int MAX_PEERS = 16;

    private final RunState state;
    private final Stage stage;
    private final List<Target> members;
    private final @Nullable Integer round;
    private final Map<Target, Status> statuses = new HashMap<>();
    private final Set<String> atFault = new LinkedHashSet<>();
    private final Watch watch;
    private final Commands commands;
    private final Executor executor;
    private final Retries retries;
    private final LoadGuard guard;
    private @Nullable String firstProblem;
    private Result.@Nullable Metric rate;

    StageRun(RunState state, Stage stage, List<Target> members, @Nullable Integer round) {
        this.state = state;
        this.stage = stage;
        this.members = members;
        this.round = round;
        this.watch = () -> state.isStopping(statuses.values().stream().anyMatch(Status::isProblem));
        Past past = state.past();
        this.commands = past == null
                ? new LiveCommands(state, watch)
                : new RecordedCommands(past, state.plan().secrets(), stage.id(), round);
        this.executor = new Executor(state, stage.id(), round, commands);
        this.retries = new Retries(state, watch);
        this.guard = new LoadGuard(state, executor, retries, commands);
    }

    void run() {
        runChecks();
        finish();
    }

    /** All but the comparisons between hosts. */
    void runChecks() {
        for (Check check : stage.checks().stream()
                .filter(check -> check.comparison() == null)
                .toList()) {
            members.forEach(member -> member.forget(check));
            Optional<Outcome> obstacle = obstacle(check);
            if (obstacle.isPresent()) {
                recordForAll(check, null, obstacle.get());
            } else {
                members.forEach(member -> state.listener().checkStarted(member.name(), stage.id(), check.id()));
                runItems(check);
            }
        }
    }

    void finish() {
        Map<Target, List<Finding>> deaths = commands.finish(members);
        for (Target member : members) {
            Outcome left = new Outcome();
            left.findings.addAll(deaths.getOrDefault(member, List.of()));
            if (onlyWarns(member)) {
                left.lower(Set.of(Finding.Severity.FAIL));
            }
            left.findings.addAll(member.unreportedSurvivors());
            Status status = Cleanup.report(state, member, stage.id(), round, left.findings);
            statuses.merge(member, status, Status::worse);
            state.listener().stageFinished(member.name(), stage.id(), statuses.getOrDefault(member, Status.SKIPPED));
        }
    }

    /** What came of a pair's or a group's run. */
    Trial trial(boolean planned) {
        members.stream()
                .filter(member -> member.leftAlone() != null || member.isLost())
                .forEach(member -> atFault.add(member.name()));
        Status status = statuses.values().stream().reduce(Status.SKIPPED, Status::worse);
        return new Trial(
                stage.id(),
                requireNonNull(round),
                planned,
                members.stream().map(Target::name).toList(),
                status,
                firstProblem,
                false,
                status.compareTo(Status.BLOCKED) >= 0 ? List.copyOf(atFault) : List.of(),
                rate);
    }

    /** What stands in the check's way, if anything. */
    Optional<Outcome> obstacle(Check check) {
        if (!state.plan().selection().includes(check)) {
            return Optional.of(Outcome.notRun(Status.SKIPPED, LEFT_OUT));
        }
        Outcome inapplicable = null;
        try {
            if (!steps(check, null).stream()
                    .allMatch(
                            step -> check.passesGuards(step.scopes(state.plan()).before()))) {
                return Optional.of(Outcome.notRun(Status.SKIPPED, "it does not apply"));
            }
        } catch (EvaluationException e) {
            inapplicable = executor.unevaluable(steps(check, null).get(0), e);
        }
        for (Target member : members) {
            if (member.leftAlone() != null) {
                return Optional.of(Outcome.notRun(Status.BLOCKED, member.leftAlone()));
            }
            for (Reference need : check.needs()) {
                Status status = member.statusOf(need.name());
                String where = members.size() > 1 ? " on " + member.name() : "";
                if (status == Status.SKIPPED) {
                    inapplicable =
                            Outcome.notRun(Status.SKIPPED, "it needs " + need.name() + ", which did not apply" + where);
                } else if (!status.holds()) {
                    return Optional.of(
                            Outcome.notRun(Status.BLOCKED, "it needs " + need.name() + ", which did not pass" + where));
                }
            }
        }
        return watch.cancelled()
                ? Optional.of(Outcome.notRun(Status.BLOCKED, state.cutShort()))
                : Optional.ofNullable(inapplicable);
    }

    private void runItems(Check check) {
        Check.Loop loop = check.loop();
        if (loop == null) {
            recordEach(check, null, runSteps(steps(check, null)));
            return;
        }
        Map<Target, Set<Object>> items = new LinkedHashMap<>();
        for (Step step : steps(check, null)) {
            try {
                Scope scope = step.scopes(state.plan()).before();
                if (loop.whenPerItem() || check.when() == null || check.when().holds(scope)) {
                    List<?> listed = loop.items().list(scope);
                    items.put(step.target(), new LinkedHashSet<>(listed));
                    if (listed.isEmpty() && !loop.allowEmpty()) {
                        throw new EvaluationException("the loop is empty, so there was nothing to check");
                    }
                }
            } catch (EvaluationException e) {
                recordForAll(check, null, executor.unevaluable(step, e));
                return;
            }
        }
        List<Object> all =
                items.values().stream().flatMap(Set::stream).distinct().toList();
        if (all.isEmpty()) {
            recordForAll(check, null, Outcome.notRun(Status.SKIPPED, "it does not apply"));
        }
        Map<Target, Map<String, List<Object>>> registered = new HashMap<>();
        Optional<Outcome> stopped = Optional.empty();
        for (Object item : all) {
            List<Step> steps = steps(check, item).stream()
                    .filter(step -> items.getOrDefault(step.target(), Set.of()).contains(item))
                    .toList();
            Map<Target, Outcome> outcomes =
                    stopped.or(() -> obstacle(check)).map(this::forAll).orElseGet(() -> runSteps(steps));
            recordEach(check, item, outcomes);
            if (loop.inSteps()
                    && outcomes.values().stream()
                            .anyMatch(outcome -> outcome.status().isProblem())) {
                stopped = Optional.of(Outcome.notRun(Status.BLOCKED, "an earlier step did not pass"));
            }
            outcomes.forEach((member, outcome) -> outcome.registered.forEach((name, value) -> registered
                    .computeIfAbsent(member, key -> new HashMap<>())
                    .computeIfAbsent(name, key -> new ArrayList<>())
                    .add(value)));
        }
        registered.forEach((member, lists) -> member.learn(new HashMap<>(lists)));
    }

    private List<Step> steps(Check check, @Nullable Object item) {
        List<Target> sides = switch (members.size() == 1 ? Check.Side.FIRST : check.side()) {
            case FIRST -> members.subList(0, 1);
            case SECOND -> members.subList(1, 2);
            case BOTH -> members;
        };
        return sides.stream().map(side -> new Step(check, side, members, item)).toList();
    }

    /** Returns an outcome for each member. */
    private Map<Target, Outcome> runSteps(List<Step> candidates) {
        Step lead = candidates.get(0);
        Expression when = lead.check().when();
        try {
            List<Step> steps = candidates.stream()
                    .filter(step ->
                            when == null || when.holds(step.scopes(state.plan()).before()))
                    .toList();
            if (steps.isEmpty()) {
                return forAll(Outcome.notRun(Status.SKIPPED, "it does not apply"));
            }
            return retries.run(
                    lead,
                    members,
                    attempt -> attempt(steps, attempt),
                    outcomes -> outcomes.values().stream().map(Outcome::status).reduce(Status.SKIPPED, Status::worse));
        } catch (EvaluationException e) {
            return forAll(executor.unevaluable(lead, e));
        }
    }

    private Map<Target, Outcome> attempt(List<Step> steps, int number) {
        atFault.removeIf(host -> number > 1 && firstProblem == null);
        Map<Target, Outcome> own = new LinkedHashMap<>();
        if (steps.get(0).check().isLoad()) {
            guard.admit(steps.get(0), members)
                    .forEach(refusal ->
                            own.put(refusal.member(), refusal.outcome().firm()));
            if (!own.isEmpty()) {
                return blame(own);
            }
        }
        if (steps.get(0).isLocal()) {
            return eachForItself(steps, number);
        }
        for (Step step : steps) {
            if (own.isEmpty() || members.stream().allMatch(member -> member.leftAlone() == null && !member.isLost())) {
                own.put(step.target(), executor.execute(step, step, number));
            }
        }
        return Blame.shared(members, own);
    }

    private Map<Target, Outcome> eachForItself(List<Step> steps, int number) {
        List<Outcome> answers = Crowd.map(steps, step -> executor.execute(step, step, number));
        Map<Target, Outcome> outcomes = new LinkedHashMap<>();
        IntStream.range(0, steps.size()).forEach(i -> outcomes.put(steps.get(i).target(), answers.get(i)));
        if (answers.stream().anyMatch(outcome -> outcome.status().isProblem())) {
            outcomes.values().removeIf(outcome -> !outcome.status().isProblem());
            return blame(outcomes);
        }
        members.forEach(member -> outcomes.putIfAbsent(member, Outcome.notRun(Status.SKIPPED, "it does not apply")));
        return outcomes;
    }

    private Map<Target, Outcome> blame(Map<Target, Outcome> faults) {
        faults.keySet().forEach(member -> atFault.add(member.name()));
        return Blame.ownFault(members, faults);
    }

    private Map<Target, Outcome> forAll(Outcome outcome) {
        return members.stream().collect(Collectors.toMap(member -> member, member -> outcome));
    }

    void recordForAll(Check check, @Nullable Object item, Outcome outcome) {
        recordEach(check, item, forAll(outcome));
    }

    private void recordEach(Check check, @Nullable Object item, Map<Target, Outcome> outcomes) {
        for (Target member : members) {
            Outcome outcome = requireNonNull(outcomes.get(member));
            if (outcome.findings.stream().anyMatch(finding -> finding.severity() == Finding.Severity.UNREACHABLE)) {
                member.leaveAlone("the connection to " + member.name() + " was lost");
            }
            if (check.action() != null
                    && check.action().enters()
                    && outcome.status().compareTo(Status.PASSED) > 0) {
                member.leaveAlone("its container could not be entered");
            }
            if (outcome.status().isProblem()
                    && member.leftAlone() == null
                    && !outcome.unrecorded
                    && onlyWarns(member)) {
                outcome.lower(Set.of(Finding.Severity.FAIL, Finding.Severity.UNKNOWN));
            }
            if (outcome.attempt > 1 && outcome.status().holds()) {
                outcome.notes.add("it took " + outcome.attempt + " attempts");
            }
            member.learn(outcome.registered);
            record(member, check, item, outcome);
        }
    }

    private void record(Target member, Check check, @Nullable Object item, Outcome found) {
        Outcome outcome = found.under(state.options().policy(), member, check.id());
        statuses.merge(member, outcome.status(), Status::worse);
        if (firstProblem == null && outcome.status().isProblem()) {
            firstProblem = check.id();
        }
        rate = rate != null
                ? rate
                : outcome.metrics.stream()
                        .filter(metric -> String.valueOf(metric.unit()).endsWith("/s"))
                        .findFirst()
                        .orElse(null);
        boolean brief = members.size() > MAX_PEERS && !member.equals(members.get(0));
        if (brief && !member.name().equals(outcome.ranOn)) {
            outcome.command = null;
            outcome.repeat = null;
            outcome.shown.clear();
        }
        List<String> peers = (brief ? members.subList(0, 1) : members)
                .stream()
                        .filter(other -> !other.equals(member))
                        .map(Target::name)
                        .toList();
        state.add(member, outcome.result(member.name(), stage.id(), check.id(), check.name(), item, round, peers));
    }

    private boolean onlyWarns(Target member) {
        try {
            return stage.warnOnly() != null
                    && stage.warnOnly().holds(CheckScope.outer(state.plan(), member.subject(), null));
        } catch (EvaluationException e) {
            return false;
        }
    }
}
