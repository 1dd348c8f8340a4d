package checkrun.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import checkrun.input.BadInputException;
import checkrun.input.Typed;
import checkrun.profiling.file.JsonFile;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.trace.Settings;
import checkrun.text.Printable;
import checkrun.text.ShellWords;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code checkrun trace init}. */
@Command(
        name = "init",
        description =
                "Write a configuration for trace run, by questions on a terminal and otherwise with the defaults.")
final class TraceInitCommand implements Callable<Integer> {
    private static final List<Map.Entry<String, String>> QUESTIONS = List.of(
            Map.entry("duration", "How many seconds?"),
            Map.entry("pystack", "Sample Python's stacks?"),
            Map.entry("cpu", "Trace waits for a core (needs root)?"),
            Map.entry("gc", "Trace garbage collection (needs root)?"),
            Map.entry("cuda_api", "Trace runtime calls (needs root)?"),
            Map.entry("gpu", "Trace kernels (needs trace setup)?"),
            Map.entry("output_mode", "Keep which events: full, hybrid, or detect for none?"),
            Map.entry("report", "Write the report?"));

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "Where to write it (default: trace.json).")
    private Path file = Path.of("trace.json");

    @Option(
            names = {"-y", "--defaults"},
            description = "Ask nothing.")
    private boolean defaults;

    private final Console console;

    TraceInitCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws BadInputException {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new BadInputException(file + " is there already; name another file, or remove it");
        }
        try {
            Settings settings = Settings.DEFAULT;
            BufferedReader keyboard = new BufferedReader(new InputStreamReader(console.in(), UTF_8));
            for (Map.Entry<String, String> question :
                    defaults || !console.inIsTerminal() ? List.<Map.Entry<String, String>>of() : QUESTIONS) {
                settings = ask(settings, question.getKey(), question.getValue(), keyboard);
            }
            Files.writeString(file, JsonFile.indented(settings.keys()) + "\n", StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw ProfileException.unwritable(file, e);
        }
        console.out()
                .println(Printable.line(
                        "Wrote " + file + ". Next: checkrun trace run -c " + ShellWords.word(file.toString())));
        return ExitCode.OK;
    }

    private Settings ask(Settings settings, String key, String question, BufferedReader keyboard) throws IOException {
        Object usual = settings.keys().get(key);
        while (true) {
            console.err().print(question + " [" + (usual instanceof Boolean yes ? yes ? "yes" : "no" : usual) + "]: ");
            console.err().flush();
            String typed =
                    Typed.ascii(requireNonNullElse(keyboard.readLine(), "")).strip();
            try {
                return typed.isEmpty()
                        ? settings
                        : settings.with(
                                JsonFile.object(
                                        key,
                                        typed.matches("(?i)y|yes|true|n|no|false")
                                                ? (Object) typed.matches("(?i)[yt].*")
                                                : typed),
                                name -> "That does not fit");
            } catch (ProfileException e) {
                console.complain(Printable.line(e.getMessage().replace("true or false", "yes or no")));
            }
        }
    }
}
