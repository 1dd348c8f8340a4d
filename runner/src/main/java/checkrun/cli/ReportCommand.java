package checkrun.cli;

import static java.util.stream.Collectors.toSet;

import checkrun.history.Archive;
import checkrun.history.Disguise;
import checkrun.history.Excerpt;
import checkrun.history.OpenRun;
import checkrun.history.Replay;
import checkrun.history.Scratch;
import checkrun.input.BadInputException;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.inventory.Host;
import checkrun.inventory.Limit;
import checkrun.record.Policy;
import checkrun.record.Result;
import checkrun.record.RunRecord;
import checkrun.record.Status;
import checkrun.record.Verdict;
import checkrun.report.WholeFile;
import checkrun.text.Printable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code checkrun report}. */
@Command(
        name = "report",
        description =
                "Show a recorded run, write its reports, or pack its evidence. It exits 0 whatever the run's verdict.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class ReportCommand implements Callable<Integer> {
    static final String RUN = "A run's folder, id or bundle; last; or last~N for the Nth before it.";

    @Parameters(paramLabel = "RUN", arity = "0..1", description = RUN)
    private String run = "last";

    @Option(
            names = {"-l", "--limit"},
            paramLabel = "PATTERN",
            description = "Only these hosts, as for play.")
    private @Nullable String limit;

    @Option(
            names = "--bundle",
            paramLabel = "FILE",
            description = "Pack the evidence as a .zip or .tar.gz, which replays anywhere.")
    private @Nullable Path bundle;

    @Option(names = "--mask", description = "In the bundle, replace host names, addresses and serial numbers.")
    private boolean mask;

    @Option(names = "--mask-text", paramLabel = "TEXT", description = "Replace this text too; it implies --mask.")
    private List<String> maskText = new ArrayList<>();

    @Mixin
    private ReportOptions out = new ReportOptions();

    private final Console console;

    ReportCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws BadInputException {
        Problems problems = new Problems();
        Publication publication = out.prepare(console, problems);
        boolean masks = mask || !maskText.isEmpty();
        if (bundle != null) {
            new WholeFile(bundle.toAbsolutePath()).verify(Position.of("--bundle"), problems);
        }
        if (masks
                && (bundle == null
                        || !publication.files().isEmpty()
                        || !publication.destinations().isEmpty())) {
            problems.error(
                    Position.of("--mask"), "it goes with --bundle alone; for a masked report, report on that bundle");
        }
        if (maskText.stream().anyMatch(String::isBlank)) {
            problems.error(Position.of("--mask-text"), "it is empty");
        }
        try (OpenRun open = out.runs.open(console, run)) {
            RunRecord whole = open.record();
            List<Host> all = Replay.hosts(whole.header());
            Set<String> hosts = (limit == null ? all : Limit.apply(limit, all, problems))
                    .stream().map(Host::name).collect(toSet());
            publication.protect(Stream.of(whole.location()), problems);
            if (bundle != null
                    && (Publication.isSame(bundle, whole.location())
                            || publication.files().stream()
                                    .anyMatch(file -> file.path() != null
                                            && file.path()
                                                    .normalize()
                                                    .equals(bundle.toAbsolutePath()
                                                            .normalize())))) {
                problems.error(Position.of("--bundle"), bundle + " is also the run or a report; choose another name");
            }
            console.settle(problems);
            boolean packed = bundle == null || pack(whole, hosts, bundle.toAbsolutePath(), masks);
            boolean written = publication.publish(
                    publication.account(whole.only(hosts)),
                    account -> bundle != null && out.output == Output.TABLE ? "" : publication.summary(account, false));
            return packed && written ? ExitCode.OK : ExitCode.BROKEN;
        }
    }

    private boolean pack(RunRecord whole, Set<String> hosts, Path file, boolean masks) {
        try (Scratch scratch = Scratch.create()) {
            Disguise disguise = masks ? Disguise.learn(whole, maskText) : Disguise.NONE;
            RunRecord copy = Excerpt.write(whole, hosts, disguise, scratch.folder());
            new WholeFile(file).write(stream -> Archive.pack(copy.folder(), file.toString(), stream), "rw-------");
            console.complain(
                    "checkrun: packed " + hosts.size() + (hosts.size() == 1 ? " host" : " hosts") + " in " + file);
            if (masks) {
                whole.only(hosts)
                        .header()
                        .hosts()
                        .forEach(host -> console.complain(
                                Printable.line("  " + host.name() + " is " + disguise.of(host.name()))));
                console.complain(
                        "Users' names, paths and process names are not masked. Look through it, and add --mask-text where needed.");
                warnIfAltered(
                        Excerpt.write(
                                whole, hosts, Disguise.NONE, scratch.folder().resolve("plain")),
                        copy,
                        scratch.folder());
            }
            return true;
        } catch (IOException | UncheckedIOException e) {
            console.complain("checkrun: cannot write " + file + ": " + Source.reason(e));
            return false;
        }
    }

    /** A host's name may be a word that a parser needs. */
    private void warnIfAltered(RunRecord plain, RunRecord masked, Path scratch) throws IOException {
        if (!replayed(plain, scratch).equals(replayed(masked, scratch))) {
            console.complain(
                    "warning: masking changed text that a check reads, so a replay of the bundle will differ from this run");
        }
    }

    private static List<Status> replayed(RunRecord record, Path scratch) throws IOException {
        Problems problems = new Problems();
        Replay replay = record.recipe().isEmpty() ? null : new Replay(record, null, Map.of(), problems);
        return replay == null || problems.errorCount() > 0
                ? List.of()
                : Verdict.of(replay.run(Policy.DEFAULT, Main.version(), scratch)).results().stream()
                        .map(Result::status)
                        .toList();
    }
}
