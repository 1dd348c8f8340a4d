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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** From flags to a verdict: plans a playbook, runs it, and writes the record and the reports. */
final class Execution {
    /** What a command makes of the verdict, once the reports are written. */
    @FunctionalInterface
    interface Ending {
        /** Prints the result and returns the exit code. */
        int conclude(Verdict verdict) throws IOException;
    }

    private final Console console;
    private final RunOptions flags;
    private final boolean failFast;
    private final boolean keepGoing;

    Execution(Console console, RunOptions flags, boolean failFast, boolean keepGoing) {
        this.console = console;
        this.flags = flags;
        this.failFast = failFast;
        this.keepGoing = keepGoing;
    }

    /** The usual ending; {@code withFacts} has the table list what the checks show. */
    Ending summary(boolean withFacts) {
        return verdict -> {
            boolean colour = console.outIsTerminal() && console.allowsColour();
            console.out()
                    .print(
                            flags.output == Output.JSON
                                    ? Json.pretty(verdict)
                                    : ConsoleReport.render(
                                            verdict,
                                            new ConsoleReport.Style(
                                                    colour, flags.verbose, withFacts || flags.verbose)));
            return ExitCode.of(verdict.status());
        };
    }

    /** @param problems those that the command has found in its own flags */
    int run(PlanOptions.Choice choice, Problems problems, Ending ending) throws BadInputException {
        if (flags.forks < 1) {
            problems.error(Position.of("--forks"), "it must be 1 or more");
        }
        Inventory inventory = flags.where.read(console, problems);
        Simulation simulation = new Simulation(inventory, problems);
        Inventory placed = simulation.placed(inventory);
        Optional<Plan> planned =
                flags.what.plan(choice, placed, flags.where.limited(placed, problems), flags.containers, problems);
        if ((flags.containers.anyGiven() || flags.become)
                && inventory.hosts().stream().anyMatch(simulation::covers)) {
            problems.error(Position.of("--inventory"), "simulated nodes have no containers, no sshd and no sudo");
        }
        Optional<SshClient> client = flags.ssh.client(console, problems);
        List<ReportFile> files = flags.reports.stream()
                .flatMap(report -> ReportFile.parse(report, problems).stream())
                .toList();
        console.settle(problems);
        Plan plan = planned.orElseThrow();
        if (flags.dryRun) {
            List<DryRun.Planned> commands = DryRun.commands(plan);
            console.out()
                    .print(
                            flags.output == Output.JSON
                                    ? Json.pretty(Map.of("commands", commands))
                                    : ConsoleReport.renderDryRun(commands));
            return ExitCode.OK;
        }
        Function<Host, SshRequest> requests = flags.ssh.requests(console);
        Sudo sudo = new Sudo(console.password(flags.askBecomePass, "sudo", "CHECKRUN_BECOME_PASSWORD")
                .orElse(""));
        Run.Options options = new Run.Options(flags.forks, failFast, keepGoing, flags.become, sudo, Run.Member.NONE);
        try (SshClient overSsh = client.orElseThrow()) {
            Function<Host, Transport> transports = host -> simulation.covers(host)
                    ? simulation.transport(host)
                    : host.local() ? new LocalTransport() : overSsh.transport(requests.apply(host));
            return play(plan, options, simulation, transports, verdict -> {
                boolean written = write(files, verdict);
                int code = ending.conclude(verdict);
                return written ? code : ExitCode.BROKEN;
            });
        }
    }

    private int play(
            Plan plan,
            Run.Options options,
            Simulation simulation,
            Function<Host, Transport> transports,
            Ending ending) {
        Path runs = RunsFolder.of(console, flags.logDir);
        try (Interruption interruption = new Interruption(console);
                RecordWriter record = new RecordWriter(runs, Headers.of(plan, Main.version()))) {
            try (simulation;
                    Progress progress = Progress.on(console, plan, flags.verbose)) {
                simulation.start();
                Run run = new Run(plan, options, transports, record, progress);
                interruption.onSignal(run::interrupt);
                record.end(run.execute());
            }
            Verdict verdict = Verdict.of(RunRecord.read(record.folder()));
            record.write("result.json", Json.pretty(verdict));
            return ending.conclude(verdict);
        } catch (IOException | UncheckedIOException e) {
            IOException cause =
                    e instanceof UncheckedIOException wrapped ? requireNonNull(wrapped.getCause()) : (IOException) e;
            String file = cause instanceof FileSystemException failure ? failure.getFile() : "the record in " + runs;
            console.complain("checkrun: cannot write " + file + ": " + Source.reason(cause) + " (see --log-dir)");
            return ExitCode.BROKEN;
        }
    }

    private boolean write(List<ReportFile> files, Verdict verdict) {
        boolean all = true;
        for (ReportFile file : files) {
            try {
                file.write(verdict);
            } catch (IOException e) {
                console.complain("checkrun: cannot write " + file.path() + ": " + Source.reason(e));
                all = false;
            }
        }
        return all;
    }
}
