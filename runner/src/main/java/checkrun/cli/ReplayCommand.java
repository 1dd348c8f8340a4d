package checkrun.cli;

import checkrun.history.OpenRun;
import checkrun.history.Replay;
import checkrun.input.BadInputException;
import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.plan.ExtraVariables;
import checkrun.record.Policy;
import checkrun.record.RunHeader;
import checkrun.record.RunRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code checkrun replay}. */
@Command(
        name = "replay",
        description = "Judge a recorded run's evidence again, touching no host. The exit codes are those of play.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class ReplayCommand implements Callable<Integer> {
    @Parameters(paramLabel = "RUN", arity = "0..1", description = ReportCommand.RUN)
    private String run = "last";

    @Option(
            names = "--playbook",
            paramLabel = "PLAYBOOK",
            description = "Judge by this playbook (default: the one in the record).")
    private @Nullable String playbook;

    @Option(
            names = {"-e", "--extra-vars"},
            paramLabel = "NAME=VALUE|@FILE",
            description = "Change a variable, or all those of a YAML file.")
    private List<String> extra = new ArrayList<>();

    @Mixin
    private GateOptions gate = new GateOptions();

    @Mixin
    private ReportOptions out = new ReportOptions();

    private final Console console;

    ReplayCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws BadInputException {
        Problems problems = new Problems();
        Source other = playbook == null
                ? null
                : Source.find(playbook, "playbooks", problems).orElse(null);
        Map<String, Node.Entry> variables = ExtraVariables.read(extra, problems);
        Publication publication = out.prepare(console, problems);
        problems.throwIfAny();
        try (OpenRun open = out.runs.open(console, run)) {
            RunRecord record = open.record();
            Replay replay;
            try {
                replay = new Replay(record, other, variables, problems);
            } catch (IOException e) {
                throw OpenRun.unreadable(record.location(), e);
            }
            Policy policy =
                    gate.policy(record.header().policy(), replay.plan(), Replay.hosts(record.header()), problems);
            publication.protect(
                    Stream.of(
                                    Stream.of(record.location()),
                                    Stream.ofNullable(playbook).map(Path::of),
                                    ExtraVariables.files(extra),
                                    gate.files())
                            .flatMap(files -> files),
                    problems);
            if (playbook == null) {
                warnOfEdits(record.header(), problems);
            }
            console.settle(problems);
            Path runs = out.runs.of(console);
            try {
                return Execution.Ending.usual(false)
                        .conclude(publication, publication.account(replay.run(policy, Main.version(), runs)));
            } catch (IOException | UncheckedIOException e) {
                return RunsFolder.unwritable(console, runs, e);
            }
        }
    }

    private static void warnOfEdits(RunHeader header, Problems problems) {
        header.sources().stream()
                .filter(source -> source.path().startsWith("/") && Files.isRegularFile(Path.of(source.path())))
                .filter(source -> Source.read(Path.of(source.path()), new Problems())
                        .filter(now -> !now.sha256().equals(source.sha256()))
                        .isPresent())
                .forEach(source -> problems.warning(
                        Position.of(source.path()),
                        "it has changed since the run, whose copy is used; pass --playbook to judge by today's"));
    }
}
