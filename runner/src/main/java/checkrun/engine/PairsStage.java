package checkrun.engine;

import static java.util.stream.Collectors.toMap;

import checkrun.playbook.Stage;
import checkrun.record.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Forms the pairs of a stage: neighbours side by side, then an odd host with one that has finished. */
final class PairsStage {
    static final String PARTNER = "partner";

    private final RunState state;
    private final Stage stage;
    private final Consumer<List<Runnable>> sideBySide;

    PairsStage(RunState state, Stage stage, Consumer<List<Runnable>> sideBySide) {
        this.state = state;
        this.stage = stage;
        this.sideBySide = sideBySide;
    }

    void run(List<Target> targets) {
        Set<Target> admitted = ConcurrentHashMap.newKeySet();
        sideBySide.accept(targets.stream()
                .<Runnable>map(target -> () -> {
                    if (StageGate.admits(state, stage, target)) {
                        admitted.add(target);
                    }
                })
                .toList());
        Past past = state.past();
        if (past == null) {
            pairUp(targets, admitted);
        } else {
            repeat(past, targets.stream().filter(admitted::contains).toList());
        }
    }

    /** A replay has evidence only for the pairs that met. */
    private void repeat(Past past, List<Target> admitted) {
        Map<String, Target> named = admitted.stream().collect(toMap(Target::name, target -> target));
        Set<Target> paired = new HashSet<>();
        past.pairs(stage).forEach((round, pairs) -> {
            List<List<Target>> present = pairs.stream()
                    .map(pair -> pair.stream()
                            .map(named::get)
                            .filter(Objects::nonNull)
                            .toList())
                    .toList();
            present.forEach(paired::addAll);
            runRound(round, present.stream().filter(pair -> pair.size() == 2).toList());
            present.stream().filter(pair -> pair.size() == 1).forEach(half -> {
                StageRun run = new StageRun(state, stage, half, round);
                stage.checks().forEach(check -> run.carryOver(past, check));
                run.finish();
            });
        });
        admitted.stream()
                .filter(target -> !paired.contains(target))
                .forEach(target -> leaveOut(
                        target,
                        past.hadNoPartner(target.name())
                                ? Troubles.noPartner()
                                : Troubles.unrecorded("the host was in no pair")));
    }

    private void leaveOut(Target target, Finding why) {
        StageGate.refuse(state, stage, target, PARTNER, "The host has a partner", why);
    }

    private void pairUp(List<Target> targets, Set<Target> admitted) {
        // Under --keep-going, hosts that already have a problem meet each other, and do not drag down sound ones.
        List<Target> sound = targets.stream()
                .filter(target -> admitted.contains(target) && target.stoppedAt() == null)
                .toList();
        List<Target> troubled = targets.stream()
                .filter(target -> admitted.contains(target) && target.stoppedAt() != null)
                .toList();
        runRound(
                1,
                Stream.concat(neighbours(sound).stream(), neighbours(troubled).stream())
                        .toList());
        List<List<Target>> second = new ArrayList<>();
        List<Target> alone = new ArrayList<>();
        for (List<Target> group : List.of(sound, troubled)) {
            if (group.size() % 2 == 1) {
                Target odd = group.get(group.size() - 1);
                partner(group.subList(0, group.size() - 1))
                        .ifPresentOrElse(partner -> second.add(List.of(odd, partner)), () -> alone.add(odd));
            }
        }
        if (alone.size() == 2) {
            second.add(alone);
        } else {
            alone.forEach(target -> leaveOut(target, Troubles.noPartner()));
        }
        runRound(sound.size() > 1 || troubled.size() > 1 ? 2 : 1, second);
    }

    static <T> List<List<T>> neighbours(List<T> hosts) {
        return IntStream.range(0, hosts.size() / 2)
                .mapToObj(i -> hosts.subList(2 * i, 2 * i + 2))
                .toList();
    }

    /** One whose own pair passed, if there is such a host. */
    private static Optional<Target> partner(List<Target> finished) {
        return finished.stream()
                .filter(target -> target.leftAlone() == null && !target.isLost())
                .min(Comparator.comparing(target -> target.stoppedAt() != null));
    }

    private void runRound(int round, List<List<Target>> pairs) {
        sideBySide.accept(pairs.stream()
                .<Runnable>map(pair -> () -> new StageRun(state, stage, pair, round).run())
                .toList());
    }
}
