package checkrun.engine;

import static java.util.Objects.requireNonNullElse;

import checkrun.expression.Scope;
import checkrun.playbook.Criteria;
import checkrun.record.Finding;
import checkrun.record.Policy;
import checkrun.record.Result;
import checkrun.record.Status;
import checkrun.record.Waiver;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What came of one check on one host. It is filled in as the check goes on. */
final class Outcome {
    final List<Finding> findings = new ArrayList<>();

    /** What the criteria after a {@code stop} find. It counts once the device that stopped them is excused. */
    final List<Finding> behind = new ArrayList<>();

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

    Result.@Nullable Compared compared;

    boolean inContainer;

    /** Whether it shows that the check was not made, which no waiver can make up for. */
    boolean firm;

    /** Whether a replay lacks its evidence, which is unknown even where a fault would only warn. */
    boolean unrecorded;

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

    /** An answer of the run that is being replayed. */
    static Outcome recorded(Result result) {
        Outcome outcome = new Outcome();
        result.findings().forEach(finding -> outcome.findings.add(finding.unwaived()));
        // The record does not say what could have been waived, so only what was may be again.
        outcome.firm = result.findings().stream().allMatch(finding -> finding.waiver() == null);
        outcome.notes.addAll(result.notes());
        outcome.metrics.addAll(result.metrics());
        outcome.shown.putAll(result.facts());
        outcome.notRun =
                result.status() == Status.SKIPPED || result.status() == Status.BLOCKED ? result.status() : null;
        outcome.ranOn = result.ranOn();
        outcome.inContainer = result.inContainer();
        outcome.command = result.command();
        outcome.repeat = result.repeat();
        outcome.advice = result.advice();
        outcome.millis = result.durationMs();
        outcome.compared = result.compared();
        return outcome;
    }

    Outcome firm() {
        firm = true;
        return this;
    }

    /** Applies the waivers, and then --strict. Two members of a pair may share an outcome, so this gives a copy. */
    Outcome under(Policy policy, Target member, String check) {
        Outcome copy = commandOnly();
        copy.notRun = notRun;
        copy.compared = compared;
        copy.notes.addAll(notes);
        copy.metrics.addAll(metrics);
        copy.registered.putAll(registered);
        copy.shown.putAll(shown);
        Function<Finding, Optional<Waiver>> waiver = finding -> policy.waivers().stream()
                .filter(candidate ->
                        !firm && member.leftAlone() == null && candidate.covers(member.name(), check, finding))
                .findFirst();
        boolean passedOver = findings.stream()
                .anyMatch(finding -> waiver.apply(finding)
                        .filter(found -> found.device() != null)
                        .isPresent());
        for (Finding finding : Stream.concat(findings.stream(), behind.stream().filter(later -> passedOver))
                .toList()) {
            boolean raised = policy.strict() && finding.severity() == Finding.Severity.WARN;
            copy.findings.add(waiver.apply(finding)
                    .map(finding::waived)
                    .orElse(
                            raised
                                    ? finding.as(Finding.Severity.FAIL).prefixed("a warning, under --strict: ")
                                    : finding));
        }
        return copy;
    }

    Status status() {
        return findings.stream()
                .map(finding -> finding.severity().status())
                .reduce(requireNonNullElse(notRun, Status.PASSED), Status::worse);
    }

    /** Turns findings of these severities into warnings. */
    void lower(Set<Finding.Severity> severities) {
        Stream.of(findings, behind)
                .forEach(list -> list.replaceAll(finding ->
                        severities.contains(finding.severity()) ? finding.as(Finding.Severity.WARN) : finding));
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
        copy.firm = firm;
        copy.unrecorded = unrecorded;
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
                new LinkedHashMap<>(shown),
                compared,
                false,
                0);
    }
}
