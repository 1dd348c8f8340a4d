package checkrun.profiling;

import static java.util.stream.Collectors.joining;

import checkrun.profiling.activity.AscendSource;
import checkrun.profiling.activity.Clocks;
import checkrun.profiling.activity.Cluster;
import checkrun.profiling.activity.Source;
import checkrun.profiling.ascend.Descriptions;
import checkrun.profiling.capture.Capture;
import checkrun.profiling.capture.Coherence;
import checkrun.profiling.capture.Description;
import checkrun.profiling.capture.Discovery;
import checkrun.profiling.capture.Form;
import checkrun.profiling.capture.Group;
import checkrun.profiling.capture.Journal;
import checkrun.profiling.capture.Rank;
import checkrun.profiling.capture.Workers;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.kineto.KinetoSource;
import checkrun.profiling.output.Results;
import checkrun.profiling.page.Focus;
import checkrun.profiling.page.Page;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.verdict.Judge;
import checkrun.profiling.verdict.Layout;
import checkrun.profiling.verdict.Verdict;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One run of {@code checkrun analyze}: finds the ranks, runs the mode, and for the default mode reaches the verdict. */
public final class Analysis {
    /**
     * @param verdict null for a recipe
     * @param skipped what could not be used
     */
    public record Outcome(@Nullable Verdict verdict, List<Path> files, Set<String> tables, List<String> skipped) {}

    /** Passes each message on once, though several readers may meet one fault. */
    private record Once(Journal journal, Set<String> warned, Set<String> skipped) implements Journal {
        @Override
        public void progress(String work, int done, int total) {
            journal.progress(work, done, total);
        }

        @Override
        public synchronized void warn(String message) {
            if (warned.add(message)) {
                journal.warn(message);
            }
        }

        @Override
        public synchronized void skip(String message) {
            if (skipped.add(message)) {
                journal.skip(message);
            }
        }
    }

    private final Request request;
    private final Once journal;
    private final Workers workers;

    private Analysis(Request request, Journal journal) {
        this.request = request;
        this.journal = new Once(journal, new LinkedHashSet<>(), new LinkedHashSet<>());
        workers = new Workers(request.threads(), this.journal);
    }

    /** @throws ProfileException and then has changed no file */
    public static Outcome run(Request request, Journal journal) {
        return new Analysis(request, journal).run();
    }

    private Outcome run() {
        Capture capture = Discovery.in(request.input(), KinetoSource::rankOf, workers, journal);
        if (!request.mode().reads(capture.form())) {
            throw ProfileException.badInput(request.mode().name()
                    + " needs Ascend profiles in database form (export_type=db), and " + request.input() + " holds "
                    + capture.form().label() + "; without -m, the verdict reads these too");
        }
        if (!request.ranks().isEmpty()) {
            capture = capture.only(request.ranks(), journal);
        }
        Path root = request.output().resolve(Capture.OUTPUT_FOLDER);
        try (Results results = new Results(root, request.mode().folder(), request.export())) {
            boolean traces = capture.form() == Form.KINETO;
            Map<Integer, Description> descriptions = traces ? Map.of() : describe(capture);
            Job job = new Job(capture, descriptions, request.options(), results, workers)
                    .where(rank -> traces || descriptions.containsKey(rank.id()));
            if (!traces) {
                request.mode().recipe().get().run(job);
            }
            // Last, so that it knows of every file that was left out.
            Verdict verdict = request.mode().name().equals(Mode.ALL) ? judge(job) : null;
            return new Outcome(verdict, results.commit(), results.tables(), List.copyOf(journal.skipped()));
        }
    }

    private Map<Integer, Description> describe(Capture capture) {
        Map<Integer, Description> descriptions = new TreeMap<>();
        Map<Group, Group> shared = new HashMap<>();
        workers.each("opening ranks", capture.ranks(), rank -> Descriptions.of(rank, journal), (rank, description) -> {
            // Every rank lists the whole job's group, which would otherwise be held once for each.
            description.groups().replaceAll((key, group) -> shared.computeIfAbsent(group, same -> same));
            descriptions.put(rank.id(), description);
        });
        if (descriptions.isEmpty()) {
            throw ProfileException.unusable("no rank in " + capture.root() + " could be read");
        }
        List<Description> all = List.copyOf(descriptions.values());
        requireOneRun(all);
        List<Integer> missing = Coherence.missing(all, capture.found());
        if (!missing.isEmpty() && !request.mode().name().equals(Mode.ALL)) {
            journal.warn(capture.root() + " has no profile of " + Rank.named(missing) + "; the job has "
                    + Coherence.world(all));
        }
        return descriptions;
    }

    private void requireOneRun(List<Description> all) {
        Coherence.mixture(all).ifPresent(message -> {
            if (!request.force()) {
                throw ProfileException.badInput(message + "; name the folder of one run, or give --force");
            }
            journal.skip(message);
        });
    }

    private Verdict judge(Job job) {
        boolean traces = job.capture().form() == Form.KINETO;
        Source source = traces ? new KinetoSource() : new AscendSource(job.descriptions());
        Workers readers = traces
                ? workers.atMost(Runtime.getRuntime().maxMemory()
                        * 2
                        / 3
                        / job.capture().ranks().stream()
                                .mapToLong(KinetoSource::weight)
                                .max()
                                .orElseThrow())
                : workers;
        Long step = request.options().step();
        Cluster cluster = new Cluster(step == null ? null : step.toString());
        if (readers.each(
                        "comparing ranks",
                        job.capture().ranks(),
                        source::read,
                        (rank, activity) -> cluster.add(activity))
                == 0) {
            throw ProfileException.unusable("no rank in " + job.capture().root() + " could be read");
        }
        if (cluster.steps().isEmpty()) {
            throw ProfileException.badInput("--step_id: no rank has step " + step + "; they have "
                    + cluster.descriptions().stream()
                            .flatMap(each -> each.steps().stream())
                            .distinct()
                            .sorted()
                            .limit(20)
                            .collect(joining(", ")));
        }
        if (traces) {
            requireOneRun(cluster.descriptions());
        }
        Layout layout = new Layout(cluster, request.question());
        Clocks clocks = new Clocks(cluster);
        Verdict verdict = new Judge(job.capture(), cluster, layout, clocks, source, request.question())
                .verdict(workers, () -> List.copyOf(journal.skipped()), request.force());
        new Page(Focus.of(cluster, layout, verdict, request.operator()), source, clocks, workers)
                .write(verdict, job.results());
        return verdict;
    }
}
