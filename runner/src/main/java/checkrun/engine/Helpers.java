package checkrun.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import checkrun.playbook.Check;
import checkrun.playbook.Playbook;
import checkrun.playbook.Stage;
import checkrun.record.Result;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A rerun's proven partners. Each runs only what the stage rests on, and only a fault that this shows enters the record. */
final class Helpers {
    static final String CHECK = "recheck";

    private final RunState state;
    private final List<Target> candidates;
    private final Consumer<List<Runnable>> sideBySide;
    private final Map<Target, Set<String>> done = new ConcurrentHashMap<>();

    Helpers(RunState state, List<Target> candidates, Consumer<List<Runnable>> sideBySide) {
        this.state = state;
        this.candidates = candidates;
        this.sideBySide = sideBySide;
    }

    /**
     * One for each host to be tested and one to spare, like it where there is a choice.
     *
     * @param multiple the size of the groups that they have to fill up
     * @param favoured those to ask first
     */
    List<Target> prepare(Stage stage, List<String> hardware, int multiple, Set<String> favoured) {
        Map<String, Result.Compared> kinds = stage.checks().stream()
                .filter(check -> check.comparison() != null)
                .findFirst()
                .map(state.earlier()::compared)
                .orElse(Map.of());
        List<Target> ready = new ArrayList<>();
        hardware.stream()
                .collect(groupingBy(kind -> kind, LinkedHashMap::new, counting()))
                .forEach((kind, count) -> {
                    Deque<Target> queue = candidates.stream()
                            .filter(target -> target.stoppedAt() == null && !ready.contains(target))
                            .sorted(Comparator.comparing((Target target) -> !favoured.contains(target.name()))
                                    .thenComparing(target -> !kinds.containsKey(target.name())
                                            || !requireNonNull(kinds.get(target.name()))
                                                    .kind()
                                                    .startsWith(kind)))
                            .collect(toCollection(ArrayDeque::new));
                    long wanted = ready.size() + (2 * count + multiple) / multiple * multiple - count;
                    while (ready.size() < wanted && !queue.isEmpty() && !state.isStopping(false)) {
                        List<Target> batch = Stream.generate(queue::poll)
                                .limit(Math.min(queue.size(), wanted - ready.size()))
                                .toList();
                        sideBySide.accept(batch.stream()
                                .<Runnable>map(target -> () -> prepare(stage, target))
                                .toList());
                        batch.stream()
                                .filter(target -> target.stoppedAt() == null && target.leftAlone() == null)
                                .forEach(ready::add);
                    }
                });
        return ready;
    }

    private void prepare(Stage goal, Target target) {
        Set<String> needed = prerequisites(goal);
        Set<String> ran = done.computeIfAbsent(target, key -> new HashSet<>());
        List<Result> results = new ArrayList<>();
        target.divert(results);
        for (Stage stage : state.plan().playbook().stages().stream()
                .takeWhile(earlier -> !earlier.id().equals(goal.id()))
                .filter(earlier -> !earlier.teams())
                .toList()) {
            Stage part = stage.with(stage.checks().stream()
                    .filter(check -> (stage.enters() || needed.contains(check.id()))
                            && check.comparison() == null
                            && ran.add(check.id()))
                    .toList());
            if (!part.checks().isEmpty() && StageGate.admits(state, part, target)) {
                // Its round keeps this evidence apart from the earlier run's.
                new StageRun(state, part, List.of(target), 0).run();
            }
        }
        if (target.stoppedAt() == null && !StageGate.admits(state, goal, target)) {
            target.leaveAlone("the stage does not apply");
        }
        target.divert(null);
        results.stream()
                .filter(result -> result.status().isProblem())
                .findFirst()
                .ifPresent(first -> {
                    Outcome faults = new Outcome();
                    results.forEach(result -> result.findings().stream()
                            .filter(finding -> finding.severity().status().isProblem() && !finding.inUse())
                            .forEach(finding -> faults.findings.add(finding.advising(result.adviceFor(finding)))));
                    if (!faults.findings.isEmpty()) {
                        state.add(
                                target,
                                faults.result(
                                        target.name(),
                                        first.stage(),
                                        CHECK,
                                        "The partner is still sound",
                                        null,
                                        null,
                                        List.of()));
                    }
                });
    }

    /** The checks that the stage needs, or whose facts it reads, and theirs in turn. */
    private Set<String> prerequisites(Stage goal) {
        Playbook playbook = state.plan().playbook();
        Set<String> ids = new HashSet<>();
        Set<String> facts = new HashSet<>();
        Consumer<Check> take = check -> {
            check.needs().forEach(need -> ids.add(need.name()));
            facts.addAll(check.reads());
        };
        Stream.concat(goal.checks().stream(), playbook.beforeLoad().stream()).forEach(take);
        List<Check> earlier = playbook.stages().stream()
                .takeWhile(stage -> !stage.id().equals(goal.id()))
                .flatMap(stage -> stage.checks().stream())
                .toList();
        for (int i = earlier.size() - 1; i >= 0; i--) {
            Check check = earlier.get(i);
            if (ids.contains(check.id()) || check.register().keySet().stream().anyMatch(facts::contains)) {
                ids.add(check.id());
                take.accept(check);
            }
        }
        return ids;
    }
}
