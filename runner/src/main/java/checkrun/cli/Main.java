package checkrun.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import checkrun.input.BadInputException;
import checkrun.profiling.file.ProfileException;
import checkrun.text.NearName;
import checkrun.text.Printable;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. */
@Command(
        name = "checkrun",
        description = "Runs checklists on GPU training clusters.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT)
public final class Main {
    private Main() {}

    @SuppressWarnings("CatchAndPrintStackTrace")
    public static void main(String[] arguments) {
        // Left to itself the JVM would exit 1, which means that a check failed.
        int code = ExitCode.BROKEN;
        try {
            Warmup.startFor(arguments);
            code = run(Console.ofProcess(), arguments);
        } catch (OutOfMemoryError e) {
            System.err.println("checkrun: out of memory; give Java more, as with JAVA_TOOL_OPTIONS=-Xmx2g");
        } catch (RuntimeException | Error e) {
            e.printStackTrace();
        } finally {
            System.exit(code);
        }
    }

    static String version() {
        return requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    /** @param asked the only command to describe, since each costs start-up time; null for all */
    static CommandLine described(Console console, @Nullable String asked) {
        CommandLine line = new CommandLine(new Main());
        commands(console).forEach((name, command) -> {
            if (asked == null || asked.equals(name)) {
                line.addSubcommand(name, command.get());
            }
        });
        return line;
    }

    static int run(Console console, String... arguments) {
        // picocli takes longer to start than all the rest of this.
        if (arguments.length == 1 && arguments[0].equals("--version")) {
            console.out().println("checkrun " + version());
            return console.out().checkError() ? ExitCode.BROKEN : ExitCode.OK;
        }
        String asked = arguments.length > 0 && !arguments[0].startsWith("-") ? arguments[0] : null;
        Set<String> commands = commands(console).keySet();
        if (asked != null && !commands.contains(asked)) {
            return noSuchCommand(console, asked, commands);
        }
        CommandLine line = described(console, asked);
        line
                // "-e @FILE" is ours.
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100)
                .setOut(new PrintWriter(console.out(), true, UTF_8))
                .setErr(new PrintWriter(console.err(), true, UTF_8))
                .setColorScheme(CommandLine.Help.defaultColorScheme(
                        console.outIsTerminal() && console.allowsColour()
                                ? CommandLine.Help.Ansi.ON
                                : CommandLine.Help.Ansi.OFF))
                .setParameterExceptionHandler((mistake, given) -> usageError(console, mistake))
                .setExecutionExceptionHandler((failure, command, parsed) -> failed(console, failure));
        stateVersion(line);
        if (arguments.length == 0) {
            line.usage(line.getErr());
            return ExitCode.BAD_INPUT;
        }
        int code = line.execute(arguments);
        if (console.out().checkError() && code == ExitCode.OK) {
            console.complain("checkrun: could not write to standard output");
            return ExitCode.BROKEN;
        }
        return code;
    }

    private static Map<String, Supplier<Object>> commands(Console console) {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("play", () -> new PlayCommand(console));
        commands.put("preflight", () -> new CommandLine(new PreflightCommand(console)).setStopAtPositional(true));
        commands.put("gpu", () -> HealthCommand.below("gpu", "NVIDIA, Moore Threads and AMD cards", console));
        commands.put("dcu", () -> HealthCommand.below("dcu", "Hygon cards", console));
        commands.put("npu", () -> HealthCommand.below("npu", "Ascend cards", console));
        commands.put("collect", () -> new CollectCommand(console));
        commands.put("analyze", () -> new AnalyzeCommand(console));
        commands.put("trace", () -> TraceCommands.all(console));
        commands.put("report", () -> new ReportCommand(console));
        commands.put("replay", () -> new ReplayCommand(console));
        commands.put("diff", () -> new DiffCommand(console));
        commands.put("runs", () -> new RunsCommand(console));
        commands.put("init", () -> new InitCommand(console));
        commands.put("lint", () -> new LintCommand(console));
        commands.put("list", () -> new ListCommand(console));
        commands.put("explain", () -> new ExplainCommand(console));
        commands.put("schema", () -> new SchemaCommand(console));
        commands.put("inventory", () -> new InventoryCommand(console));
        commands.put("parse", () -> new ParseCommand(console));
        return commands;
    }

    /** The launcher has launched any word that names a program, and passes on the rest. */
    private static int noSuchCommand(Console console, String word, Set<String> commands) {
        if (word.equals("help")) {
            return run(console, "--help");
        }
        if (Set.of("run", "setup", "pytrace").contains(word)) {
            console.complain("checkrun: '" + word + "' is reserved for 'checkrun trace " + word
                    + "'; to launch a program of that name, write 'checkrun preflight -- " + word + "'");
            return ExitCode.BAD_INPUT;
        }
        Optional<String> near = NearName.find(word, commands);
        console.complain(Printable.line(
                near.map(name -> "checkrun: there is no command '" + word + "'; did you mean '" + name + "'?")
                        .orElse("checkrun: " + word + ": command not found; see 'checkrun --help'")));
        return near.isPresent() ? ExitCode.BAD_INPUT : ExitCode.NOT_FOUND;
    }

    private static void stateVersion(CommandLine command) {
        command.getCommandSpec().version("checkrun " + version());
        command.getSubcommands().values().forEach(Main::stateVersion);
    }

    private static int usageError(Console console, ParameterException mistake) {
        console.complain("checkrun: " + mistake.getMessage());
        UnmatchedArgumentException.printSuggestions(
                mistake, mistake.getCommandLine().getErr());
        console.complain("See '" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.BAD_INPUT;
    }

    private static int failed(Console console, Exception failure) {
        if (failure instanceof BadInputException input) {
            input.errors().forEach(error -> console.complain(Printable.line(error)));
            int count = input.errors().size();
            console.complain(
                    "checkrun: " + count + (count == 1 ? " error" : " errors") + " in the input; nothing was run");
            return ExitCode.BAD_INPUT;
        }
        if (failure instanceof ProfileException known) {
            console.complain("checkrun: " + Printable.line(known.getMessage()));
            return switch (known.kind()) {
                case BAD_INPUT -> ExitCode.BAD_INPUT;
                case UNUSABLE -> ExitCode.UNKNOWN;
                case UNWRITABLE -> ExitCode.BROKEN;
            };
        }
        if (failure instanceof InvalidPathException path) {
            console.complain("checkrun: cannot use the file name " + path.getInput() + ": " + path.getReason()
                    + " (is the locale UTF-8?)");
            return ExitCode.BAD_INPUT;
        }
        console.complain("checkrun itself broke; this says nothing about the nodes.");
        failure.printStackTrace(console.err());
        return ExitCode.BROKEN;
    }
}
