package checkrun.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import checkrun.culprit.Pairing;
import checkrun.culprit.Search;
import checkrun.expression.Scope;
import checkrun.playbook.Stage;
import checkrun.record.Inquiry;
import checkrun.record.Ruling;
import checkrun.record.Trial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A stage of pairs or groups: the planned rounds, the retests that {@link Search} asks for, and the rulings. */
final class TeamStage {
    static final String PARTNER = "partner";

    private final RunState state;
    private final Stage stage;
    private final Consumer<List<Runnable>> sideBySide;
    private final Trials trials;
    private final Map<String, Target> named = new LinkedHashMap<>();
    private final Map<String, String> hardware = new HashMap<>();

    TeamStage(RunState state, Stage stage, Consumer<List<Runnable>> sideBySide) {
        this.state = state;
        this.stage = stage;
        this.sideBySide = sideBySide;
        this.trials = new Trials(state, stage, sideBySide);
    }

    /** @param helpers the hosts that an earlier run has proven */
    void run(List<Target> targets, Helpers helpers) {
        Set<Target> fit = ConcurrentHashMap.newKeySet();
        sideBySide.accept(targets.stream()
                .<Runnable>map(target -> () -> {
                    if (StageGate.admits(state, stage, target)) {
                        fit.add(target);
                    }
                })
                .toList());
        List<Target> admitted = targets.stream().filter(fit::contains).toList();
        Past past = state.past();
        if (past != null && past.lacksOthers()) {
            admitted.forEach(target -> past.carryOver(state, stage, target));
            past.carryInquiry(state, stage, admitted);
            return;
        }
        admitted.forEach(this::enrol);
        List<List<String>> rematches = state.earlier()
                .rematches(
                        stage,
                        Set.copyOf(names(admitted.stream())),
                        state.options().pairing());
        List<Target> partners = helpers.prepare(
                stage,
                admitted.stream().map(target -> hardware(target.name())).toList(),
                stage.scope() == Stage.Reach.GROUPS && !admitted.isEmpty() ? size(admitted.get(0)) : 1,
                rematches.stream().flatMap(List::stream).collect(toSet()));
        partners.forEach(this::enrol);
        Search search = past == null ? investigate(admitted, partners, rematches) : repeat(past, admitted);
        conclude(search, partners);
        admitted.stream()
                .filter(target -> !trials.took(target))
                .forEach(target -> StageGate.refuse(
                        state,
                        stage,
                        target,
                        PARTNER,
                        "The host has a partner",
                        past == null || past.hadNoPartner(target.name())
                                ? Troubles.noPartner()
                                : Troubles.unrecorded("the host was in no pair")));
    }

    private void enrol(Target target) {
        named.put(target.name(), target);
        stage.checks().stream()
                .filter(check ->
                        check.comparison() != null && check.comparison().among() != null)
                .findFirst()
                .ifPresent(check -> hardware.put(
                        target.name(),
                        requireNonNull(requireNonNull(check.comparison()).among())
                                .textOr(
                                        new Step(check, target, null)
                                                .scopes(state.plan())
                                                .before(),
                                        "")));
    }

    private String hardware(String host) {
        return hardware.getOrDefault(host, "");
    }

    private Search investigate(List<Target> admitted, List<Target> partners, List<List<String>> rematches) {
        // Under --keep-going, hosts that already have a problem meet each other, and do not drag down sound ones.
        List<String> sound = names(admitted.stream().filter(target -> target.stoppedAt() == null));
        List<String> troubled = names(admitted.stream().filter(target -> target.stoppedAt() != null));
        List<String> all =
                Stream.concat(sound.stream(), names(partners.stream()).stream()).toList();
        List<List<List<String>>> planned = new ArrayList<>(plan(sound, all));
        Set<String> present = Set.copyOf(all);
        Set<Set<String>> meeting =
                planned.stream().flatMap(List::stream).map(Set::copyOf).collect(toSet());
        planned.addAll(Pairing.inRounds(rematches.stream()
                .filter(pair -> present.containsAll(pair) && !meeting.contains(Set.copyOf(pair)))
                .toList()));
        int round = state.earlier().lastRound();
        List<List<String>> aside = state.options().pairing().groups(troubled, 2, this::hardware).stream()
                .map(team -> team.subList(0, 2))
                .toList();
        if (planned.isEmpty() && !aside.isEmpty()) {
            planned.add(List.of());
        }
        for (List<List<String>> teams : planned) {
            runRound(
                    ++round,
                    round == state.earlier().lastRound() + 1
                            ? Stream.concat(teams.stream(), aside.stream()).toList()
                            : teams,
                    true);
        }
        Search search = new Search(
                all, Set.copyOf(names(partners.stream())), state.options().pairing(), this::hardware, round);
        for (List<List<String>> teams = search.next(among(search));
                !teams.isEmpty() && !state.isStopping(false);
                teams = search.next(among(search))) {
            runRound(++round, teams, false);
        }
        List<Target> left =
                admitted.stream().filter(target -> !trials.took(target)).toList();
        for (Target target : left) {
            Optional<Target> partner = admitted.stream()
                    .filter(other -> !other.equals(target)
                            && other.leftAlone() == null
                            && !other.isLost()
                            && (!trials.took(other) || troubled.contains(other.name())))
                    .min(Comparator.comparing(other -> trials.took(other) != troubled.contains(target.name())));
            if (!trials.took(target) && partner.isPresent()) {
                runRound(++round, List.of(List.of(target.name(), partner.get().name())), false);
            }
        }
        return search;
    }

    private List<List<List<String>>> plan(List<String> sound, List<String> all) {
        Pairing pairing = state.options().pairing();
        if (stage.scope() == Stage.Reach.GROUPS) {
            List<List<String>> groups = sound.isEmpty()
                    ? List.of()
                    : pairing.groups(all, size(requireNonNull(named.get(sound.get(0)))), this::hardware);
            return groups.isEmpty() ? List.of() : List.of(groups);
        }
        // In a rerun the search gives each host a proven partner at once.
        return all.size() > sound.size() ? List.of() : pairing.rounds(sound, this::hardware);
    }

    private int size(Target first) {
        return size(stage, CheckScope.outer(state.plan(), first.subject(), null));
    }

    /** Whatever is no number means all, which is the stricter test. */
    static int size(Stage stage, Scope scope) {
        String size = stage.size().textOr(scope, "all");
        return size.matches("[2-9]|[1-9]\\d{1,5}") ? Integer.parseInt(size) : Integer.MAX_VALUE - 1;
    }

    /** A replay has evidence only for the teams that met. */
    private Search repeat(Past past, List<Target> admitted) {
        List<String> sound = names(admitted.stream().filter(target -> past.wasSound(target.name(), stage)));
        List<Trial> then = past.trials(stage).stream()
                .filter(trial -> named.keySet().containsAll(trial.members()))
                .toList();
        int planned = then.stream()
                .filter(Trial::planned)
                .mapToInt(Trial::round)
                .max()
                .orElse(0);
        then.stream()
                .collect(groupingBy(Trial::round, TreeMap::new, mapping(Trial::members, toList())))
                .forEach((round, teams) -> runRound(round, teams, round <= planned));
        return new Search(sound, Set.of(), state.options().pairing(), this::hardware, planned);
    }

    private void runRound(int round, List<List<String>> teams, boolean planned) {
        trials.run(
                round,
                teams.stream()
                        .map(team -> team.stream()
                                .map(name -> requireNonNull(named.get(name)))
                                .toList())
                        .toList(),
                planned);
    }

    private List<Trial> among(Search search) {
        Set<String> hosts = Set.copyOf(search.hosts());
        return trials.all().stream()
                .filter(trial -> hosts.containsAll(trial.members()))
                .toList();
    }

    private void conclude(Search search, List<Target> partners) {
        trials.recordOutliers();
        List<Ruling> rulings =
                new ArrayList<>(state.wasCutShort() ? List.of() : search.rulings(stage.id(), among(search)));
        for (Target partner : partners) {
            List<Integer> busy = trials.all().stream()
                    .filter(trial -> trial.members().contains(partner.name()) && trial.wentWrong())
                    .map(Trial::round)
                    .toList();
            if (partner.isOnlyBusy()
                    && rulings.stream().noneMatch(ruling -> partner.name().equals(ruling.host()))) {
                rulings.add(new Ruling(
                        stage.id(),
                        partner.name(),
                        Ruling.Answer.CLEARED,
                        "it passed in the earlier run, and was too busy to be a partner",
                        busy));
            }
        }
        state.add(new Inquiry(trials.all(), rulings));
        for (Ruling ruling : rulings) {
            Target target = named.get(ruling.host());
            if (target != null && !ruling.excused().isEmpty()) {
                target.excuse(stage.id(), ruling.excused());
                trials.restore(target);
                state.listener().stageFinished(target.name(), stage.id(), target.statusIn(stage.id()));
            }
        }
    }

    private static List<String> names(Stream<Target> targets) {
        return targets.map(Target::name).toList();
    }
}
