package checkrun.engine;

import static java.util.Objects.requireNonNull;

import checkrun.expression.EvaluationException;
import checkrun.expression.Expression;
import checkrun.expression.Scope;
import checkrun.expression.Template;
import checkrun.expression.Values;
import checkrun.playbook.Expectation;
import checkrun.record.Finding;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies a list of criteria to one piece of evidence. */
final class CriteriaRun {
    private final Scope scope;
    private final Outcome outcome;

    CriteriaRun(Scope scope, Outcome outcome) {
        this.scope = scope;
        this.outcome = outcome;
    }

    /** Returns whether any of them applied. */
    boolean apply(List<Expectation> criteria) {
        boolean applied = false;
        for (int i = 0; i < criteria.size(); i++) {
            Expectation criterion = criteria.get(i);
            int before = outcome.findings.size();
            try {
                if (criterion.when() == null || criterion.when().holds(scope)) {
                    applied = true;
                    applyToItems(criterion);
                }
            } catch (EvaluationException e) {
                applied = true;
                cannotTell(criterion, e, null);
            }
            if (criterion.stop() && outcome.findings.size() > before) {
                if (outcome.findings.get(before).device() != null) {
                    Outcome rest = new Outcome();
                    new CriteriaRun(scope, rest).apply(criteria.subList(i + 1, criteria.size()));
                    outcome.behind.addAll(Stream.concat(rest.findings.stream(), rest.behind.stream())
                            .toList());
                }
                break;
            }
        }
        return applied;
    }

    private void applyToItems(Expectation criterion) {
        Expectation.Each each = criterion.each();
        if (each == null) {
            applyOnce(criterion, scope, null);
            return;
        }
        List<?> items = each.items().list(scope);
        if (items.isEmpty() && !each.allowEmpty()) {
            String list = each.items() instanceof Expression expression ? "`" + expression.source() + "`" : "the list";
            throw new EvaluationException(list + " is empty, so there was nothing to check");
        }
        for (Object item : items) {
            applyOnce(criterion, scope.with(Map.of(each.as(), item)), deviceOf(each.as(), item));
        }
    }

    private void applyOnce(Expectation criterion, Scope inner, @Nullable String itemName) {
        Expectation.Wording wording = criterion.wording();
        Expression that = criterion.that();
        if (that == null) {
            outcome.notes.add(requireNonNull(text(wording.say(), inner, "")));
            return;
        }
        Optional<Expression.Mismatch> mismatch;
        try {
            mismatch = that.mismatch(inner);
        } catch (EvaluationException e) {
            cannotTell(criterion, e, text(wording.device(), inner, itemName));
            return;
        }
        if (mismatch.isPresent()) {
            String named = text(wording.device(), inner, itemName);
            String device = named == null || named.isEmpty() ? null : named;
            String fallback = (device == null ? "" : device + ": ") + "`" + that.source() + "` does not hold";
            outcome.findings.add(new Finding(
                    Finding.Severity.valueOf(
                            criterion.severity().textOr(inner, "fail").toUpperCase(Locale.ROOT)),
                    device,
                    requireNonNull(text(wording.say(), inner, fallback)),
                    text(wording.expected(), inner, mismatch.get().expected()),
                    text(wording.observed(), inner, mismatch.get().observed()),
                    text(wording.advice(), inner, null),
                    criterion.inUse() != null && criterion.inUse().holds(inner),
                    null));
        }
    }

    private void cannotTell(Expectation criterion, EvaluationException failure, @Nullable String device) {
        // What could only have warned cannot make a host unknown.
        boolean minor = criterion.that() == null
                || criterion.severity().textOr(scope, "fail").equals("warn");
        String message = (device == null ? "" : device + " ")
                + Troubles.unevaluable(failure).message();
        Finding finding = Finding.of(minor ? Finding.Severity.WARN : Finding.Severity.UNKNOWN, message)
                .at(device);
        if (!outcome.findings.contains(finding)) {
            outcome.findings.add(finding);
        }
    }

    /** A missing value in the wording must not hide the finding, so it gets a placeholder. */
    private static @Nullable String text(@Nullable Template template, Scope inner, @Nullable String fallback) {
        return template == null ? fallback : template.text(inner.preview()).strip();
    }

    /** With {@code as: gpu}, an item whose index is 3 is "GPU 3". */
    private static @Nullable String deviceOf(String as, Object item) {
        if (!(item instanceof Map<?, ?> fields)) {
            return item instanceof Number && !as.equals("item")
                    ? label(as) + " " + Values.text(item)
                    : Values.brief(item);
        }
        if (fields.containsKey("index")) {
            return label(as) + " " + Values.text(fields.get("index"));
        }
        return Stream.of("name", "device", "address")
                .map(fields::get)
                .filter(Objects::nonNull)
                .findFirst()
                .map(Values::text)
                .orElse(null);
    }

    private static String label(String as) {
        return as.length() <= 3 ? as.toUpperCase(Locale.ROOT) : as;
    }
}
