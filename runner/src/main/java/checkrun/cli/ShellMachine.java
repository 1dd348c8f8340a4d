package checkrun.cli;

import checkrun.profiling.file.ProfileException;
import checkrun.profiling.trace.collect.Machine;
import checkrun.shell.Completion;
import checkrun.shell.Leftovers;
import checkrun.shell.NoShellException;
import checkrun.shell.Request;
import checkrun.shell.Session;
import checkrun.shell.Sudo;
import checkrun.shell.Watch;
import checkrun.text.ShellWords;
import checkrun.transport.LocalTransport;
import checkrun.transport.Transport;
import checkrun.transport.TransportException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lends a trace the shell that playbooks run in, whose agent cleans up even if checkrun is killed. */
final class ShellMachine implements Machine {
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final Transport transport;
    private final Session session;
    private final Consumer<String> warnings;

    private ShellMachine(Transport transport, Session session, Consumer<String> warnings) {
        this.transport = transport;
        this.session = session;
        this.warnings = warnings;
    }

    static Machine local(Consumer<String> warnings) {
        return open(new LocalTransport(), null, Watch.PATIENT, warnings);
    }

    static Machine open(Transport transport, @Nullable Sudo sudo, Watch watch, Consumer<String> warnings) {
        try {
            return new ShellMachine(
                    transport,
                    Session.open(
                            transport,
                            new Session.Options(sudo, List.of(), List.of(), List.of(), GRACE, Duration.ofSeconds(60)),
                            watch),
                    warnings);
        } catch (TransportException e) {
            transport.close();
            throw ProfileException.unusable(e.reason() + ". " + e.advice());
        } catch (NoShellException e) {
            transport.close();
            throw ProfileException.unusable((sudo == null ? "no shell answered: " : "no shell answered through sudo: ")
                    + e.output().strip());
        }
    }

    private Request request(String script, Map<String, String> files, Duration limit) {
        return new Request(
                "cd " + ShellWords.word(session.workdir()) + " || exit\n" + script, Map.of(), files, true, limit);
    }

    @Override
    public Result run(String script, Map<String, String> files, Duration limit) {
        Completion end = session.run(request(script, files, limit), Watch.PATIENT);
        return switch (end.ending()) {
            case EXITED -> new Result(end.code(), end.stdout(), end.stderr());
            case UNPREPARED ->
                throw ProfileException.unusable("cannot write " + session.workdir() + ": "
                        + end.stderr().strip());
            case LOST -> throw ProfileException.unusable("the connection was lost");
            default -> throw ProfileException.unusable("a command did not end within " + limit.toSeconds() + " s");
        };
    }

    @Override
    public void start(String script, Map<String, String> files) {
        session.serve(request(script, files, Duration.ZERO), session.newToken());
    }

    @Override
    public void undo(String script) {
        session.undo("trace", request(script, Map.of(), Duration.ZERO).command(), Map.of());
    }

    @Override
    public void close() {
        Leftovers left = session.close();
        transport.close();
        if (!left.survivors().isEmpty() || left.workdir()) {
            warnings.accept(
                    "left behind: " + (left.workdir() ? session.workdir() : "the processes " + left.survivors()));
        }
    }
}
