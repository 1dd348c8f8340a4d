package checkrun.engine;

import checkrun.input.Resources;
import checkrun.plan.EngineVariable;
import checkrun.plan.PlannedHost;
import checkrun.shell.Completion;
import checkrun.shell.Request;
import checkrun.shell.Session;
import checkrun.shell.Watch;
import checkrun.text.ShellWords;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The nodes' locks that one stage holds. */
final class Locks {
    private static final String SCRIPT = Resources.script("checkrun/engine/lock.sh");

    /** How long a lock outlives the expected work, should its owner vanish without a trace. */
    private static final Duration SLACK = Duration.ofMinutes(5);

    private final String owner;
    private final Map<Session, String> releases = new LinkedHashMap<>();

    Locks(String owner) {
        this.owner = owner;
    }

    static String file(PlannedHost host) {
        return host.text(EngineVariable.LOCK_DIR) + "/checkrun.lock";
    }

    Completion take(Step step, Duration work, Watch watch) {
        Session session = step.session();
        PlannedHost host = step.target().host();
        Duration wait = host.duration(EngineVariable.LOCK_TIMEOUT);
        String settings = "lock=" + ShellWords.quoted(file(host)) + " owner=" + owner;
        if (!releases.containsKey(session)) {
            String release = settings + "\ncase $(readlink \"$lock\") in \"$owner \"*) rm -f \"$lock\" ;; esac";
            releases.put(session, release);
            // The host's shell shares the folder, and is still there if the container dies.
            Stream.of(step.target().sessions().get(0), session)
                    .distinct()
                    .forEach(shell -> shell.undo("the node's lock", release, Map.of()));
        }
        long lifetime = wait.plus(work).plus(SLACK).toSeconds();
        String script = settings + " holder=" + session.agentPid() + " lifetime=" + lifetime + "\n" + SCRIPT;
        return session.run(Request.of(script, wait), watch);
    }

    void release() {
        releases.forEach((session, release) -> session.run(Request.of(release, Duration.ofSeconds(20)), Watch.PATIENT));
    }
}
