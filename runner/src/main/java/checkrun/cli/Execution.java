package checkrun.cli;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import checkrun.culprit.Pairing;
import checkrun.engine.DryRun;
import checkrun.engine.Earlier;
import checkrun.engine.Headers;
import checkrun.engine.Run;
import checkrun.history.Rerun;
import checkrun.input.BadInputException;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.inventory.Host;
import checkrun.inventory.Inventory;
import checkrun.plan.Plan;
import checkrun.record.Json;
import checkrun.record.Policy;
import checkrun.record.RecordWriter;
import checkrun.record.RunHeader;
import checkrun.record.RunRecord;
import checkrun.record.Verdict;
import checkrun.report.Account;
import checkrun.report.ConsoleReport;
import checkrun.shell.Sudo;
import checkrun.transport.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

        int conclude(Publication publication, Account account) {
            boolean written = publication.publish(account, shown -> summary.apply(publication, shown));
            int own = code.applyAsInt(account.verdict());
            return written ? own : ExitCode.BROKEN;
        }
    }

    /**
     * The flags that only {@code play} has.
     *
     * @param rerun null for a run of every host
     */
    record Manner(
            boolean failFast,
            boolean keepGoing,
            String pairing,
            @Nullable RunRecord rerun) {
        static final Manner USUAL = new Manner(false, false, "neighbours", null);
    }

    private record Prepared(
            Plan plan,
            RunHeader header,
            Pairing pairing,
            @Nullable Rerun rerun,
            Publication publication) {
        Earlier earlier() {
            return rerun == null ? Earlier.NONE : rerun.earlier();
        }
    }

    private final Console console;
    private final RunOptions flags;
    private final Manner manner;

    Execution(Console console, RunOptions flags, Manner manner) {
        this.console = console;
        this.flags = flags;
        this.manner = manner;
    }

    /** @param problems those that the command has found in its own flags */
    int run(PlanOptions.Choice choice, Problems problems, Ending ending) throws BadInputException {
        try (Fleet fleet = new Fleet(console, flags, problems)) {
            Prepared prepared = prepare(fleet, choice, problems);
            if (flags.dryRun) {
                List<DryRun.Planned> commands = DryRun.commands(
                        prepared.plan(), prepared.pairing(), prepared.earlier().hosts());
                console.out()
                        .print(
                                flags.out.output == Output.JSON
                                        ? Json.pretty(Map.of("commands", commands))
                                        : ConsoleReport.renderDryRun(commands));
                return ExitCode.OK;
            }
            return play(fleet, prepared, ending);
        }
    }

    private Prepared prepare(Fleet fleet, PlanOptions.Choice choice, Problems problems) throws BadInputException {
        if (flags.forks < 1) {
            problems.error(Position.of("--forks"), "it must be 1 or more");
        }
        Inventory inventory = fleet.inventory();
        List<Host> limited = flags.where.limited(inventory, problems);
        Set<String> asked = limited.stream().map(Host::name).collect(toSet());
        RunRecord before = manner.rerun();
        Set<String> known = before == null
                ? Set.of()
                : before.header().hosts().stream()
                        .map(RunHeader.HostOutline::name)
                        .collect(toSet());
        List<Host> hosts = inventory.hosts().stream()
                .filter(host -> asked.contains(host.name()) || known.contains(host.name()))
                .toList();
        Optional<Plan> planned =
                flags.what.plan(choice.implying(fleet.variables()), inventory, hosts, flags.containers, problems);
        Pairing pairing = pairing(hosts, problems);
        Publication publication = flags.out.prepare(console, problems);
        Stream<Path> sources = planned.stream()
                .flatMap(plan -> plan.playbook().sources().stream())
                .flatMap(source -> Stream.ofNullable(source.path()));
        publication.protect(
                Stream.of(flags.where.file(), flags.what.files(), flags.gate.files(), sources)
                        .flatMap(files -> files),
                problems);
        Policy policy = planned.map(plan -> flags.gate.policy(Policy.DEFAULT, plan, inventory.hosts(), problems))
                .orElse(Policy.DEFAULT);
        if (manner.failFast() && (policy.minReady() != null || policy.ignoreInUse())) {
            problems.error(Position.of("--fail-fast"), "it would stop at a host that the gate allows for");
        }
        Optional<RunHeader> header = planned.filter(plan -> problems.errorCount() == 0)
                .map(plan -> Headers.of(plan, policy, pairing, Main.version()));
        Rerun rerun = before == null || header.isEmpty() ? null : new Rerun(before, header.get(), asked, problems);
        console.settle(problems);
        return new Prepared(
                planned.orElseThrow(),
                rerun == null ? header.orElseThrow() : rerun.merged(header.orElseThrow()),
                pairing,
                rerun,
                publication);
    }

    private Pairing pairing(List<Host> hosts, Problems problems) {
        try {
            return Pairing.parse(
                    manner.pairing(),
                    label -> hosts.stream()
                            .collect(toMap(
                                    Host::name,
                                    host -> host.label(label)
                                            .orElseThrow(() -> new IllegalArgumentException(
                                                    "expected neighbours, random[:SEED], all, or a label that every host has; "
                                                            + host.name() + " has no '" + label + "'")))));
        } catch (IllegalArgumentException e) {
            problems.error(Position.of("--pairing"), String.valueOf(e.getMessage()));
            return Pairing.NEIGHBOURS;
        }
    }

    private int play(Fleet fleet, Prepared prepared, Ending ending) throws BadInputException {
        Plan plan = prepared.plan();
        Function<Host, Transport> transports = fleet.transports();
        Sudo sudo = new Sudo(console.password(flags.askBecomePass, "sudo", "CHECKRUN_BECOME_PASSWORD")
                .orElse(""));
        Run.Options options = new Run.Options(
                flags.forks,
                manner.failFast(),
                manner.keepGoing(),
                flags.become,
                sudo,
                Run.Member.NONE,
                prepared.header().policy(),
                prepared.pairing(),
                fleet.lease(plan),
                prepared.earlier());
        Path runs = flags.out.runs.of(console);
        try (Interruption interruption = new Interruption(console);
                RecordWriter record =
                        new RecordWriter(runs, prepared.header(), Headers.recipe(plan, options.member()))) {
            if (prepared.rerun() != null) {
                prepared.rerun().copyTo(record, prepared.header());
            }
            fleet.start();
            Account finished = prepared.publication()
                    .account(record.end(execute(plan, options, transports, record, interruption)));
            // Before the nodes are given back, or a job could start on a bad one.
            boolean fenced = fleet.fence(finished.verdict());
            fleet.close();
            int code = ending.conclude(prepared.publication(), finished);
            return fenced ? code : ExitCode.BROKEN;
        } catch (IOException | UncheckedIOException e) {
            return RunsFolder.unwritable(console, runs, e);
        }
    }

    private boolean execute(
            Plan plan,
            Run.Options options,
            Function<Host, Transport> transports,
            RecordWriter record,
            Interruption interruption) {
        try (Progress progress = Progress.on(console, plan, flags.out.verbose)) {
            Run run = new Run(plan, options, transports, record, progress);
            interruption.onSignal(run::interrupt);
            return run.execute();
        } finally {
            // What the run knew of a large fleet makes room for its record.
            interruption.onSignal(() -> {});
        }
    }
}
