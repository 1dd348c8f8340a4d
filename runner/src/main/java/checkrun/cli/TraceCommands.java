package checkrun.cli;

import checkrun.input.BadInputException;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.profiling.file.JsonFile;
import checkrun.profiling.trace.Settings;
import checkrun.profiling.trace.Tracing;
import checkrun.profiling.trace.record.TraceWriter;
import checkrun.profiling.trace.report.Report;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code checkrun trace}, and those of its commands that capture or report. */
final class TraceCommands {
    private TraceCommands() {}

    static CommandLine all(Console console) {
        CommandLine.Model.CommandSpec group =
                CommandLine.Model.CommandSpec.create().name("trace");
        group.usageMessage().description("See inside a running training job: run, pytrace, report, setup and init.");
        return new CommandLine(group)
                .addSubcommand(new Run(console))
                .addSubcommand(new Pytrace(console))
                .addSubcommand(new FromFile(console))
                .addSubcommand(new TraceSetupCommand(console))
                .addSubcommand(new TraceInitCommand(console));
    }

    @Command(
            name = "run",
            description = "Attach to a running job for a few seconds, and say where its time goes.",
            sortOptions = false,
            abbreviateSynopsis = true,
            exitCodeListHeading = "Exit codes:%n",
            exitCodeList = {
                "0:something was captured on every host",
                "2:bad input",
                "3:nothing was captured, at least on one host",
                "4:the results could not be written"
            })
    static final class Run implements Callable<Integer> {
        @Option(
                names = {"-c", "--config"},
                paramLabel = "FILE",
                description = "Settings in JSON, as trace init writes them. Flags override it.")
        private @Nullable Path config;

        @Option(names = "--report", negatable = true, description = "Write trace_report.html too.")
        private @Nullable Boolean report;

        @Option(
                names = "--output-mode",
                paramLabel = "full|detect|hybrid",
                description = "Every event, statistics alone, or statistics with sampled events (default: full).")
        private @Nullable String mode;

        @Option(names = "--pystack", negatable = true, description = "Python's stacks, by py-spy (on by default).")
        private @Nullable Boolean pystack;

        @Option(names = "--cpu", negatable = true, description = "On- and off-CPU time, and waits for a core.")
        private @Nullable Boolean cpu;

        @Option(names = "--gc", negatable = true, description = "Python's garbage collections.")
        private @Nullable Boolean gc;

        @Option(names = "--cuda-api", negatable = true, description = "CUDA, HIP and MUSA runtime calls.")
        private @Nullable Boolean calls;

        @Option(
                names = "--gpu",
                negatable = true,
                description = "Kernels and copies, through the tracer that trace setup installs.")
        private @Nullable Boolean gpu;

        @Mixin
        private TraceOptions options = new TraceOptions();

        private final Console console;

        Run(Console console) {
            this.console = console;
        }

        @Override
        public Integer call() throws BadInputException {
            Problems problems = new Problems();
            Optional<Source> file = config == null ? Optional.empty() : Source.read(config, problems);
            console.settle(problems);
            Settings settings = options.over(
                    file.map(source -> Settings.DEFAULT.with(Path.of(source.name()), source.text()))
                            .orElse(Settings.DEFAULT),
                    JsonFile.object(
                            "report",
                            report,
                            "output_mode",
                            mode,
                            "pystack",
                            pystack,
                            "cpu",
                            cpu,
                            "gc",
                            gc,
                            "cuda_api",
                            calls,
                            "gpu",
                            gpu));
            if (settings.probes().isEmpty()) {
                throw new BadInputException("every probe is off; give --pystack, --cpu, --gc, --cuda-api or --gpu");
            }
            return options.capture(console, settings, false, outcome -> new TraceView(console).show(outcome, false));
        }
    }

    @Command(
            name = "pytrace",
            description = "Sample Python's stacks alone, for a table of the top functions and a flame graph.",
            sortOptions = false,
            abbreviateSynopsis = true)
    static final class Pytrace implements Callable<Integer> {
        @Mixin
        private TraceOptions options = new TraceOptions();

        private final Console console;

        Pytrace(Console console) {
            this.console = console;
        }

        @Override
        public Integer call() throws BadInputException {
            Settings light = Settings.DEFAULT.with(JsonFile.object("pystack_hz", 100, "report", true), key -> key);
            return options.capture(
                    console,
                    options.over(light, JsonFile.object()),
                    true,
                    outcome -> new TraceView(console).show(outcome, true));
        }
    }

    @Command(name = "report", description = "Make the report from a saved trace.")
    static final class FromFile implements Callable<Integer> {
        @Parameters(
                paramLabel = "FILE",
                description = "A trace in the Chrome format, plain or gzipped, or the folder of a capture.")
        private Path given = Path.of("");

        @Option(
                names = {"-o", "--output"},
                paramLabel = "PATH",
                description = "A file ending in .html, or a folder (default: beside the trace).")
        private @Nullable Path output;

        private final Console console;

        FromFile(Console console) {
            this.console = console;
        }

        @Override
        public Integer call() {
            Path trace = Files.isDirectory(given) ? given.resolve(TraceWriter.FILE) : given;
            String name = trace.endsWith(TraceWriter.FILE)
                    ? Report.FILE
                    : String.valueOf(trace.getFileName()).replaceFirst("\\.json(\\.gz)?$", "") + "_report.html";
            Path page = output == null
                    ? trace.resolveSibling(name)
                    : output.toString().endsWith(".html") ? output : output.resolve(name);
            new TraceView(console).show(Tracing.report(trace, page), false);
            return ExitCode.OK;
        }
    }
}
