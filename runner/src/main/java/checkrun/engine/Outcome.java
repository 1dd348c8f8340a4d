package checkrun.engine;

import static java.util.Objects.requireNonNullElse;

import checkrun.expression.Scope;
import checkrun.playbook.Criteria;
import checkrun.record.Finding;
import checkrun.record.Result;
import checkrun.record.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What came of one check on one host. It is filled in as the check goes on. */
final class Outcome {
    final List<Finding> findings = new ArrayList<>();
    final List<String> notes = new ArrayList<>();
    final List<Result.Metric> metrics = new ArrayList<>();
    final Map<String, Object> registered = new LinkedHashMap<>();
    final Map<String, @Nullable Object> shown = new LinkedHashMap<>();

    @Nullable
    String ranOn;

    @Nullable
    String command;

    @Nullable
    String repeat;

    @Nullable
    String advice;

    boolean inContainer;
    int attempt = 1;
    long millis;
    /** Set when the check did not run to an answer: skipped or blocked. */
    @Nullable
    Status notRun;

    static Outcome notRun(Status status, String why) {
        Outcome outcome = new Outcome();
        outcome.notRun = status;
        outcome.notes.add(why);
        return outcome;
    }

    static Outcome of(Finding finding) {
        Outcome outcome = new Outcome();
        outcome.findings.add(finding);
        return outcome;
    }

    Status status() {
        return findings.stream()
                .map(finding -> finding.severity().status())
                .reduce(requireNonNullElse(notRun, Status.PASSED), Status::worse);
    }

    /** Turns findings of these severities into warnings. */
    void lower(Set<Finding.Severity> severities) {
        findings.replaceAll(
                finding -> severities.contains(finding.severity()) ? finding.as(Finding.Severity.WARN) : finding);
    }

    /** Applies a check's {@code severity} and {@code on_unknown}. */
    void lower(Criteria criteria, Scope scope) {
        if (criteria.severity().textOr(scope, "fail").equals("warn")) {
            lower(Set.of(Finding.Severity.FAIL));
        }
        if (criteria.onUnknown().textOr(scope, "unknown").equals("warn")) {
            lower(Set.of(Finding.Severity.UNKNOWN));
        }
    }

    /** A copy without findings, notes or facts. */
    Outcome commandOnly() {
        Outcome copy = new Outcome();
        copy.ranOn = ranOn;
        copy.inContainer = inContainer;
        copy.command = command;
        copy.repeat = repeat;
        copy.advice = advice;
        copy.attempt = attempt;
        copy.millis = millis;
        return copy;
    }

    Result result(
            String host,
            String stage,
            String check,
            String name,
            @Nullable Object item,
            @Nullable Integer round,
            List<String> peers) {
        String remedy = advice != null
                ? advice
                : findings.stream()
                        .map(Finding::advice)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
        return new Result(
                host,
                stage,
                check,
                name,
                status(),
                millis,
                item,
                attempt,
                round,
                peers,
                ranOn,
                inContainer,
                command,
                repeat,
                remedy,
                List.copyOf(metrics),
                List.copyOf(findings),
                List.copyOf(notes),
                new LinkedHashMap<>(shown));
    }
}
