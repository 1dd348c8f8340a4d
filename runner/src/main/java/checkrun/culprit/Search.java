package checkrun.culprit;

import static java.util.stream.Collectors.toSet;

import checkrun.record.Ruling;
import checkrun.record.Trial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Chooses the retests of one stage, a round at a time.
 *
 * @param known those of {@code hosts} that an earlier run has proven; they only serve as partners
 * @param plannedRounds the number of the last round before the retests
 */
public record Search(
        List<String> hosts, Set<String> known, Pairing pairing, UnaryOperator<String> hardware, int plannedRounds) {
    private static final int MAX_PAIR_ROUNDS = 8;
    private static final int MAX_GROUP_ROUNDS = 64;
    private static final int MAX_PARTNERS = 3;
    private static final int MAX_SUBSTITUTED = 16;

    /** Teams that share no host; none when there is nothing more to learn. */
    public List<List<String>> next(List<Trial> trials) {
        Standing standing = new Standing(trials, known);
        boolean groups = trials.stream().anyMatch(trial -> trial.members().size() > 2);
        int done = trials.stream().mapToInt(Trial::round).max().orElse(plannedRounds) - plannedRounds;
        // Halves of a group may well pass where nearly every whole one fails.
        if (done >= (groups ? MAX_GROUP_ROUNDS : MAX_PAIR_ROUNDS)
                || (!groups && standing.commonFault(plannedRounds).isPresent())) {
            return List.of();
        }
        Round round = new Round(standing);
        standing.open.stream().filter(team -> team.size() > 2).forEach(team -> narrow(team, round));
        if (round.teams.isEmpty()) {
            hosts.stream().filter(host -> needsPartner(host, standing)).forEach(host -> meetPartner(host, round));
            standing.open.stream()
                    .filter(team -> team.size() == 2
                            && standing.passed.containsAll(team)
                            && standing.of(team).size() == 1)
                    .forEach(round::add);
        }
        if (round.teams.isEmpty()) {
            confirm(round);
        }
        return round.teams;
    }

    private static final class Round {
        final Standing standing;
        final List<List<String>> teams = new ArrayList<>();
        final Set<String> taken = new HashSet<>();

        Round(Standing standing) {
            this.standing = standing;
        }

        boolean isFree(String host) {
            return !taken.contains(host) && !standing.isOut(host);
        }

        void add(List<String> team) {
            if (team.stream().allMatch(this::isFree)) {
                teams.add(team);
                taken.addAll(team);
            }
        }

        /** Returns whether any of them has yet to be tried. */
        boolean addNew(List<List<String>> candidates) {
            List<List<String>> fresh = candidates.stream()
                    .filter(team -> team.size() > 1 && standing.of(team).isEmpty())
                    .toList();
            fresh.forEach(this::add);
            return !fresh.isEmpty();
        }
    }

    /** Halves first. If both pass, the fault takes a host of each, so it lies within one pairing of their quarters. */
    private void narrow(List<String> team, Round round) {
        List<List<String>> halves = halves(team);
        List<Trial> tries = round.standing.of(team);
        if (round.addNew(halves)
                || !round.standing.passed.containsAll(team)
                || tries.stream().anyMatch(trial -> !trial.wentWrong())) {
            return;
        }
        if (tries.size() == 1) {
            round.add(team);
            return;
        }
        List<List<String>> quarters = halves(halves.get(0)).stream()
                .flatMap(left -> halves(halves.get(1)).stream()
                        .filter(right -> !right.isEmpty())
                        .map(right ->
                                Stream.concat(left.stream(), right.stream()).toList()))
                .toList();
        if (!round.addNew(quarters) && team.size() <= MAX_SUBSTITUTED) {
            team.forEach(host -> substitute(host, team, round));
        }
    }

    /** The fault needs a team of this size, so each member gets one of proven hosts. */
    private void substitute(String host, List<String> team, Round round) {
        Standing standing = round.standing;
        boolean tried = standing.of(host).stream()
                .anyMatch(trial -> trial.members().size() == team.size()
                        && trial.members().stream().filter(team::contains).count() == 1);
        List<String> spares = hosts.stream()
                .filter(other -> standing.isProven(other) && round.isFree(other))
                .limit(team.size() - 1L)
                .toList();
        if (!tried && spares.size() == team.size() - 1) {
            round.add(Stream.concat(Stream.of(host), spares.stream()).toList());
        }
    }

    private static List<List<String>> halves(List<String> team) {
        int middle = (team.size() + 1) / 2;
        return List.of(team.subList(0, middle), team.subList(middle, team.size()));
    }

    private boolean needsPartner(String host, Standing standing) {
        long retests = standing.of(host).stream()
                .filter(trial -> trial.round() > plannedRounds
                        && trial.members().size() == 2
                        && trial.atFault().isEmpty())
                .count();
        if (standing.isOut(host) || retests >= MAX_PARTNERS) {
            return false;
        }
        // What an earlier run has proven may have gone bad since.
        boolean doubted = known.contains(host)
                && standing.of(host).stream().allMatch(Trial::wentWrong)
                && standing.open.stream()
                        .anyMatch(team -> team.size() == 2 && team.contains(host) && standing.passed.containsAll(team));
        return !standing.passed.contains(host)
                || doubted
                || (retests == 0 && standing.open.stream().anyMatch(team -> team.size() == 2 && team.contains(host)));
    }

    private void meetPartner(String host, Round round) {
        Standing standing = round.standing;
        List<Trial> failures =
                standing.of(host).stream().filter(Trial::wentWrong).toList();
        Set<String> met = standing.of(host).stream()
                .filter(trial -> trial.members().size() == 2)
                .flatMap(trial -> trial.members().stream())
                .collect(toSet());
        // With other hardware a slow host would not be compared, and so would pass.
        boolean slow = failures.stream().anyMatch(Trial::slow);
        boolean across = failures.stream().anyMatch(trial -> pairing.crosses(trial.members()));
        Set<String> failedLabels = failures.stream()
                .flatMap(trial -> trial.members().stream())
                .map(pairing::labelOf)
                .collect(toSet());
        List<String> candidates = hosts.stream()
                .filter(other -> round.isFree(other) && !other.equals(host) && !met.contains(other))
                .filter(other -> !slow || hardware.apply(other).equals(hardware.apply(host)))
                .filter(other -> !across || pairing.crosses(List.of(host, other)))
                .toList();
        candidates.stream()
                .filter(standing::isProven)
                .min(Comparator.comparing(
                                (String other) -> !hardware.apply(other).equals(hardware.apply(host)))
                        .thenComparing(other -> failedLabels.contains(pairing.labelOf(other)) == across)
                        // Among few hosts, a second measurement of a slow one would set the median.
                        .thenComparing(other -> -standing.bestRate(other))
                        .thenComparing(other -> standing.of(other).size()))
                .or(() -> candidates.stream()
                        .filter(other -> wasNeverJudged(host, standing))
                        .min(Comparator.comparing(standing::isSuspect)))
                .ifPresent(partner -> round.add(List.of(host, partner)));
    }

    /** Such a host takes any partner, or it would stay untested for others' faults. */
    private boolean wasNeverJudged(String host, Standing standing) {
        List<Trial> own = standing.of(host).stream()
                .filter(trial -> trial.atFault().isEmpty() && trial.members().size() == 2)
                .toList();
        return own.size() < 2
                && own.stream().allMatch(trial -> trial.round() > plannedRounds)
                && hosts.stream().noneMatch(standing::isProven);
    }

    /** What is left of a failed group has to pass together. */
    private void confirm(Round round) {
        round.addNew(round.standing.trials.stream()
                .filter(trial -> trial.round() <= plannedRounds && trial.wentWrong())
                .map(trial -> round.standing.rest(trial.members()))
                .filter(rest -> rest.size() > 2)
                .toList());
    }

    public List<Ruling> rulings(String stage, List<Trial> trials) {
        return new Rulings(stage, this, new Standing(trials, known)).all();
    }
}
