package checkrun.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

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

    private final PlannedHost host;
    private final @Nullable Transport transport;
    private final Function<Check, String> workdirs;
    /** The shell on the host, then any for root, then one for each container entered. */
    private final List<Session> sessions = new ArrayList<>();

    private final List<String> hops = new ArrayList<>();
    private final Map<String, Object> facts = new HashMap<>();
    private final Map<String, Object> shown = new LinkedHashMap<>();
    private final Map<String, Object> metrics = new HashMap<>();
    private final Map<String, Status> checks = new HashMap<>();
    private final Set<Long> survivors = new HashSet<>();
    private final List<Finding> unreported = new ArrayList<>();
    private @Nullable Sudo forAll;
    private @Nullable Session root;
    private @Nullable String sudoSaid;
    private boolean lost;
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

    /** For a stage's conditions, which are settled before a connection is made. */
    Subject subject() {
        return new Subject(host, facts, shown, metrics, "");
    }

    void learn(Map<String, Object> registered, List<Result.Metric> measured) {
        facts.putAll(registered);
        measured.forEach(metric -> metrics.put(metric.name(), metric.value()));
    }

    void saw(Result result) {
        result.facts().forEach((name, value) -> shown.compute(name, (key, earlier) -> value));
        checks.merge(result.check(), result.status(), Status::worse);
        if (stoppedAt == null && result.status().isProblem()) {
            stoppedAt = result.stage();
        }
        if (lastStage == null || result.status().holds() || result.status().isProblem()) {
            lastStage = result.stage();
        }
    }

    /** Forgets an earlier round's answer to a check that is about to run again. */
    void forget(Check check) {
        if (checks.remove(check.id()) != null) {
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
