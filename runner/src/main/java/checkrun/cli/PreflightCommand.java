package checkrun.cli;

import checkrun.culprit.Pairing;
import checkrun.engine.Headers;
import checkrun.engine.Listener;
import checkrun.engine.Run;
import checkrun.input.BadInputException;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.language.Language;
import checkrun.plan.ExtraVariables;
import checkrun.plan.Plan;
import checkrun.preflight.Gate;
import checkrun.preflight.Switches;
import checkrun.preflight.job.EnvPrefix;
import checkrun.preflight.job.Job;
import checkrun.preflight.job.JobReader;
import checkrun.preflight.meeting.Decision;
import checkrun.preflight.meeting.Meeting;
import checkrun.preflight.meeting.Remark;
import checkrun.preflight.meeting.Report;
import checkrun.record.Policy;
import checkrun.record.RecordWriter;
import checkrun.record.Status;
import checkrun.record.Verdict;
import checkrun.report.Account;
import checkrun.report.ConsoleReport;
import checkrun.report.GateReport;
import checkrun.text.Durations;
import checkrun.text.Printable;
import checkrun.transport.LocalTransport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code checkrun preflight}: the gate. launcher/wrap.sh waits for it, and knows which of these flags take a value. */
@Command(
        name = "preflight",
        description =
                "Check this node, agree with the job's other nodes, and then become the command. 'checkrun COMMAND...' does the same.",
        customSynopsis = "checkrun preflight [OPTIONS] -- COMMAND...",
        sortOptions = false,
        exitCodeListHeading = "%nExit codes, until the command has started:%n",
        exitCodeList = {
            "78:the job was refused; 1 with --batch_detect",
            "2:bad input",
            "4:checkrun broke",
            "126, 127:the command cannot be run"
        })
final class PreflightCommand implements Callable<Integer> {
    @Option(names = "--skip-occupancy", description = "Do not demand idle cards.")
    private boolean skipOccupancy;

    @Option(names = "--skip-consistency", description = "Do not compare the nodes.")
    private boolean skipConsistency;

    @Option(names = "--skip-environment", description = "Do not check the job's variables.")
    private boolean skipEnvironment;

    @Option(names = "--skip-health", description = "Overrule CHECKRUN_PREFLIGHT_HEALTH=on.")
    private boolean skipHealth;

    @Option(names = "--skip-collect", description = "Overrule CHECKRUN_PREFLIGHT_COLLECT=on.")
    private boolean skipCollect;

    @Option(names = "--playbook", paramLabel = "PLAYBOOK", description = "Also run this playbook's host stages.")
    private List<String> playbooks = new ArrayList<>();

    @Option(
            names = {"-e", "--extra-vars"},
            paramLabel = "NAME=VALUE|@FILE",
            description = "Set a variable of any part.")
    private List<String> extra = new ArrayList<>();

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "How long to wait for the other nodes (default: 120).")
    private String timeout = "120";

    @Option(
            names = "--meeting-port",
            paramLabel = "N",
            description = "Where the wrappers meet (default: the job's port minus 517).")
    private @Nullable String port;

    @Option(
            names = {"--batch_detect", "--batch-detect"},
            description = "Only check, and exit 1 on failure.")
    private boolean onlyChecks;

    @Mixin
    private RunsFolder logDir = new RunsFolder();

    @Option(
            names = {"-v", "--verbose"},
            description = "Show every check of this node.")
    private boolean verbose;

    @Parameters(paramLabel = "COMMAND", description = "The launch line, such as torchrun and its arguments.")
    private List<String> command = new ArrayList<>();

    private final Console console;

    PreflightCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws BadInputException, InterruptedException {
        Problems problems = new Problems();
        if (!onlyChecks) {
            requireLauncher(problems);
        }
        Switches switches = new Switches(console.env(), problems);
        switches.warnOfUnknown();
        boolean onlyWarns = switches.onlyWarns();
        Job job = JobReader.read(command, console.env(), problems);
        Meeting.Settings settings = settings(job, switches, problems);
        Gate.Parts parts = new Gate.Parts(
                switches.isOn("OCCUPANCY", true) && !skipOccupancy,
                switches.isOn("CONSISTENCY", true) && !skipConsistency,
                !skipEnvironment,
                switches.isOn("HEALTH", false) && !skipHealth,
                switches.isOn("COLLECT", false) && !skipCollect,
                playbooks);
        Gate gate = new Gate(job, parts, ExtraVariables.read(extra, problems), problems);
        console.settle(problems);

        Gate.Outcome local = check(gate);
        Report own = new Report(
                job.id(),
                job.size(),
                job.meets() ? job.rank() : null,
                Pod.name(console),
                local.remarks(),
                local.ballots());
        Decision decision = decide(job, own, settings);
        String answer = GateReport.answer(decision, onlyWarns, !onlyChecks);
        console.err().print(answer);
        if (!decision.go()) {
            local.verdicts()
                    .forEach(verdict ->
                            console.complain("Record of " + verdict.playbook() + " on this node: " + verdict.record()));
        }
        if (decision.go() || (onlyWarns && !onlyChecks)) {
            return onlyChecks ? ExitCode.OK : ExitCode.LAUNCH;
        }
        Pod.explainTermination(console, answer);
        return onlyChecks ? ExitCode.FAILED : ExitCode.REFUSED;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void requireLauncher(Problems problems) {
        if (command.isEmpty()) {
            problems.error(
                    Position.of("preflight"), "give the command to launch after --, or only check with --batch_detect");
        } else if (console.variable("CHECKRUN_LAUNCHER").isEmpty()) {
            problems.error(
                    Position.of("preflight"),
                    "only the script 'checkrun' can become the command; do not start the jar itself");
        } else {
            // A launcher that was killed must not leave this node seated at the meeting.
            ProcessHandle.current()
                    .parent()
                    .ifPresent(launcher -> launcher.onExit().thenRun(() -> System.exit(ExitCode.BROKEN)));
        }
    }

    private Meeting.Settings settings(Job job, Switches switches, Problems problems) {
        String number =
                Optional.ofNullable(port).or(() -> switches.text("PORT")).orElse(String.valueOf(job.meetingPort()));
        int chosen = number.matches("\\d{1,5}") ? Integer.parseInt(number) : 0;
        if (chosen < 1 || chosen > 65_535 || chosen == job.port()) {
            problems.error(
                    Position.of("--meeting-port"),
                    "expected a port from 1 to 65535 that is not the job's, not '" + number + "'");
        }
        Duration patience = Duration.ZERO;
        try {
            patience = Durations.parse(timeout);
        } catch (IllegalArgumentException e) {
            problems.error(Position.of("--timeout"), String.valueOf(e.getMessage()));
        }
        return new Meeting.Settings(chosen, switches.text("TOKEN").orElse(""), patience);
    }

    private Gate.Outcome check(Gate gate) {
        Path runs = logDir.of(console);
        try {
            return gate.run((plan, member) -> run(plan, member, runs));
        } catch (IOException | UncheckedIOException e) {
            // The other nodes are waiting to hear of this one.
            String why = Source.reason(e);
            Remark remark = new Remark(
                    Status.UNKNOWN,
                    List.of(),
                    "record",
                    "cannot write the record in " + runs + ": " + why,
                    "Make room there, or pass --log-dir.");
            return new Gate.Outcome(List.of(remark), List.of(), List.of());
        }
    }

    private Verdict run(Plan plan, Run.Member member, Path runs) throws IOException {
        try (Interruption interruption = new Interruption(console);
                RecordWriter record = new RecordWriter(
                        runs,
                        Headers.of(plan, Policy.DEFAULT, Pairing.NEIGHBOURS, Main.version()),
                        Headers.recipe(plan, member))) {
            Run run = new Run(
                    plan,
                    Run.Options.plain(1, true, member, Policy.DEFAULT, Pairing.NEIGHBOURS),
                    host -> new LocalTransport(EnvPrefix.of(command).shell()),
                    record,
                    Listener.SILENT);
            interruption.onSignal(run::interrupt);
            Account account = Account.of(record.end(run.execute()), Language.EN);
            Verdict verdict = account.verdict();
            console.err()
                    .print(
                            verbose
                                    ? ConsoleReport.render(account, new ConsoleReport.Style(false, true, true))
                                    : GateReport.settings(verdict));
            return verdict;
        }
    }

    private Decision decide(Job job, Report own, Meeting.Settings settings) throws InterruptedException {
        if (!job.meets()) {
            return Decision.of(
                    List.of(own),
                    Stream.ofNullable(job.solitude())
                            .map(why -> Remark.ofMeeting(Status.WARNED, "this node was judged alone: " + why, ""))
                            .toList());
        }
        console.complain(Printable.line(
                "checkrun: meeting " + job.size() + " nodes at " + job.master() + " port " + settings.port()));
        return Meeting.attend(job, own, settings, line -> console.complain(Printable.line("checkrun: " + line)));
    }
}
