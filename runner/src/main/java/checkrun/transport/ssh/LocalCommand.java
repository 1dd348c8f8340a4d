package checkrun.transport.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import checkrun.transport.LocalTransport;
import checkrun.transport.TransportException;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The commands that a login needs on this machine. */
public final class LocalCommand {
    // The answer goes through a pipe, never through an argument.
    private static final String PROMPT = """
            exec 3>&1 </dev/tty >/dev/tty || exit
            trap 'stty echo' EXIT; trap exit INT TERM
            stty -echo; printf %s "$1"; IFS= read -r answer; printf '\\r\\033[K'; printf %s "$answer" >&3
            """;

    private LocalCommand() {}

    /** Asks on the terminal, without an echo, even if the standard streams are redirected. Empty if there is none. */
    public static Optional<String> ask(String prompt) {
        try {
            Process process = new ProcessBuilder("/bin/sh", "-c", PROMPT, "sh", prompt)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            return Optional.of(new String(process.getInputStream().readAllBytes(), UTF_8))
                    .filter(answer -> !answer.isEmpty());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    static boolean succeeds(String command) throws TransportException {
        try {
            Process process = LocalTransport.detached(List.of("/bin/sh", "-c", command))
                    .redirectInput(new File("/dev/null"))
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            if (process.waitFor(30, TimeUnit.SECONDS)) {
                return process.exitValue() == 0;
            }
            process.destroyForcibly();
        } catch (IOException | InterruptedException ignored) {
            // Reported below.
        }
        throw new TransportException(
                "'Match exec' in ssh_config did not finish: " + command, "Run that command by hand to see why.");
    }
}
