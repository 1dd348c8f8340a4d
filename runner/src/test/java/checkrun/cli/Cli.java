package checkrun.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the real command line inside the test's JVM. */
public final class Cli {
    private final Path folder;
    private final Map<String, String> env = new HashMap<>();
    private boolean typing;

    public Cli(Path folder) {
        this.folder = folder;
        env.put("HOME", folder.toString());
    }

    public Cli with(String variable, String value) {
        env.put(variable, value);
        return this;
    }

    /** As if a person were at stdin. */
    public Cli onTerminal() {
        typing = true;
        return this;
    }

    public String path(String name) {
        return folder.resolve(name).toString();
    }

    public String read(String name) {
        try {
            return Files.readString(folder.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String file(String name, String text) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.writeString(folder.resolve(name), text).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A playbook of one stage, "s", around the given checks. */
    public String checks(String checks) {
        return file("playbook.yaml", "stages:\n  - id: s\n    checks:\n" + checks.indent(6));
    }

    /** Hosts that are all this machine. */
    public String localHosts(String... lines) {
        return file(
                "hosts.txt",
                Stream.of(lines)
                        .map(line -> line + " ansible_connection=local\n")
                        .collect(joining()));
    }

    /** Each line is a name, then faults, then any variables. */
    public String simulated(String... lines) {
        return file(
                "hosts.txt",
                Stream.of(lines)
                        .map(line -> line.replaceFirst(" ", " simulate=") + "\n")
                        .collect(joining()));
    }

    public Ran play(String playbook, String... flags) {
        return run(Stream.concat(Stream.of("play", playbook, "-o", "json"), Stream.of(flags))
                .toArray(String[]::new));
    }

    public Ran run(String... arguments) {
        return feed("", arguments);
    }

    public Ran feed(String stdin, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                new ByteArrayInputStream(stdin.getBytes(UTF_8)),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                env,
                false,
                false,
                typing);
        int code = Main.run(console, arguments);
        return new Ran(code, out.toString(UTF_8), err.toString(UTF_8));
    }
}
