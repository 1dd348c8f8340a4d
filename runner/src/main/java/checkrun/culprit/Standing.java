package checkrun.culprit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import checkrun.record.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** What the trials so far establish. The search and the rulings both rest on it. */
final class Standing {
    final List<Trial> trials;

    /** Those that have passed with somebody. */
    final Set<String> passed = new HashSet<>();

    /** Those that were plainly at fault, and take no further part. */
    final Set<String> withdrawn = new HashSet<>();

    /** Each host that failed with two proven partners, or two sets of them, with these. */
    final Map<String, List<List<String>>> guilty = new LinkedHashMap<>();

    /** The smallest failed teams that hold no guilty host. */
    final List<List<String>> open = new ArrayList<>();

    private final Map<String, List<Trial>> byHost = new HashMap<>();
    private final Map<Set<String>, List<Trial>> byTeam = new HashMap<>();
    private final boolean rerun;
    private final Set<String> inOpen = new HashSet<>();

    /** @param known the hosts that an earlier run has proven */
    Standing(List<Trial> trials, Set<String> known) {
        this.trials = trials;
        this.rerun = !known.isEmpty();
        passed.addAll(known);
        for (Trial trial : trials) {
            trial.members()
                    .forEach(host -> byHost.computeIfAbsent(host, key -> new ArrayList<>())
                            .add(trial));
            byTeam.computeIfAbsent(Set.copyOf(trial.members()), key -> new ArrayList<>())
                    .add(trial);
            withdrawn.addAll(trial.atFault());
            if (!trial.wentWrong()) {
                passed.addAll(trial.members());
            }
        }
        List<List<String>> failed = trials.stream()
                .filter(trial -> trial.wentWrong() && trial.atFault().isEmpty())
                .filter(this::isFirstFailure)
                .map(Trial::members)
                .filter(team -> !hasFailedPart(team))
                .toList();
        open.addAll(failed);
        convict();
        open.forEach(inOpen::addAll);
    }

    private boolean isFirstFailure(Trial trial) {
        return of(trial.members()).stream()
                        .filter(same -> same.wentWrong() && same.atFault().isEmpty())
                        .findFirst()
                        .orElseThrow()
                        .round()
                == trial.round();
    }

    private boolean hasFailedPart(List<String> team) {
        Set<String> members = Set.copyOf(team);
        return team.size() > 2
                && trials.stream()
                        .anyMatch(trial -> trial.wentWrong()
                                && trial.members().size() < team.size()
                                && members.containsAll(trial.members()));
    }

    /** Whoever failed with the most goes first, since that explains its partners' failures. */
    private void convict() {
        while (true) {
            Map<String, List<List<String>>> against = new LinkedHashMap<>();
            open.forEach(team -> team.forEach(host ->
                    against.computeIfAbsent(host, key -> new ArrayList<>()).add(team)));
            ToIntFunction<String> count =
                    host -> against.getOrDefault(host, List.of()).size();
            Map<String, List<List<String>>> accused = new LinkedHashMap<>();
            against.forEach((host, teams) -> accused.put(
                    host,
                    teams.size() < 2
                            ? List.of()
                            : witnesses(
                                    host,
                                    teams,
                                    other -> passed.contains(other)
                                            && (!passed.contains(host) || count.applyAsInt(other) < teams.size()))));
            accused.values().removeIf(witnesses -> witnesses.size() < 2);
            if (accused.isEmpty()) {
                return;
            }
            int most = accused.keySet().stream().mapToInt(count).max().orElseThrow();
            accused.keySet().removeIf(host -> count.applyAsInt(host) < most);
            guilty.putAll(accused);
            open.removeIf(team -> team.stream().anyMatch(accused::containsKey));
        }
    }

    /** The host's partners in each team, where they are all credible and none has spoken yet. */
    private static List<List<String>> witnesses(String host, List<List<String>> teams, Predicate<String> credible) {
        List<List<String>> witnesses = new ArrayList<>();
        for (List<String> team : teams) {
            List<String> others =
                    team.stream().filter(other -> !other.equals(host)).toList();
            if (others.stream().allMatch(credible)
                    && witnesses.stream().allMatch(earlier -> Collections.disjoint(earlier, others))) {
                witnesses.add(others);
            }
        }
        return witnesses;
    }

    List<Trial> of(String host) {
        return byHost.getOrDefault(host, List.of());
    }

    List<Trial> of(List<String> team) {
        return byTeam.getOrDefault(Set.copyOf(team), List.of());
    }

    /** The highest bandwidth with which it has passed. */
    double bestRate(String host) {
        return of(host).stream()
                .filter(trial -> !trial.wentWrong())
                .map(Trial::rate)
                .filter(Objects::nonNull)
                .mapToDouble(rate -> rate.value().doubleValue())
                .max()
                .orElse(0);
    }

    boolean isOut(String host) {
        return guilty.containsKey(host) || withdrawn.contains(host);
    }

    boolean isSuspect(String host) {
        return inOpen.contains(host);
    }

    boolean isProven(String host) {
        return passed.contains(host) && !isOut(host) && !isSuspect(host);
    }

    /** The members of a team against which nothing stands. */
    List<String> rest(List<String> team) {
        return team.stream().filter(host -> !isOut(host) && !isSuspect(host)).toList();
    }

    /** The check at which nearly every one of the planned trials went wrong. */
    Optional<String> commonFault(int plannedRounds) {
        // A rerun tests the suspects alone.
        if (rerun) {
            return Optional.empty();
        }
        List<Trial> planned = trials.stream()
                .filter(trial ->
                        trial.round() <= plannedRounds && trial.atFault().isEmpty())
                .toList();
        return planned.stream()
                .filter(trial -> trial.wentWrong() && trial.check() != null)
                .collect(groupingBy(trial -> requireNonNull(trial.check()), counting()))
                .entrySet()
                .stream()
                .filter(check -> check.getValue() >= 2 && check.getValue() >= 0.8 * planned.size())
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
