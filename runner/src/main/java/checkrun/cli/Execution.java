package checkrun.cli;

import checkrun.engine.DryRun;
import checkrun.engine.Headers;
import checkrun.engine.Run;
import checkrun.input.BadInputException;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.inventory.Host;
import checkrun.inventory.Inventory;
import checkrun.plan.Plan;
import checkrun.record.Json;
import checkrun.record.Policy;
import checkrun.record.RecordWriter;
import checkrun.record.RunRecord;
import checkrun.record.Verdict;
import checkrun.report.Account;
import checkrun.report.ConsoleReport;
import checkrun.shell.Sudo;
import checkrun.simulation.Simulation;
import checkrun.transport.LocalTransport;
import checkrun.transport.Transport;
import checkrun.transport.ssh.SshClient;
import checkrun.transport.ssh.SshRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** From flags to a verdict: plans a playbook, runs it, and writes the record and the reports. */
final class Execution {
    /**
     * What a command makes of a finished run.
     *
     * @param summary its standard output
     * @param code its exit code, once the reports are written
     */
    record Ending(BiFunction<Publication, Account, String> summary, ToIntFunction<Verdict> code) {
        /** @param withFacts whether the table lists what the checks show */
        static Ending usual(boolean withFacts) {
            return new Ending((publication, account) -> publication.summary(account, withFacts), ExitCode::of);
        }

        int conclude(Publication publication, RunRecord record) {
            boolean written = publication.publish(record, account -> summary.apply(publication, account));
            int own = code.applyAsInt(Verdict.of(record));
            return written ? own : ExitCode.BROKEN;
        }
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
        Publication publication = flags.out.prepare(console, problems);
        publication.protect(
                Stream.concat(
                        Stream.of(flags.where.file(), flags.what.files(), flags.gate.files())
                                .flatMap(files -> files),
                        planned.stream()
                                .flatMap(plan -> plan.playbook().sources().stream())
                                .flatMap(source -> Stream.ofNullable(source.path()))),
                problems);
        Policy policy = planned.map(plan -> flags.gate.policy(Policy.DEFAULT, plan, inventory.hosts(), problems))
                .orElse(Policy.DEFAULT);
        if (failFast && (policy.minReady() != null || policy.ignoreInUse())) {
            problems.error(Position.of("--fail-fast"), "it would stop at a host that the gate allows for");
        }
        console.settle(problems);
        Plan plan = planned.orElseThrow();
        if (flags.dryRun) {
            List<DryRun.Planned> commands = DryRun.commands(plan);
            console.out()
                    .print(
                            flags.out.output == Output.JSON
                                    ? Json.pretty(Map.of("commands", commands))
                                    : ConsoleReport.renderDryRun(commands));
            return ExitCode.OK;
        }
        Function<Host, SshRequest> requests = flags.ssh.requests(console);
        Sudo sudo = new Sudo(console.password(flags.askBecomePass, "sudo", "CHECKRUN_BECOME_PASSWORD")
                .orElse(""));
        Run.Options options =
                new Run.Options(flags.forks, failFast, keepGoing, flags.become, sudo, Run.Member.NONE, policy);
        try (SshClient overSsh = client.orElseThrow()) {
            Function<Host, Transport> transports = host -> simulation.covers(host)
                    ? simulation.transport(host)
                    : host.local() ? new LocalTransport() : overSsh.transport(requests.apply(host));
            return play(plan, options, simulation, transports, record -> ending.conclude(publication, record));
        }
    }

    private int play(
            Plan plan,
            Run.Options options,
            Simulation simulation,
            Function<Host, Transport> transports,
            ToIntFunction<RunRecord> ending) {
        Path runs = flags.out.runs.of(console);
        try (Interruption interruption = new Interruption(console);
                RecordWriter record = new RecordWriter(
                        runs,
                        Headers.of(plan, options.policy(), Main.version()),
                        Headers.recipe(plan, options.member()))) {
            RunRecord finished;
            try (simulation;
                    Progress progress = Progress.on(console, plan, flags.out.verbose)) {
                simulation.start();
                Run run = new Run(plan, options, transports, record, progress);
                interruption.onSignal(run::interrupt);
                finished = record.end(run.execute());
            }
            return ending.applyAsInt(finished);
        } catch (IOException | UncheckedIOException e) {
            return RunsFolder.unwritable(console, runs, e);
        }
    }
}
