package checkrun.cli;

import checkrun.input.BadInputException;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.profiling.Analysis;
import checkrun.profiling.Mode;
import checkrun.profiling.Request;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.output.Export;
import checkrun.profiling.verdict.Verdict;
import checkrun.text.NearName;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code checkrun analyze}. Flags with underscores are spelt as msprof-analyze spells them. */
@Command(
        name = "analyze",
        description = "Name the slow card in a job's profiles, or run one of msprof-analyze's recipes on them.",
        sortOptions = false,
        abbreviateSynopsis = true,
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {
            "0:the analysis ran",
            "1:with --gate, a rank or a link is slow",
            "2:bad input; nothing was written",
            "3:a file was unusable; with --gate, also that the data cannot tell",
            "4:the results could not be written"
        })
final class AnalyzeCommand implements Callable<Integer> {
    static final class Modes implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Mode.BUILT_IN.stream().map(Mode::name).iterator();
        }
    }

    enum Parallelism {
        CONCURRENT,
        SEQUENTIAL
    }

    @Option(
            names = {"-d", "--profiling_path"},
            required = true,
            paramLabel = "DIR",
            description = "The folder that holds every rank's Ascend profile or Kineto trace.")
    private Path input = Path.of("");

    @Option(
            names = {"-o", "--output_path"},
            paramLabel = "DIR",
            description = "Where cluster_analysis_output is made (default: the input folder).")
    private @Nullable Path output;

    @Option(
            names = {"-m", "--mode"},
            paramLabel = "MODE",
            completionCandidates = Modes.class,
            description = "A FILE.sql of your own, or: ${COMPLETION-CANDIDATES}. The default, all, gives the verdict.")
    private String mode = Mode.ALL;

    @Option(
            names = "--export_type",
            paramLabel = "db|text|notebook",
            description = "What tables are written as (default: db).")
    private Export export = Export.DB;

    @Option(
            names = "--rank_list",
            paramLabel = "RANKS",
            description = "Only these ranks, as in 0,1,4-7 (default: all).")
    private String ranks = "all";

    @Option(names = "--force", description = "Go on with ranks that seem to come from different runs.")
    private boolean force;

    @Option(
            names = "--parallel_mode",
            paramLabel = "concurrent|sequential",
            description = "Whether ranks are read side by side (default: concurrent).")
    private Parallelism parallelism = Parallelism.CONCURRENT;

    @Mixin
    private VerdictOptions verdict = new VerdictOptions();

    @Mixin
    private RecipeOptions recipe = new RecipeOptions();

    @Option(names = "-H", usageHelp = true, hidden = true)
    @SuppressWarnings("unused")
    private boolean help;

    @Option(names = "-v", versionHelp = true, hidden = true)
    @SuppressWarnings("unused")
    private boolean version;

    @Spec
    private @Nullable CommandSpec spec;

    private final Console console;

    AnalyzeCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws BadInputException {
        AnalysisView view = new AnalysisView(console);
        try {
            Mode chosen = chosenMode();
            checkFlags(chosen);
            int threads = parallelism == Parallelism.SEQUENTIAL
                    ? 1
                    : Math.min(16, Runtime.getRuntime().availableProcessors());
            Analysis.Outcome outcome = Analysis.run(
                    new Request(
                            input,
                            output == null ? input : output,
                            chosen,
                            export,
                            chosenRanks(),
                            recipe.options(),
                            verdict.question(input),
                            verdict.operator,
                            threads,
                            force),
                    view);
            view.show(outcome, verdict.json);
            Verdict.Outcome answer = outcome.verdict() == null || !verdict.gate
                    ? Verdict.Outcome.NONE
                    : outcome.verdict().outcome();
            if (answer == Verdict.Outcome.SLOW) {
                return ExitCode.FAILED;
            }
            return answer == Verdict.Outcome.NONE && outcome.skipped().isEmpty() ? ExitCode.OK : ExitCode.UNKNOWN;
        } catch (ProfileException e) {
            view.finish();
            throw e;
        }
    }

    private Mode chosenMode() throws BadInputException {
        if (mode.toLowerCase(Locale.ROOT).endsWith(".sql")) {
            Problems problems = new Problems();
            Optional<Source> file = Source.read(Path.of(mode), problems);
            console.settle(problems);
            return Mode.ofSql(Path.of(mode), file.orElseThrow().text());
        }
        List<String> names = Mode.BUILT_IN.stream().map(Mode::name).toList();
        return Mode.named(mode)
                .orElseThrow(() -> new BadInputException("-m: there is no mode '" + mode + "'; "
                        + NearName.find(mode, names)
                                .map(near -> "did you mean '" + near + "'?")
                                .orElse("see 'checkrun analyze --help'")));
    }

    /** A flag that did nothing would leave its user believing the wrong figures. */
    private void checkFlags(Mode chosen) throws BadInputException {
        for (OptionSpec given : spec == null
                ? List.<OptionSpec>of()
                : spec.commandLine().getParseResult().matchedOptions()) {
            String flag = given.longestName();
            List<String> takers = Mode.BUILT_IN.stream()
                    .filter(each -> each.flags().contains(flag))
                    .map(Mode::name)
                    .toList();
            if (takers.isEmpty() || chosen.flags().contains(flag)) {
                continue;
            }
            // The original takes this one everywhere, so scripts pass it everywhere.
            if (flag.equals("--step_id")) {
                console.complain("warning: " + chosen.name() + " covers every step, whatever --step_id says");
            } else {
                throw new BadInputException(
                        flag + " does not apply to -m " + chosen.name() + "; it is for " + String.join(", ", takers));
            }
        }
    }

    private Set<Integer> chosenRanks() throws BadInputException {
        Set<Integer> chosen = new TreeSet<>();
        for (String part : ranks.strip().equals("all") ? new String[0] : ranks.split("[,，]", -1)) {
            List<Integer> ends = part.strip().matches("\\d{1,6}(-\\d{1,6})?")
                    ? List.of(part.strip().split("-")).stream()
                            .map(Integer::valueOf)
                            .toList()
                    : List.of();
            if (ends.isEmpty() || ends.get(0) > ends.get(ends.size() - 1)) {
                throw new BadInputException("--rank_list: expected all, or ranks such as 0,1,4-7, not '" + ranks + "'");
            }
            for (int rank = ends.get(0); rank <= ends.get(ends.size() - 1); rank++) {
                chosen.add(rank);
            }
        }
        return chosen;
    }
}
