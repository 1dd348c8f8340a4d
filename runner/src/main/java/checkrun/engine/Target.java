package checkrun.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import checkrun.plan.EngineVariable;
import checkrun.plan.PlannedHost;
import checkrun.playbook.Check;
import checkrun.record.Finding;
import checkrun.record.Result;
import checkrun.record.Status;
import checkrun.shell.NoShellException;
import checkrun.shell.Session;
import checkrun.shell.Sudo;
import checkrun.shell.Watch;
import checkrun.transport.Transport;
import checkrun.transport.TransportException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A host during a run: its shells and what is known of it. One worker has it at a time. */
final class Target {
    private static final Duration LOGIN_LIMIT = Duration.ofSeconds(60);

    /** What it has learnt so far, to go back to. */
    record Knowledge(
            Map<String, Object> facts, Map<String, Object> metrics, Map<String, Map<String, Object>> measured) {}

    private record Seen(
            String stage, String check, @Nullable Integer round, Status status, boolean busy) {}

    private final PlannedHost host;
    private final @Nullable Transport transport;
    private final Function<Check, String> workdirs;
    /** The shell on the host, then any for root, then one for each container entered. */
    private final List<Session> sessions = new ArrayList<>();

    private final List<String> hops = new ArrayList<>();
    private final Map<String, Object> facts = new HashMap<>();
    private final Map<String, Object> shown = new LinkedHashMap<>();
    private final Map<String, Object> metrics = new HashMap<>();
    private final Map<String, Map<String, Object>> measured = new HashMap<>();
    private final Map<String, Status> checks = new HashMap<>();
    private final List<Seen> seen = new ArrayList<>();
    private final Set<Long> survivors = new HashSet<>();
    private final List<Finding> unreported = new ArrayList<>();
    private @Nullable Sudo forAll;
    private @Nullable Session root;
    private @Nullable String sudoSaid;
    private boolean lost;
    private @Nullable List<Result> unrecorded;
    private @Nullable String stoppedAt;
    private @Nullable String leftAlone;
    private @Nullable String lastStage;

    Target(PlannedHost host, Transport transport) {
        this.host = host;
        this.transport = transport;
        this.workdirs = check -> session(check).workdir();
    }

    /** In a replay, which has no way to the host. */
    Target(PlannedHost host, Past past) {
        this.host = host;
        this.transport = null;
        this.workdirs = check -> past.workdir(host.name(), check);
    }

    PlannedHost host() {
        return host;
    }

    String name() {
        return host.name();
    }

    Transport transport() {
        return requireNonNull(transport);
    }

    List<Session> sessions() {
        return sessions;
    }

    /** @param someNeedRoot whether single checks have {@code become} */
    void connect(Run.Options options, boolean someNeedRoot, Watch watch) throws TransportException, NoShellException {
        if (!sessions.isEmpty()) {
            return;
        }
        forAll = options.become() ? options.sudo() : null;
        open(forAll, List.of(), LOGIN_LIMIT, watch);
        if (someNeedRoot && forAll == null) {
            try {
                root = open(options.sudo(), List.of(), LOGIN_LIMIT, watch);
            } catch (NoShellException e) {
                sudoSaid = e.output();
            }
        }
    }

    /** Why this check cannot have the rights that it asks for. */
    Optional<String> sudoRefusal(Check check) {
        return Optional.ofNullable(check.becomes() && !isInContainer(check) ? sudoSaid : null);
    }

    /** From here on, commands run in the shell that {@code command} opens. */
    void enter(String command, Duration timeout, Watch watch) throws TransportException, NoShellException {
        open(forAll, Stream.concat(hops.stream(), Stream.of(command)).toList(), timeout, watch);
        entered(command);
    }

    void entered(String command) {
        hops.add(command);
    }

    private Session open(@Nullable Sudo sudo, List<String> route, Duration timeout, Watch watch)
            throws TransportException, NoShellException {
        Duration grace = host.duration(EngineVariable.KILL_GRACE);
        sessions.add(Session.open(
                transport(), new Session.Options(sudo, route, host.path(), host.libraryPath(), grace, timeout), watch));
        return sessions.get(sessions.size() - 1);
    }

    Session session(Check check) {
        if (isInContainer(check)) {
            return sessions.get(sessions.size() - 1);
        }
        return root != null && check.becomes() ? root : sessions.get(0);
    }

    boolean isInContainer(Check check) {
        return !hops.isEmpty() && (check.action() == null || !check.action().onHost());
    }

    boolean isLost() {
        return lost || sessions.stream().anyMatch(Session::isLost);
    }

    void lose() {
        lost = true;
    }

    String workdir(Check check) {
        return workdirs.apply(check);
    }

    Subject subject(Check check) {
        return new Subject(host, facts, shown, metrics, workdir(check));
    }

    /** With the metrics of {@code source} in place of later ones of the same name. */
    Subject subject(Check check, @Nullable Check source) {
        Map<String, Object> own = new HashMap<>(metrics);
        own.putAll(measured.getOrDefault(source == null ? "" : source.id(), Map.of()));
        return new Subject(host, facts, shown, own, workdir(check));
    }

    /** For a stage's conditions, which are settled before a connection is made. */
    Subject subject() {
        return new Subject(host, facts, shown, metrics, "");
    }

    void learn(Map<String, Object> registered) {
        facts.putAll(registered);
    }

    Knowledge knowledge() {
        return new Knowledge(new HashMap<>(facts), new HashMap<>(metrics), new HashMap<>(measured));
    }

    void recall(Knowledge earlier) {
        facts.putAll(earlier.facts());
        metrics.putAll(earlier.metrics());
        measured.putAll(earlier.measured());
    }

    /** While it has a list, its results go there and not into the record. */
    void divert(@Nullable List<Result> results) {
        unrecorded = results;
    }

    /** Takes back the results of these rounds, which were another host's fault. */
    void excuse(String stage, List<Integer> rounds) {
        seen.removeIf(
                result -> result.stage().equals(stage) && result.round() != null && rounds.contains(result.round()));
        checks.putAll(seen.stream()
                .filter(result -> result.stage().equals(stage))
                .collect(toMap(Seen::check, Seen::status, Status::worse)));
        stoppedAt = seen.stream()
                .filter(result -> result.status().isProblem())
                .map(Seen::stage)
                .findFirst()
                .orElse(null);
    }

    Status statusIn(String stage) {
        return seen.stream()
                .filter(result -> result.stage().equals(stage))
                .map(Seen::status)
                .reduce(Status.SKIPPED, Status::worse);
    }

    /** Whether a job holds its cards, which is then the last thing that it found. */
    boolean isOnlyBusy() {
        return seen.stream()
                .filter(result -> result.status().isProblem())
                .reduce((earlier, later) -> later)
                .filter(Seen::busy)
                .isPresent();
    }

    /** Returns whether the result belongs in the record. */
    boolean saw(Result result) {
        seen.add(new Seen(
                result.stage(),
                result.check(),
                result.round(),
                result.status(),
                result.findings().stream()
                        .filter(finding -> finding.severity().status().isProblem())
                        .allMatch(Finding::inUse)));
        for (Result.Metric metric : result.metrics()) {
            metrics.put(metric.name(), metric.value());
            // Of a loop's items the lowest stands for the check.
            measured.computeIfAbsent(result.check(), key -> new HashMap<>())
                    .merge(
                            metric.name(),
                            metric.value(),
                            (a, b) -> ((Number) a).doubleValue() <= ((Number) b).doubleValue() ? a : b);
        }
        result.facts().forEach((name, value) -> shown.compute(name, (key, earlier) -> value));
        checks.merge(result.check(), result.status(), Status::worse);
        if (stoppedAt == null && result.status().isProblem()) {
            stoppedAt = result.stage();
        }
        if (lastStage == null || result.status().holds() || result.status().isProblem()) {
            lastStage = result.stage();
        }
        return unrecorded == null || !unrecorded.add(result);
    }

    /** Forgets an earlier round's answer to a check that is about to run again. */
    void forget(Check check) {
        if (checks.remove(check.id()) != null) {
            measured.remove(check.id());
            facts.keySet().removeAll(check.register().keySet());
        }
    }

    Status statusOf(String check) {
        return checks.getOrDefault(check, Status.BLOCKED);
    }

    /** The first stage with a problem. */
    @Nullable
    String stoppedAt() {
        return stoppedAt;
    }

    /** The last stage in which something ran. */
    @Nullable
    String lastStage() {
        return lastStage;
    }

    /** No flag makes another command run here, clean-up aside. */
    void leaveAlone(String why) {
        leftAlone = requireNonNullElse(leftAlone, why);
    }

    @Nullable
    String leftAlone() {
        return leftAlone;
    }

    /** Notes processes that outlived SIGKILL. */
    void survived(List<Long> pids) {
        if (!pids.isEmpty()) {
            leaveAlone("a process on " + name() + " cannot be killed");
        }
        pids.stream().filter(survivors::add).map(Troubles::survivor).forEach(unreported::add);
    }

    /** A finding for each such process, given out once. */
    List<Finding> unreportedSurvivors() {
        List<Finding> findings = List.copyOf(unreported);
        unreported.clear();
        return findings;
    }
}
