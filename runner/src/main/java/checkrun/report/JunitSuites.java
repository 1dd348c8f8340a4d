package checkrun.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import checkrun.expression.Values;
import checkrun.language.Language;
import checkrun.record.Finding;
import checkrun.record.HostVerdict;
import checkrun.record.Result;
import checkrun.record.Status;
import checkrun.record.Verdict;
import checkrun.text.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** A suite for each host, and a case for each result. templates/junit.xml.ftl writes them. */
public final class JunitSuites {
    private static final int MAX_TEXT = 4000;

    /** @param outcome failure, error, skipped, or empty for a pass */
    public record Case(
            String classname, String name, double seconds, String outcome, String type, String message, String text) {}

    public record Suite(String name, List<Case> cases) {
        public long count(String outcome) {
            return cases.stream().filter(one -> one.outcome().equals(outcome)).count();
        }

        public double seconds() {
            return cases.stream().mapToDouble(Case::seconds).sum();
        }
    }

    private JunitSuites() {}

    static List<Suite> of(Verdict run) {
        Map<String, List<Result>> byHost = run.results().stream().collect(groupingBy(Result::host));
        List<Suite> suites = run.hosts().stream()
                .map(host -> suite(run, host, byHost.getOrDefault(host.name(), List.of())))
                .collect(toCollection(ArrayList::new));
        // A gate can fail although no check did.
        if (!run.gate().met()
                && suites.stream().allMatch(suite -> suite.count("failure") + suite.count("error") == 0)) {
            String why = Headline.of(run, Language.EN).text();
            suites.add(new Suite(
                    "checkrun",
                    List.of(new Case(
                            "checkrun.gate",
                            "the gate is met",
                            0,
                            run.gate().status() == Status.FAILED ? "failure" : "error",
                            "gate",
                            why,
                            why))));
        }
        return suites;
    }

    private static Suite suite(Verdict run, HostVerdict host, List<Result> results) {
        // Jenkins takes all before the last dot for a package, and GitLab shows one of two cases with the same name.
        String prefix = host.name().replace('.', '_') + ".";
        Map<String, Integer> seen = new HashMap<>();
        List<Case> cases = new ArrayList<>();
        for (Result result : results) {
            String name = host.name() + ": " + result.check()
                    + (result.item() == null ? "" : " [" + Values.brief(result.item()) + "]")
                    + (requireNonNullElse(result.round(), 1) > 1 ? " (round " + result.round() + ")" : "");
            int count = seen.merge(name, 1, Integer::sum);
            boolean busy = host.inUse() && result.status().isProblem();
            String outcome = switch (result.status()) {
                case FAILED -> "failure";
                case UNKNOWN, UNREACHABLE -> "error";
                case BLOCKED, SKIPPED -> "skipped";
                case PASSED, WARNED -> "";
            };
            String message = Stream.concat(
                            result.findings().stream()
                                    .sorted(Comparator.comparing(Finding::severity)
                                            .reversed())
                                    .map(Finding::summary),
                            result.notes().stream())
                    .findFirst()
                    .orElse("");
            cases.add(new Case(
                    prefix + result.stage().replace('.', '_'),
                    count > 1 ? name + " #" + count : name,
                    result.durationMs() / 1000.0,
                    (busy && run.gate().ignoreInUse()) || result.excused() ? "skipped" : outcome,
                    busy ? "in_use" : result.status().label(),
                    Printable.shorten((result.excused() ? "another host's fault: " : "") + message, 500),
                    text(result)));
        }
        if (!host.status().isProblem() && (!run.complete() || host.status() == Status.BLOCKED)) {
            String why = requireNonNullElse(host.reason(), "");
            cases.add(new Case(prefix + "run", host.name() + ": every check ran", 0, "error", "blocked", why, why));
        }
        return new Suite(host.name(), cases);
    }

    private static String text(Result result) {
        if (result.findings().isEmpty()) {
            return "";
        }
        List<String> lines = new ArrayList<>();
        for (Finding finding : result.findings()) {
            lines.add(finding.severity().label() + ": " + finding.summary());
            if (finding.expected() != null) {
                lines.add("  expected: " + finding.expected() + "\n  observed: " + finding.observed());
            }
            if (finding.waiver() != null) {
                lines.add("  waived until " + finding.waiver().expires() + ": "
                        + finding.waiver().reason());
            }
        }
        result.findings().stream()
                .map(result::adviceFor)
                .filter(Objects::nonNull)
                .distinct()
                .forEach(advice -> lines.add("advice: " + advice));
        if (result.repeat() != null) {
            lines.add("repeat on " + result.ranOn() + ":\n" + result.repeat());
        }
        return Printable.clipped(String.join("\n", lines), MAX_TEXT);
    }
}
