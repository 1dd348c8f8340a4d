package checkrun.engine;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import checkrun.plan.Secrets;
import checkrun.playbook.Action;
import checkrun.playbook.Check;
import checkrun.record.Evidence;
import checkrun.record.Finding;
import checkrun.record.Result;
import checkrun.shell.Completion;
import checkrun.shell.Request;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers one stage's commands from a record, where they are the same as then. */
record RecordedCommands(
        Past past, Secrets secrets, String stage, @Nullable Integer round) implements Commands {
    @Override
    public Answer run(Order order) {
        Step step = order.step();
        Evidence evidence = find(order.owner(), order.part())
                .filter(found -> completion(found).ending() != Completion.Ending.CANCELLED)
                .orElseThrow(() ->
                        past.absence(step.target().name(), order.owner().check().id()));
        Evidence.Call call = evidence.call();
        if (call == null) {
            throw new UnrecordedException("the record does not say how the command was run");
        }
        Request request = order.call().request();
        demandSame(
                "command",
                Map.of("", evidence.command()),
                Map.of("", order.call().command()));
        demandSame("variable", call.env(), request.env());
        demandSame("file", call.files(), request.files());
        Completion completion = underLimit(completion(evidence), call, order.limit());
        Action.Background background = order.action().background();
        if (background != null
                && completion.ending() == Completion.Ending.RUNNING
                && !order.scopes().isReady(background, completion)) {
            throw new UnrecordedException("the record has the server's output only until it was ready by another rule");
        }
        if (completion.ending() == Completion.Ending.LOST) {
            step.target().lose();
        } else if (order.action().enters() && completion.succeeded()) {
            step.target().entered(order.call().command());
        }
        step.reaches().stream()
                .filter(member -> past.lostAt(key(order.owner()).on(member.name())))
                .forEach(Target::lose);
        return new Answer(completion, evidence.attempt(), call.durationMs(), call.sides());
    }

    private void demandSame(String what, Map<String, String> then, Map<String, String> now) {
        Stream.concat(then.keySet().stream(), now.keySet().stream())
                .filter(name -> !then.containsKey(name)
                        || !now.containsKey(name)
                        || !then.get(name).equals(secrets.mask(now.get(name))))
                .findFirst()
                .ifPresent(name -> {
                    throw new UnrecordedException(
                            name.isEmpty()
                                    ? "its command would now differ"
                                    : "its command would now differ in the " + what + " " + name);
                });
    }

    private static Completion underLimit(Completion completion, Evidence.Call call, Duration limit) {
        boolean hung = completion.ending() == Completion.Ending.TIMED_OUT;
        if (hung && limit.toMillis() > call.timeoutMs()) {
            throw new UnrecordedException("the command was stopped under a shorter time limit");
        }
        return limit.toMillis() < call.timeoutMs()
                        && limit.toMillis() < call.durationMs()
                        && completion.ending() == Completion.Ending.EXITED
                ? completion.withEnding(Completion.Ending.TIMED_OUT)
                : completion;
    }

    private static Completion completion(Evidence evidence) {
        Completion.Ending ending = Stream.of(Completion.Ending.values())
                .filter(known -> known.name().equalsIgnoreCase(evidence.ending()))
                .findFirst()
                .orElse(Completion.Ending.CANCELLED);
        return new Completion(
                ending,
                requireNonNullElse(evidence.rc(), -1),
                evidence.stdout(),
                evidence.stderr(),
                evidence.cut(),
                List.of());
    }

    private Result.Key key(Step step) {
        return Result.Key.of(
                step.target().name(),
                step.check().id(),
                step.item() == null ? null : secrets.maskData(step.item()),
                round);
    }

    private Optional<Evidence> find(Step step, String part) {
        return past.evidence(key(step), part);
    }

    @Override
    public Optional<String> sudoRefusal(Step step, Step owner) {
        return find(owner, Evidence.SUDO)
                .filter(refusal -> step.check().becomes())
                .map(Evidence::stderr);
    }

    @Override
    public Optional<Completion> lock(Step step, Duration work) {
        return find(step, Evidence.LOCK)
                .map(RecordedCommands::completion)
                .filter(refusal -> refusal.ending() != Completion.Ending.CANCELLED);
    }

    @Override
    public List<Target> inLockOrder(List<Target> members, Check check) {
        return members;
    }

    @Override
    public Map<Target, List<Finding>> finish(List<Target> members) {
        return members.stream()
                .collect(toMap(
                        member -> member,
                        member -> past.takeLeftovers(
                                member.name(),
                                left -> left.stage().equals(stage) && Objects.equals(left.round(), round))));
    }
}
