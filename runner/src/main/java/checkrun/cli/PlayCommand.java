package checkrun.cli;

import static java.util.Objects.requireNonNull;

import checkrun.engine.DryRun;
import checkrun.engine.Headers;
import checkrun.engine.Run;
import checkrun.input.BadInputException;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.inventory.Host;
import checkrun.inventory.Inventory;
import checkrun.plan.Plan;
import checkrun.record.Json;
import checkrun.record.RecordWriter;
import checkrun.record.RunRecord;
import checkrun.record.Verdict;
import checkrun.report.ConsoleReport;
import checkrun.report.ReportFile;
import checkrun.shell.Sudo;
import checkrun.simulation.Simulation;
import checkrun.transport.LocalTransport;
import checkrun.transport.Transport;
import checkrun.transport.ssh.SshClient;
import checkrun.transport.ssh.SshRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code checkrun play}. */
@Command(
        name = "play",
        description = "Run a playbook on this machine or on the hosts of an inventory.",
        sortOptions = false,
        abbreviateSynopsis = true,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:checks ran, and nothing is worse than a warning",
            "1:a check failed",
            "2:bad input; nothing ran",
            "3:nothing failed, but something is unknown or unreachable",
            "4:checkrun broke, or could not write its record",
            "130, 143:interrupted"
        })
final class PlayCommand implements Callable<Integer> {
    @Mixin
    private InventoryOptions where = new InventoryOptions();

    @Mixin
    private PlanOptions what = new PlanOptions();

    @Option(
            names = "--forks",
            paramLabel = "N",
            description = "Work on this many hosts or pairs at once (default: 64).")
    private int forks = 64;

    @Option(names = "--fail-fast", description = "Stop all hosts at the first problem.")
    private boolean failFast;

    @Option(names = "--keep-going", description = "Run a host's later stages after a problem.")
    private boolean keepGoing;

    @Option(names = "--dry-run", description = "Print every command, and touch no host.")
    private boolean dryRun;

    @Mixin
    private SshOptions ssh = new SshOptions();

    @Option(
            names = {"-b", "--become"},
            description = "Run everything as root, through sudo.")
    private boolean become;

    @Option(
            names = {"-K", "--ask-become-pass"},
            description = "Ask for the sudo password; CHECKRUN_BECOME_PASSWORD gives it without asking.")
    private boolean askBecomePass;

    @Mixin
    private ContainerOptions containers = new ContainerOptions();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "table|json",
            description = "What to print on stdout (default: table).")
    private Output output = Output.TABLE;

    @Option(
            names = {"-v", "--verbose"},
            description = "Show every check, not only the findings.")
    private boolean verbose;

    @Option(names = "--report", paramLabel = "json=PATH", description = "Also write the result to a file.")
    private List<String> reports = new ArrayList<>();

    @Option(
            names = "--log-dir",
            paramLabel = "DIR",
            description = "Where run records go (default: $XDG_STATE_HOME/checkrun/runs).")
    private @Nullable Path logDir;

    private final Console console;

    PlayCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws BadInputException {
        Problems problems = new Problems();
        if (forks < 1) {
            problems.error(Position.of("--forks"), "it must be 1 or more");
        }
        if (failFast && keepGoing) {
            problems.error(Position.of("--fail-fast"), "it contradicts --keep-going");
        }
        Inventory inventory = where.read(console, problems);
        Simulation simulation = new Simulation(inventory, problems);
        Inventory placed = simulation.placed(inventory);
        Optional<Plan> planned = what.plan(placed, where.limited(placed, problems), containers, problems);
        if ((containers.anyGiven() || become) && inventory.hosts().stream().anyMatch(simulation::covers)) {
            problems.error(Position.of("--inventory"), "simulated nodes have no containers, no sshd and no sudo");
        }
        Optional<SshClient> client = ssh.client(console, problems);
        List<ReportFile> files = reports.stream()
                .flatMap(report -> ReportFile.parse(report, problems).stream())
                .toList();
        console.settle(problems);
        Plan plan = planned.orElseThrow();
        if (dryRun) {
            List<DryRun.Planned> commands = DryRun.commands(plan);
            console.out()
                    .print(
                            output == Output.JSON
                                    ? Json.pretty(Map.of("commands", commands))
                                    : ConsoleReport.renderDryRun(commands));
            return ExitCode.OK;
        }
        Function<Host, SshRequest> requests = ssh.requests(console);
        Sudo sudo = new Sudo(console.password(askBecomePass, "sudo", "CHECKRUN_BECOME_PASSWORD")
                .orElse(""));
        Run.Options options = new Run.Options(forks, failFast, keepGoing, become, sudo);
        try (SshClient overSsh = client.orElseThrow()) {
            Function<Host, Transport> transports = host -> simulation.covers(host)
                    ? simulation.transport(host)
                    : host.local() ? new LocalTransport() : overSsh.transport(requests.apply(host));
            return play(plan, options, simulation, transports, files);
        }
    }

    private int play(
            Plan plan,
            Run.Options options,
            Simulation simulation,
            Function<Host, Transport> transports,
            List<ReportFile> files) {
        Path runs = logDir != null
                ? logDir
                : console.variable("XDG_STATE_HOME")
                        .map(Path::of)
                        .filter(Path::isAbsolute)
                        .orElse(console.home().resolve(".local/state"))
                        .resolve("checkrun/runs");
        try (Interruption interruption = new Interruption(console);
                RecordWriter record = new RecordWriter(runs.toAbsolutePath(), Headers.of(plan, Main.version()))) {
            try (simulation;
                    Progress progress = Progress.on(console, plan, verbose)) {
                simulation.start();
                Run run = new Run(plan, options, transports, record, progress);
                interruption.onSignal(run::interrupt);
                record.end(run.execute());
            }
            Verdict verdict = Verdict.of(RunRecord.read(record.folder()));
            record.write("result.json", Json.pretty(verdict));
            return publish(verdict, files);
        } catch (IOException | UncheckedIOException e) {
            IOException cause =
                    e instanceof UncheckedIOException wrapped ? requireNonNull(wrapped.getCause()) : (IOException) e;
            String file = cause instanceof FileSystemException failure ? failure.getFile() : "the record in " + runs;
            console.complain("checkrun: cannot write " + file + ": " + Source.reason(cause) + " (see --log-dir)");
            return ExitCode.BROKEN;
        }
    }

    private int publish(Verdict verdict, List<ReportFile> files) {
        int code = ExitCode.of(verdict.status());
        for (ReportFile file : files) {
            try {
                file.write(verdict);
            } catch (IOException e) {
                console.complain("checkrun: cannot write " + file.path() + ": " + Source.reason(e));
                code = ExitCode.BROKEN;
            }
        }
        boolean colour = console.outIsTerminal() && console.allowsColour();
        console.out()
                .print(output == Output.JSON ? Json.pretty(verdict) : ConsoleReport.render(verdict, colour, verbose));
        return code;
    }
}
