package checkrun.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import checkrun.culprit.Medians;
import checkrun.culprit.Pairing;
import checkrun.playbook.Check;
import checkrun.playbook.Stage;
import checkrun.record.Result;
import checkrun.record.Trial;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a rerun knows of the hosts that it does not test again.
 *
 * @param results theirs
 * @param proven those of them that are ready, and may serve as partners
 * @param trials those of all hosts
 */
public record Earlier(Set<String> hosts, List<Result> results, Set<String> proven, List<Trial> trials) {
    public static final Earlier NONE = new Earlier(Set.of(), List.of(), Set.of(), List.of());

    /** The rerun's rounds are numbered after it. */
    int lastRound() {
        return trials.stream().mapToInt(Trial::round).max().orElse(0);
    }

    /**
     * The pairs that have to meet again, since a bad path shows with no other partner: those whose members are both retested, and
     * for each host one with a proven partner, across labels if it failed so.
     */
    List<List<String>> rematches(Stage stage, Set<String> retested, Pairing pairing) {
        Set<String> served = new HashSet<>();
        Set<Set<String>> seen = new HashSet<>();
        return trials.stream()
                .filter(trial -> trial.stage().equals(stage.id())
                        && trial.wentWrong()
                        && trial.members().size() == 2)
                .map(Trial::members)
                .filter(pair -> seen.add(Set.copyOf(pair)))
                .sorted(Comparator.comparing((List<String> pair) -> !pairing.crosses(pair)))
                .filter(pair -> retested.containsAll(pair)
                        || (pair.stream().anyMatch(proven::contains)
                                && pair.stream().filter(retested::contains).anyMatch(served::add)))
                .toList();
    }

    private Stream<Result> of(Check check) {
        return results.stream()
                .filter(result -> result.check().equals(check.id())
                        && result.compared() != null
                        && !result.excused()
                        && proven.contains(result.host()));
    }

    Map<String, Result.Compared> compared(Check check) {
        return of(check)
                .collect(toMap(
                        Result::host,
                        result -> requireNonNull(result.compared()),
                        (first, later) -> first,
                        LinkedHashMap::new));
    }

    /** A team counts once. */
    Medians medians(Check check) {
        Medians medians = new Medians();
        Set<List<Object>> seen = new HashSet<>();
        of(check)
                .filter(result -> seen.add(Arrays.asList(
                        result.round(),
                        Stream.concat(Stream.of(result.host()), result.peers().stream())
                                .sorted()
                                .findFirst())))
                .map(result -> requireNonNull(result.compared()))
                .forEach(earlier -> medians.add(
                        earlier.kind(), Double.parseDouble(earlier.values().getOrDefault("", "0"))));
        return medians;
    }
}
