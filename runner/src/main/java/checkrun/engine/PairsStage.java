package checkrun.engine;

import checkrun.playbook.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Forms the pairs of a stage: neighbours side by side, then an odd host with one that has finished. */
final class PairsStage {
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
            alone.forEach(target ->
                    StageGate.refuse(state, stage, target, "partner", "The host has a partner", Troubles.noPartner()));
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
