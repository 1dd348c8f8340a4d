package checkrun.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import checkrun.expression.EvaluationException;
import checkrun.expression.Expression;
import checkrun.expression.Scope;
import checkrun.expression.Values;
import checkrun.playbook.Action;
import checkrun.playbook.Check;
import checkrun.playbook.Criteria;
import checkrun.record.Finding;
import checkrun.record.Result;
import checkrun.record.Status;
import checkrun.shell.Completion;
import checkrun.text.Durations;
import checkrun.text.Printable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns what a command printed into findings, metrics and facts. It touches no host. */
final class Judge {
    /** An empty success. */
    static final Completion NOTHING = new Completion(Completion.Ending.EXITED, 0, "", "", false, List.of());

    private static final String SEND =
            "If the tool is sound, its layout is new to checkrun: send us the file that 'checkrun report last --bundle FILE --mask' writes.";
    private static final Pattern TELLING =
            Pattern.compile("(?i)error|fail|denied|refused|not found|no such|cannot|unable");

    private final Check check;
    private final CheckScope scopes;
    private final Completion completion;
    private final Action.@Nullable Reading reading;
    private final Map<String, Object> output = new HashMap<>();
    private final Outcome outcome = new Outcome();
    private @Nullable String unreadable;

    /** For a check that only judges, {@code source} is null and {@code completion} is {@link #NOTHING}. */
    Judge(Check check, CheckScope scopes, Action.@Nullable Command source, Completion completion) {
        this.check = check;
        this.scopes = scopes;
        this.completion = completion;
        this.reading = source == null ? null : source.reading();
        output.putAll(Map.of("stdout", completion.stdout(), "stderr", completion.stderr()));
        if (completion.ending() == Completion.Ending.EXITED) {
            output.put("rc", (long) completion.code());
        }
        if (reading != null && answered()) {
            try {
                output.put("out", reading.parser().facts(completion.stdout(), completion.stderr()));
            } catch (UnreadableException e) {
                unreadable = String.valueOf(e.getMessage());
            }
        }
    }

    private boolean answered() {
        return completion.ending() == Completion.Ending.EXITED || completion.ending() == Completion.Ending.RUNNING;
    }

    private boolean codeIsOk() {
        return completion.ending() == Completion.Ending.RUNNING
                || check.action() == null
                || check.action().okCodes().contains(completion.code());
    }

    private boolean toolIsMissing() {
        return !codeIsOk() && (completion.code() == 126 || completion.code() == 127);
    }

    /** Whether this source gave output that can be judged. */
    boolean isReadable() {
        return answered() && codeIsOk() && unreadable == null;
    }

    /** Whether the tool worked and said something that we do not understand. */
    boolean isGarbled() {
        return unreadable != null && codeIsOk() && !completion.stdout().isBlank();
    }

    boolean satisfies(@Nullable Expression usable) {
        try {
            return isReadable() && (usable == null || usable.holds(scopes.after(output)));
        } catch (EvaluationException e) {
            return false;
        }
    }

    /** @param timeout the limit under which the command ran */
    Outcome judge(Duration timeout) {
        Scope scope = scopes.after(output);
        Expression skipIf = check.action() == null ? null : check.action().skipIf();
        if (answered() && skipIf != null && skipIf.holds(scope)) {
            return Outcome.notRun(Status.SKIPPED, "it does not apply");
        }
        if (!answered()) {
            outcome.findings.add(unanswered(timeout));
        } else if (toolIsMissing()) {
            outcome.findings.add(
                    exit(
                                    Finding.Severity.UNKNOWN,
                                    completion.code() == 127
                                            ? "a program or library was not found"
                                            : "the program could not be run")
                            .advising(
                                    "Install it on the node or in the container, or add its folder to the playbook's search paths."));
        } else if (completion.cut() && check.criteria().readsOutput()) {
            String message = "the output was cut at the limit of " + (Completion.OUTPUT_LIMIT >> 20)
                    + " MiB, so it cannot be judged";
            outcome.findings.add(Finding.of(Finding.Severity.UNKNOWN, message));
        } else {
            weigh(scope);
        }
        if (answered() && !toolIsMissing() && !codeIsOk()) {
            // Criteria that could not be evaluated on a failed command's output say nothing new.
            outcome.findings.removeIf(finding -> finding.severity() == Finding.Severity.UNKNOWN);
            outcome.findings.add(exit(Finding.Severity.FAIL, "the command exited with " + completion.code()));
        }
        show(scope);
        outcome.advice = check.advice() == null
                ? null
                : check.advice().text(scope.preview()).strip();
        return outcome;
    }

    private void show(Scope scope) {
        boolean trusted = answered() && codeIsOk() && !completion.cut();
        if (check.show().evaluate(scope) instanceof Map<?, ?> facts) {
            facts.forEach(
                    (name, value) -> outcome.shown.put(name.toString(), trusted && !"".equals(value) ? value : null));
        }
    }

    private void weigh(Scope scope) {
        Criteria criteria = check.criteria();
        if (unreadable == null) {
            boolean anyApplied = new CriteriaRun(scope, outcome).apply(criteria.expect());
            if (!anyApplied && check.action() == null) {
                outcome.notRun = Status.SKIPPED;
            }
            collect(scope);
            return;
        }
        String layout =
                "the output is not what parser '" + requireNonNull(reading).name() + "' reads: " + unreadable;
        if (criteria.ifUnreadable() == null || criteria.ifUnreadable().isEmpty()) {
            if (codeIsOk()) {
                outcome.findings.add(Finding.of(
                                criteria.ifUnreadable() == null ? Finding.Severity.UNKNOWN : Finding.Severity.FAIL,
                                criteria.ifUnreadable() == null
                                        ? layout + "; 'checkrun report --bundle' packs it for us"
                                        : layout)
                        .comparing("output that can be read", Values.brief(completion.stdout() + completion.stderr()))
                        .advising(criteria.ifUnreadable() == null ? SEND : null));
            }
            return;
        }
        new CriteriaRun(scope, outcome).apply(criteria.ifUnreadable());
        if (codeIsOk() && !outcome.status().isProblem()) {
            outcome.findings.add(
                    Finding.of(Finding.Severity.WARN, "the totals hold, but the detail could not be read; " + layout)
                            .advising(SEND));
        }
    }

    private void collect(Scope scope) {
        check.register()
                .forEach((name, value) -> attempt(
                        "'" + name + "' was not registered",
                        () -> outcome.registered.put(name, value.evaluate(scope))));
        for (Check.Metric metric : check.metrics()) {
            attempt("metric '" + metric.name() + "' has no value", () -> {
                Object value = metric.value().evaluate(scope);
                if (!(value instanceof Number number)) {
                    throw new EvaluationException(Values.describe(value) + " is not a number");
                }
                outcome.metrics.add(new Result.Metric(metric.name(), number, metric.unit()));
            });
        }
    }

    private void attempt(String what, Runnable work) {
        try {
            work.run();
        } catch (EvaluationException e) {
            if (!outcome.status().isProblem() && outcome.notRun == null && codeIsOk()) {
                outcome.findings.add(Finding.of(Finding.Severity.UNKNOWN, what + ": " + e.reason()));
            }
        }
    }

    private Finding unanswered(Duration timeout) {
        String limit = Durations.format(timeout);
        return switch (completion.ending()) {
            case TIMED_OUT, STUCK -> {
                boolean server = check.action() != null && check.action().background() != null;
                String said = lastLine(completion.stdout() + "\n" + completion.stderr());
                yield Finding.of(
                                Finding.Severity.FAIL,
                                (server ? "the server was not ready after " : "the command hung: it timed out after ")
                                        + limit
                                        + (completion.ending() == Completion.Ending.STUCK
                                                ? ", and the node could not confirm that it has ended"
                                                : ""))
                        .comparing("an answer within " + limit, said.isEmpty() ? "no output" : "last output: " + said);
            }
            case UNPREPARED ->
                Finding.of(
                                Finding.Severity.UNKNOWN,
                                "its files could not be written on the node: " + lastLine(completion.stderr()))
                        .advising("Make room in the node's temporary folder, or set TMPDIR there.");
            case NEVER_READY -> Finding.of(Finding.Severity.FAIL, "the server ended before it was ready");
            case UNENTERED ->
                Finding.of(
                        Finding.Severity.FAIL,
                        "no shell started in the container: " + telling(completion.stderr(), ""));
            default -> Troubles.lost();
        };
    }

    private Finding exit(Finding.Severity severity, String what) {
        String said = telling(completion.stderr(), completion.stdout());
        String wanted = requireNonNull(check.action()).okCodes().stream()
                .map(String::valueOf)
                .collect(joining(" or "));
        return Finding.of(severity, what + (said.isEmpty() ? "" : ": " + said))
                .comparing("exit code " + wanted, "exit code " + completion.code());
    }

    /** The line most likely to say what went wrong. */
    private static String telling(String stderr, String stdout) {
        return Stream.concat(stderr.lines(), stdout.lines())
                .filter(TELLING.asPredicate())
                .findFirst()
                .map(Judge::lastLine)
                .orElseGet(() -> lastLine(stderr.isBlank() ? stdout : stderr));
    }

    /** The last line with words in it. */
    static String lastLine(String text) {
        String line = text.lines()
                .filter(candidate -> candidate.chars().anyMatch(Character::isLetterOrDigit))
                .reduce("", (a, b) -> b);
        return Printable.shorten(Text.withoutEscapes(line).strip(), 300);
    }
}
