package checkrun.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import checkrun.text.ShellWords;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The shell on the target that runs short commands one after another, which spares each a session and a supervisor of
 * its own. It is itself a job, and ends with any command that is stopped or may have left a process.
 */
final class Worker {
    /** With command.sh this fits the smallest pipe, so that the agent never blocks on it. */
    static final int LONGEST_LINE = 1500;

    private final Session session;
    private final Sender sender;
    private @Nullable Job shell;
    private boolean impossible;

    Worker(Session session, Sender sender) {
        this.session = session;
        this.sender = sender;
    }

    /** Empty if the command was not started, and so needs a job of its own. */
    Optional<Completion> run(Request request, String exports, Watch watch) {
        String arguments = ShellWords.word(exports) + " " + ShellWords.word(request.command());
        if (impossible || !request.preparation("").isEmpty() || arguments.getBytes(UTF_8).length > LONGEST_LINE) {
            return Optional.empty();
        }
        while (true) {
            boolean fresh = shell == null || shell.hasEnded();
            Job host = shell == null || fresh ? hire() : shell;
            shell = host;
            Job command = session.register(request.timeout(), true, host.id);
            host.answerFor(command);
            sender.request("cr_pass", host.id, request.seconds(), "cr_turn " + command.id + " " + arguments);
            Completion completion = command.await(watch);
            if (command.hasBegun() || completion.ending() != Completion.Ending.LOST || session.isLost()) {
                return Optional.of(completion);
            }
            if (fresh) {
                impossible = true;
                return Optional.empty();
            }
        }
    }

    /** The agent's end would stop it too, but at the cost of several searches for its processes. */
    void dismiss() {
        Job host = shell;
        if (host != null && !host.hasEnded()) {
            sender.request("cr_pass", host.id, "0", "exit");
            host.awaitBriefly();
        }
    }

    private Job hire() {
        Job job = session.register(Duration.ZERO, false, null);
        sender.request("cr_hire", job.id, session.newToken());
        return job;
    }
}
