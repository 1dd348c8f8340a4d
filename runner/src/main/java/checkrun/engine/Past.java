package checkrun.engine;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import checkrun.playbook.Check;
import checkrun.playbook.Stage;
import checkrun.record.Evidence;
import checkrun.record.EvidenceFile;
import checkrun.record.Finding;
import checkrun.record.Inquiry;
import checkrun.record.Result;
import checkrun.record.Ruling;
import checkrun.record.RunRecord;
import checkrun.record.Status;
import checkrun.record.Trial;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a replay knows of the run that gathered its evidence. */
public final class Past {
    private final RunRecord record;
    private final EvidenceFile evidence;
    private final boolean unchanged;
    private final Map<String, List<Result>> results;
    private final Map<String, Map<String, String>> workdirs = new HashMap<>();
    private final Set<Result> taken = Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));

    /** @param unchanged whether the playbook and its variables are those of that run */
    public Past(RunRecord record, boolean unchanged) throws IOException {
        this.record = record;
        this.evidence = new EvidenceFile(record);
        this.unchanged = unchanged;
        this.results = record.results().stream().collect(groupingBy(Result::host));
        for (EvidenceFile.Entry entry : evidence.entries()) {
            String check = entry.part().startsWith(Evidence.BEFORE_LOAD)
                    ? entry.part().split(" ", -1)[1]
                    : entry.key().check();
            for (Evidence.Side side : entry.sides()) {
                Map<String, String> own = workdirs.computeIfAbsent(side.host(), host -> new HashMap<>());
                // A rerun's partner has had other shells since its own checks.
                own.putIfAbsent(check, side.workdir());
                if (entry.key().round() == null) {
                    own.put("", side.workdir());
                }
            }
        }
    }

    private Stream<Result> of(String host) {
        return results.getOrDefault(host, List.of()).stream();
    }

    private static List<Finding> findings(Stream<Result> some) {
        return some.flatMap(result -> result.findings().stream())
                .map(Finding::unwaived)
                .toList();
    }

    private static Predicate<Result> in(Stage stage) {
        Set<String> checks = stage.checks().stream().map(Check::id).collect(toSet());
        return result -> checks.contains(result.check());
    }

    Optional<Evidence> evidence(Result.Key key, String part) {
        return Optional.ofNullable(evidence.of(key).get(part)).map(evidence::read);
    }

    /** A host has one for each of its shells, and commands name it. */
    String workdir(String host, Check check) {
        Map<String, String> own = workdirs.getOrDefault(host, Map.of());
        return own.getOrDefault(check.id(), own.getOrDefault("", ""));
    }

    UnrecordedException absence(String host, String check) {
        return new UnrecordedException(
                of(host).filter(result -> result.check().equals(check) && result.command() == null)
                        .flatMap(result -> result.notes().stream())
                        .findFirst()
                        .map(why -> "it was not run: " + why)
                        .orElse("the record has no evidence for it"));
    }

    /** Whether there is evidence to judge, even if the host would now have stopped before it. */
    boolean ran(String host, Stage stage) {
        return of(host).filter(in(stage))
                .anyMatch(result -> result.status().holds() || result.status().isProblem());
    }

    Optional<Finding> failedToConnect(String host, Stage stage) {
        return findings(of(host).filter(result -> result.check().equals(StageGate.CONNECT)
                        && result.command() == null
                        && (result.stage().equals(stage.id()) || !workdirs.containsKey(host))))
                .stream()
                .findFirst();
    }

    boolean lostAt(Result.Key key) {
        return of(key.host())
                .anyMatch(result ->
                        result.status() == Status.UNREACHABLE && result.key().equals(key));
    }

    /** What cleaning up found, which no command's output shows. Each is given out once. */
    List<Finding> takeLeftovers(String host, Predicate<Result> which) {
        return findings(of(host).filter(result ->
                        Set.of(Cleanup.CHECK, Helpers.CHECK).contains(result.check()) && result.command() == null)
                .filter(which)
                .filter(taken::add));
    }

    List<Trial> trials(Stage stage) {
        Set<String> then =
                record.results().stream().filter(in(stage)).map(Result::stage).collect(toSet());
        return record.inquiry().trials().stream()
                .filter(trial -> then.contains(trial.stage()))
                .toList();
    }

    /** Whether the host came to the stage without a problem. */
    boolean wasSound(String host, Stage stage) {
        return of(host).takeWhile(in(stage).negate())
                .noneMatch(result -> result.status().isProblem() && !result.excused());
    }

    boolean has(String host, Check check, int round) {
        return of(host).anyMatch(result -> result.check().equals(check.id()) && Objects.equals(result.round(), round));
    }

    boolean hadNoPartner(String host) {
        return of(host).anyMatch(result -> result.check().equals(TeamStage.PARTNER));
    }

    /** Whether some hosts that took part in its comparisons and pairs are missing, or were tested again since. */
    boolean lacksOthers() {
        return record.header().excerpt() || record.header().rerunOf() != null;
    }

    /** The old answers then stand, but only while nothing has changed. */
    void carryOver(RunState state, Stage stage, Target target) {
        List<Result> standing = of(target.name())
                .filter(result -> unchanged
                        && (in(stage).test(result)
                                || (result.stage().equals(stage.id())
                                        && stage.teams()
                                        && result.check().equals(TeamStage.PARTNER))))
                .toList();
        for (Result old : standing) {
            state.add(
                    target,
                    Outcome.recorded(old)
                            .under(state.options().policy(), target, old.check())
                            .result(
                                    old.host(),
                                    stage.id(),
                                    old.check(),
                                    old.name(),
                                    old.item(),
                                    old.round(),
                                    old.peers())
                            .with(false, old.ageS()));
        }
        for (Check check : standing.isEmpty() ? stage.checks() : List.<Check>of()) {
            state.add(
                    target,
                    new UnrecordedException("the record lacks the other hosts that it took")
                            .outcome()
                            .result(target.name(), stage.id(), check.id(), check.name(), null, null, List.of()));
        }
    }

    void carryInquiry(RunState state, Stage stage, List<Target> targets) {
        List<Ruling> rulings = record.inquiry().rulings().stream()
                .filter(ruling -> unchanged && ruling.stage().equals(stage.id()))
                .toList();
        state.add(new Inquiry(unchanged ? trials(stage) : List.of(), rulings));
        Map<String, Target> named = targets.stream().collect(toMap(Target::name, target -> target));
        rulings.forEach(ruling -> Optional.ofNullable(named.get(ruling.host()))
                .ifPresent(target -> target.excuse(stage.id(), ruling.excused())));
    }
}
