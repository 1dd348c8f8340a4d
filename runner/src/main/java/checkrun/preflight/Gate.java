package checkrun.preflight;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import checkrun.engine.Ballot;
import checkrun.engine.Run;
import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.inventory.Inventory;
import checkrun.plan.Plan;
import checkrun.plan.Selection;
import checkrun.playbook.Playbook;
import checkrun.playbook.load.PlaybookLoader;
import checkrun.preflight.job.Job;
import checkrun.preflight.meeting.Remark;
import checkrun.record.Finding;
import checkrun.record.HostVerdict;
import checkrun.record.Result;
import checkrun.record.Status;
import checkrun.record.Verdict;
import checkrun.text.NearName;
import checkrun.text.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** This node's checks before a job: gate.yaml, and then the parts that are playbooks of their own. */
public final class Gate {
    /** @param playbooks the user's own */
    public record Parts(
            boolean occupancy,
            boolean consistency,
            boolean environment,
            boolean health,
            boolean collect,
            List<String> playbooks) {}

    /** Runs a plan on this machine, and records it. */
    @FunctionalInterface
    public interface Runner {
        Verdict run(Plan plan, Run.Member member) throws IOException;
    }

    public record Outcome(List<Remark> remarks, List<Ballot> ballots, List<Verdict> verdicts) {}

    private static final int MAX_REMARKS = 100;

    private final Job job;
    private final Map<String, Node.Entry> variables;
    private final Plan first;
    private final List<Plan> later = new ArrayList<>();

    /** It may be run only if {@code problems} has no error. */
    public Gate(Job job, Parts parts, Map<String, Node.Entry> extra, Problems problems) {
        this.job = job;
        this.variables = new HashMap<>();
        Map.<String, Object>of(
                        "check_occupancy",
                        parts.occupancy(),
                        "check_consistency",
                        parts.consistency() && job.meets(),
                        "check_environment",
                        parts.environment(),
                        "nproc_per_node",
                        job.cards(),
                        "entry_script",
                        job.script(),
                        "job_python",
                        job.python(),
                        "baseline_gate",
                        true)
                .forEach((name, value) -> variables.put(
                        name,
                        new Node.Entry(
                                name,
                                Position.of("the command"),
                                new Node.Scalar(value.toString(), false, Position.of("the command")))));
        variables.putAll(extra);
        this.first = plan(builtIn("parts/gate"), false, problems);
        if (parts.health()) {
            later.add(plan(builtIn("parts/health"), true, problems));
        }
        if (parts.collect()) {
            later.add(plan(builtIn("collect"), true, problems));
        }
        parts.playbooks()
                .forEach(name -> Source.find(name, "playbooks", problems)
                        .ifPresent(source -> later.add(plan(source, true, problems))));
        Set<String> read = Stream.concat(Stream.of(first), later.stream())
                .flatMap(plan -> plan.hosts().get(0).vars().keySet().stream())
                .collect(toSet());
        extra.values().stream()
                .filter(entry -> !read.contains(entry.key()))
                .forEach(entry -> problems.error(
                        entry.at(),
                        "no part of this gate reads '" + entry.key() + "'" + NearName.hint(entry.key(), read)));
    }

    private static Source builtIn(String name) {
        return Source.builtIn("playbooks", name).orElseThrow();
    }

    private Plan plan(Source source, boolean hostStagesOnly, Problems problems) {
        int errors = problems.errorCount();
        Playbook whole = PlaybookLoader.load(source, List.of(), problems);
        Playbook playbook = hostStagesOnly ? whole.forOneHost() : whole;
        if (playbook.stages().isEmpty() && problems.errorCount() == errors) {
            problems.error(Position.of(source.name()), "it has no stage that runs on one host");
        }
        Inventory here = Inventory.ofThisMachine();
        Selection all = Selection.of(playbook, Selection.Flags.NONE, job.max(), problems);
        Plan plan = Plan.make(new Plan.Inputs(playbook, false, here, here.hosts(), Map.of(), variables, all), problems);
        // What only warns on a lone node, such as a dead training port, must fail a node of a larger job.
        return new Plan(plan.id(), playbook, all, plan.hosts(), job.max(), plan.secrets());
    }

    public Outcome run(Runner runner) throws IOException {
        List<Ballot> ballots = new ArrayList<>();
        List<Verdict> verdicts = new ArrayList<>(List.of(runner.run(first, new Run.Member(List.of(), ballots::add))));
        List<String> others = verdicts.get(0).results().stream()
                .flatMap(result ->
                        result.facts().get("other_cards") instanceof List<?> cards ? cards.stream() : Stream.of())
                .map(String::valueOf)
                .toList();
        for (Plan plan : later) {
            verdicts.add(runner.run(plan, new Run.Member(others, null)));
        }
        List<Remark> remarks = verdicts.stream()
                .flatMap(Gate::remarks)
                .distinct()
                .sorted(Comparator.comparing(Remark::status).reversed())
                .limit(MAX_REMARKS)
                .toList();
        return new Outcome(remarks, ballots, verdicts);
    }

    private static Stream<Remark> remarks(Verdict verdict) {
        Stream<Remark> found = verdict.results().stream()
                .flatMap(result -> result.findings().stream().map(finding -> remark(result, finding)));
        HostVerdict host = verdict.hosts().get(0);
        return host.ready() || host.status().isProblem()
                ? found
                : Stream.concat(
                        found,
                        Stream.of(new Remark(
                                Status.UNKNOWN,
                                List.of(),
                                verdict.playbook(),
                                requireNonNullElse(host.reason(), "it is not ready"),
                                "")));
    }

    private static Remark remark(Result result, Finding finding) {
        String advice = requireNonNullElse(result.adviceFor(finding), "");
        return new Remark(
                finding.severity().status(),
                List.of(),
                result.check(),
                Printable.shorten(finding.summary(), 1000),
                Printable.shorten(advice, 1000));
    }
}
