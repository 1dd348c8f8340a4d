package checkrun.engine;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import checkrun.playbook.Check;
import checkrun.playbook.Stage;
import checkrun.record.Evidence;
import checkrun.record.EvidenceFile;
import checkrun.record.Finding;
import checkrun.record.Result;
import checkrun.record.RunRecord;
import checkrun.record.Status;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
                own.put(check, side.workdir());
                own.put("", side.workdir());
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
    List<Finding> takeLeftovers(String host, Predicate<String> stage) {
        return findings(of(host).filter(result ->
                        result.check().equals(Cleanup.CHECK) && result.command() == null && stage.test(result.stage()))
                .filter(taken::add));
    }

    /** By round. A pair's results were written first member first. */
    SortedMap<Integer, List<List<String>>> pairs(Stage stage) {
        SortedMap<Integer, List<List<String>>> rounds = new TreeMap<>();
        Set<List<Object>> seen = new HashSet<>();
        record.results().stream().filter(in(stage)).forEach(result -> {
            if (result.round() != null
                    && result.peers().size() == 1
                    && seen.add(List.of(result.round(), result.host()))) {
                seen.add(List.of(result.round(), result.peers().get(0)));
                rounds.computeIfAbsent(result.round(), round -> new ArrayList<>())
                        .add(List.of(result.host(), result.peers().get(0)));
            }
        });
        return rounds;
    }

    boolean hadNoPartner(String host) {
        return of(host).anyMatch(result -> result.check().equals(PairsStage.PARTNER));
    }

    boolean isExcerpt() {
        return record.header().excerpt();
    }

    /** For a check that involved hosts which the record lacks: the old answer stands only while nothing has changed. */
    List<Result> standing(String host, Check check, @Nullable Integer round) {
        return of(host).filter(result ->
                        unchanged && result.check().equals(check.id()) && Objects.equals(result.round(), round))
                .toList();
    }
}
