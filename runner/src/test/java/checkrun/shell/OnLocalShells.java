package checkrun.shell;

import checkrun.Needs;
import checkrun.transport.LocalTransport;
import checkrun.transport.Transport;
import checkrun.transport.TransportException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.io.TempDir;

/** Opens sessions on this machine, with each kind of sh that a node may have. */
abstract class OnLocalShells {
    static final Duration LONG = Duration.ofSeconds(60);

    @TempDir
    Path folder;

    Transport transport(String shell) throws IOException {
        Path bin = Files.createDirectories(folder.resolve("bin"));
        String path = bin + ":" + System.getenv("PATH");
        if (shell.equals("bare")) {
            // No grep and no setsid: coreutils alone.
            for (String tool : List.of("cat", "dd", "env", "head", "mkdir", "rm", "sleep", "tr")) {
                Files.createSymbolicLink(bin.resolve(tool), Path.of(Needs.program(tool)));
            }
        }
        if (shell.equals("busybox")) {
            for (String tool : List.of("cat", "dd", "env", "grep", "head", "mkdir", "rm", "setsid", "sleep", "tr")) {
                Files.createSymbolicLink(bin.resolve(tool), Path.of(Needs.program("busybox")));
            }
        }
        Files.createSymbolicLink(bin.resolve("sh"), Path.of(Needs.program(shell.equals("bare") ? "sh" : shell)));
        String chatty = "echo Welcome; printf 'no line end' >&2; exec sh";
        return new LocalTransport(List.of(
                "env", "PATH=" + (shell.matches("bare|busybox") ? bin : path), "TMPDIR=" + folder, "sh", "-c", chatty));
    }

    Session open(Transport transport) throws TransportException, NoShellException {
        return Session.open(
                transport,
                new Session.Options(null, List.of("sh"), List.of(), List.of(), Duration.ofSeconds(1), LONG),
                Watch.PATIENT);
    }

    Request request(String command, Duration timeout) {
        return Request.of("cd " + folder + "\n" + command, timeout);
    }

    Completion run(Session session, String command) {
        return session.run(request(command, LONG), Watch.PATIENT);
    }

    /** A link that can be cut: nothing more arrives, and nothing is closed. */
    record Cuttable(Transport inner, AtomicBoolean cut, AtomicReference<Transport.Pipe> pipe) implements Transport {
        Cuttable(Transport inner) {
            this(inner, new AtomicBoolean(), new AtomicReference<>());
        }

        @Override
        public Pipe open(Receiver receiver) throws TransportException {
            pipe.set(inner.open(receiver));
            return new Pipe() {
                @Override
                public void write(byte[] bytes) throws IOException {
                    if (!cut.get()) {
                        pipe.get().write(bytes);
                    }
                }

                @Override
                public void close() {}
            };
        }
    }
}
