package checkrun.culprit;

import static java.util.stream.Collectors.partitioningBy;

import checkrun.record.Ruling;
import checkrun.record.Trial;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Puts into words what the trials of a stage show. Only a host that is cleared has anything excused. */
final class Rulings {
    private static final int MAX_NAMES = 4;

    private final String stage;
    private final Search search;
    private final Standing standing;
    private final Map<String, Ruling> byHost = new LinkedHashMap<>();
    private final List<Ruling> general = new ArrayList<>();
    private final Set<String> cutOff = new HashSet<>();

    Rulings(String stage, Search search, Standing standing) {
        this.stage = stage;
        this.search = search;
        this.standing = standing;
    }

    List<Ruling> all() {
        standing.commonFault(search.plannedRounds())
                .ifPresent(check -> general.add(new Ruling(
                        stage,
                        null,
                        Ruling.Answer.FABRIC,
                        "nearly all fail alike, at " + check
                                + ", so the settings or the fabric are a likelier cause than the nodes",
                        List.of())));
        if (general.isEmpty()) {
            search.hosts().stream()
                    .map(search.pairing()::labelOf)
                    .filter(label -> !label.isEmpty())
                    .distinct()
                    .forEach(this::weighLabel);
        }
        standing.guilty.forEach(this::convict);
        standing.open.forEach(this::leaveOpen);
        standing.trials.stream()
                .filter(trial -> trial.round() <= search.plannedRounds() && trial.wentWrong())
                .forEach(this::demandConfirmation);
        search.hosts().stream()
                .filter(host -> !byHost.containsKey(host) && !standing.withdrawn.contains(host))
                .forEach(this::clear);
        return Stream.concat(
                        general.stream(),
                        search.hosts().stream().map(byHost::get).filter(Objects::nonNull))
                .toList();
    }

    private void rule(String host, Ruling.Answer answer, String reason) {
        byHost.putIfAbsent(host, new Ruling(stage, host, answer, reason, List.of()));
    }

    private void weighLabel(String label) {
        Pairing pairing = search.pairing();
        Map<Boolean, List<Trial>> byCrossing = standing.trials.stream()
                .filter(trial -> trial.round() <= search.plannedRounds()
                        && trial.atFault().isEmpty()
                        && trial.members().stream().map(pairing::labelOf).anyMatch(label::equals))
                .collect(partitioningBy(trial -> pairing.crosses(trial.members())));
        List<Trial> within = byCrossing.getOrDefault(false, List.of());
        List<Trial> across = byCrossing.getOrDefault(true, List.of());
        List<String> members = search.hosts().stream()
                .filter(host -> pairing.labelOf(host).equals(label))
                .toList();
        // A label whose hosts are cleared only met a bad one.
        if (across.size() < 2
                || !across.stream().allMatch(Trial::wentWrong)
                || members.stream().anyMatch(standing::isProven)) {
            return;
        }
        String name = pairing.label() + " " + label;
        boolean inside = within.stream().allMatch(Trial::wentWrong);
        general.add(new Ruling(
                stage,
                null,
                Ruling.Answer.SWITCH,
                inside
                        ? "every pair with a host of " + name
                                + " fails, so its switch is a likelier cause than its nodes"
                        : "the hosts of " + name
                                + " pass with each other and fail with all others: look at its switch's uplinks",
                List.of()));
        cutOff.addAll(members);
    }

    private void convict(String host, List<List<String>> witnesses) {
        // A host may well pass in smaller teams than those in which it fails.
        int size = witnesses.get(0).size() + 1;
        boolean steady = standing.of(host).stream()
                .allMatch(trial -> trial.wentWrong() || trial.members().size() < size);
        String failure = "it failed with "
                + names(witnesses.stream().flatMap(List::stream).toList()) + ", which pass with others";
        if (cutOff.contains(host)) {
            rule(host, Ruling.Answer.LINK, failure + ", as did the other hosts behind its switch");
        } else if (steady) {
            rule(host, Ruling.Answer.NODE, failure);
        } else {
            rule(
                    host,
                    Ruling.Answer.FLAKY,
                    failure + "; passing with " + names(passedWith(host)) + " does not forgive that");
        }
    }

    private void leaveOpen(List<String> team) {
        List<Trial> tries = standing.of(team).stream()
                .filter(trial -> trial.atFault().isEmpty())
                .toList();
        boolean apart = standing.passed.containsAll(team);
        String who = names(team);
        for (String host : team) {
            if (tries.stream().anyMatch(trial -> !trial.wentWrong())) {
                rule(
                        host,
                        Ruling.Answer.FLAKY,
                        who + " failed together and then passed, and nothing shows which of them it was");
            } else if (apart && team.size() > 2) {
                rule(
                        host,
                        Ruling.Answer.UNDETERMINED,
                        who + " fail together, although every part that was tried passes");
            } else if (apart && tries.size() > 1) {
                rule(host, Ruling.Answer.LINK, who + " fail together every time, and each passes with another partner");
            } else {
                rule(
                        host,
                        Ruling.Answer.UNDETERMINED,
                        who + " failed together, and no retest with a proven partner could tell them apart");
            }
        }
    }

    private void demandConfirmation(Trial failed) {
        List<String> rest = standing.rest(failed.members());
        if (rest.size() > 2 && standing.of(rest).stream().allMatch(Trial::wentWrong)) {
            rest.forEach(host -> rule(
                    host,
                    Ruling.Answer.UNDETERMINED,
                    "its group failed, and has not passed without the hosts that were blamed"));
        }
    }

    private void clear(String host) {
        List<Trial> failures =
                standing.of(host).stream().filter(Trial::wentWrong).toList();
        List<String> blamed = failures.stream()
                .flatMap(trial -> trial.members().stream())
                .filter(other -> standing.isOut(other) || standing.isSuspect(other))
                .distinct()
                .toList();
        if (failures.isEmpty()) {
            return;
        }
        if (!standing.passed.contains(host)) {
            rule(host, Ruling.Answer.UNDETERMINED, "it met only " + names(blamed) + ", and no proven partner");
            return;
        }
        String proof = passedWith(host).isEmpty()
                ? "it passed in the earlier run"
                : "it passed with " + names(passedWith(host));
        byHost.put(
                host,
                new Ruling(
                        stage,
                        host,
                        Ruling.Answer.CLEARED,
                        proof + ", and the fault lies with " + names(blamed),
                        failures.stream().map(Trial::round).toList()));
    }

    private List<String> passedWith(String host) {
        return standing.of(host).stream()
                .filter(trial -> !trial.wentWrong())
                .flatMap(trial -> trial.members().stream())
                .filter(other -> !other.equals(host))
                .distinct()
                .toList();
    }

    private static String names(List<String> hosts) {
        return hosts.size() > MAX_NAMES
                ? String.join(", ", hosts.subList(0, MAX_NAMES - 1)) + " (+" + (hosts.size() - MAX_NAMES + 1) + ")"
                : String.join(", ", hosts);
    }
}
