package checkrun.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import checkrun.input.BadInputException;
import checkrun.input.Problems;
import checkrun.text.Printable;
import checkrun.transport.ssh.LocalCommand;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The process's streams and environment, so that a test can stand in for them.
 *
 * @param outIsTerminal whether a person is looking at stdout, as the others are for stderr and stdin
 */
record Console(
        InputStream in,
        PrintStream out,
        PrintStream err,
        Map<String, String> env,
        boolean outIsTerminal,
        boolean errIsTerminal,
        boolean inIsTerminal) {
    /** Always UTF-8: under LC_ALL=C the JVM would print question marks. */
    static Console ofProcess() {
        boolean capable = !List.of("", "dumb").contains(requireNonNullElse(System.getenv("TERM"), ""));
        return new Console(
                System.in,
                new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                System.getenv(),
                capable && isTerminal(1),
                capable && isTerminal(2),
                isTerminal(0));
    }

    // System.console() cannot ask about one stream alone.
    private static boolean isTerminal(int descriptor) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .toString()
                    .matches("/dev/(pts/|tty|console).*");
        } catch (IOException e) {
            return false;
        }
    }

    Optional<String> variable(String name) {
        return Optional.ofNullable(env.get(name)).filter(value -> !value.isEmpty());
    }

    boolean allowsColour() {
        return variable("NO_COLOR").isEmpty();
    }

    /** $HOME, as the shell and ssh-keygen's user know it; the JVM would take the password file's. */
    Path home() {
        return Path.of(variable("HOME").orElse(System.getProperty("user.home")));
    }

    /** Prints the input's warnings, and goes no further if it has errors. */
    void settle(Problems problems) throws BadInputException {
        problems.warnings().forEach(warning -> complain("warning: " + Printable.line(warning)));
        problems.throwIfAny();
    }

    /** From the terminal if the user asked to be asked, and otherwise from the environment. */
    Optional<String> password(boolean ask, String purpose, String name) throws BadInputException {
        Optional<String> password = ask ? askSecret(purpose + " password: ") : variable(name);
        if (ask && password.isEmpty()) {
            throw new BadInputException("no password was typed; without a terminal, set " + name);
        }
        if (password.filter(text -> text.contains("\n")).isPresent()) {
            throw new BadInputException(name + " holds a line break");
        }
        return password;
    }

    /** Holding stderr keeps the live progress from drawing over the prompt. */
    Optional<String> askSecret(String prompt) {
        synchronized (err) {
            return LocalCommand.ask(Printable.line(prompt));
        }
    }

    void complain(String message) {
        err.println(Printable.block(message));
    }
}
