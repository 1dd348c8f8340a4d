package checkrun.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import checkrun.culprit.Medians;
import checkrun.expression.EvaluationException;
import checkrun.expression.Expression;
import checkrun.expression.Scope;
import checkrun.expression.Values;
import checkrun.playbook.Check;
import checkrun.playbook.Comparison;
import checkrun.playbook.Playbook;
import checkrun.playbook.Reference;
import checkrun.record.Finding;
import checkrun.record.Result;
import checkrun.record.Status;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One host's or one team's part in an {@code outlier} check.
 *
 * @param obstacle what it has in place of a value, or null
 * @param source the check that measured it, or null
 */
record Reading(
        @Nullable Outcome obstacle, @Nullable Check source, String kind, double value, double below, Ballot wording) {
    private static final Pattern METRIC = Pattern.compile("metrics\\.\\??(\\w+)");

    /** A team is as fast as its slowest member. */
    static Reading take(RunState state, Check check, StageRun run, List<Target> team) {
        Check source = source(state.plan().playbook(), check, team.get(0));
        List<Scope> scopes = team.stream()
                .map(member -> new Step(check, member, team, null)
                        .scopes(state.plan(), member.subject(check, source))
                        .before())
                .toList();
        Ballot wording = Ballot.cast(check, scopes.get(0));
        Outcome obstacle = run.obstacle(check)
                .or(() -> FleetStage.exemption(check, scopes.get(0)))
                .or(() -> unmeasured(source, team.get(0)))
                .orElse(null);
        if (obstacle != null) {
            return new Reading(obstacle, source, "", 0, 0, wording);
        }
        Comparison comparison = requireNonNull(check.comparison());
        try {
            double below = number(outlier(check).below().evaluate(scopes.get(0)));
            if (below < 0 || below > 1) {
                throw new EvaluationException("'below' is a share from 0 to 1, not " + Values.text(below));
            }
            String kind = scopes.stream()
                    .map(scope ->
                            comparison.among() == null ? "" : comparison.among().text(scope))
                    .distinct()
                    .sorted()
                    .collect(joining(" + "));
            return new Reading(
                    null,
                    source,
                    kind,
                    scopes.stream()
                            .mapToDouble(scope -> number(comparison.value().evaluate(scope)))
                            .min()
                            .orElseThrow(),
                    below,
                    wording);
        } catch (EvaluationException e) {
            Outcome unknown = Outcome.of(Troubles.unevaluable(e));
            unknown.lower(check.criteria(), scopes.get(0));
            return new Reading(unknown, source, "", 0, 0, wording);
        }
    }

    private static double number(Object value) {
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return number.doubleValue();
        }
        throw new EvaluationException(Values.describe(value) + " is not a number");
    }

    private static Comparison.Outlier outlier(Check check) {
        return requireNonNull(requireNonNull(check.comparison()).outlier());
    }

    private static List<Check> candidates(Playbook playbook, Check check) {
        Set<String> named = outlier(check).of().stream().map(Reference::name).collect(toSet());
        Expression value = requireNonNull(check.comparison()).value();
        Set<String> metrics = METRIC.matcher(value.source())
                .results()
                .map(read -> read.group(1))
                .collect(toSet());
        return playbook.checks()
                .takeWhile(earlier -> !earlier.id().equals(check.id()))
                .filter(earlier -> !named.isEmpty()
                        ? named.contains(earlier.id())
                        : earlier.metrics().stream().anyMatch(metric -> metrics.contains(metric.name()))
                                || (metrics.isEmpty()
                                        && earlier.register().keySet().stream()
                                                .anyMatch(fact -> Pattern.compile("\\b" + fact + "\\b")
                                                        .matcher(value.source())
                                                        .find())))
                .toList();
    }

    /** The last that applied to the host, or failing that the last. */
    private static @Nullable Check source(Playbook playbook, Check check, Target host) {
        return candidates(playbook, check).stream()
                .reduce((earlier, later) -> host.statusOf(later.id()) == Status.SKIPPED ? earlier : later)
                .orElse(null);
    }

    private static Optional<Outcome> unmeasured(@Nullable Check source, Target host) {
        if (source == null || host.statusOf(source.id()).holds()) {
            return Optional.empty();
        }
        boolean skipped = host.statusOf(source.id()) == Status.SKIPPED;
        return Optional.of(Outcome.notRun(
                skipped ? Status.SKIPPED : Status.BLOCKED,
                "it needs " + source.id() + (skipped ? ", which did not apply" : ", which did not pass")));
    }

    Reading among(String narrower) {
        return new Reading(obstacle, source, kind + narrower, value, below, wording);
    }

    boolean isSlow(Medians medians) {
        return obstacle == null
                && medians.of(kind)
                        .filter(median -> value < below * median.value())
                        .isPresent();
    }

    Outcome outcome(Medians medians) {
        if (obstacle != null) {
            return obstacle;
        }
        Outcome outcome = medians.of(kind).isPresent()
                ? new Outcome()
                : Outcome.notRun(Status.SKIPPED, "not compared: like hardware gave fewer than three measurements");
        outcome.compared = new Result.Compared(kind, Map.of("", Values.text(value)));
        if (isSlow(medians)) {
            outcome.findings.add(slowness(medians).as(wording.minor() ? Finding.Severity.WARN : Finding.Severity.FAIL));
            outcome.advice = wording.advice();
        }
        return outcome;
    }

    Finding slowness(Medians medians) {
        Medians.Median median = medians.of(kind).orElseThrow();
        return Finding.of(
                        Finding.Severity.FAIL,
                        wording.what() + " is " + rounded(value) + ", only " + (int) (100 * value / median.value())
                                + "% of the median of " + median.count() + " like measurements, "
                                + rounded(median.value()))
                .comparing("at least " + rounded(below * median.value()), rounded(value));
    }

    private static String rounded(double number) {
        return Values.text(new BigDecimal(number).round(new MathContext(4)).doubleValue());
    }
}
