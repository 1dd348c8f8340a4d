package checkrun.engine;

import static java.util.Objects.requireNonNull;

import checkrun.playbook.Check;
import checkrun.record.Finding;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The cards of a shared node that belong to other jobs. They are neither judged nor loaded. */
final class OtherCards {
    /** Each card under every name that a finding may have for it. */
    static final String FACT = "other_cards";

    private OtherCards() {}

    static void excuse(Target target, Outcome outcome) {
        List<?> others = of(target);
        Predicate<Finding> isTheirs = finding -> finding.device() != null && others.containsAll(finding.devices());
        if (outcome.findings.stream().anyMatch(isTheirs)) {
            outcome.findings.addAll(outcome.behind);
            outcome.behind.clear();
        }
        List<Finding> theirs = outcome.findings.stream().filter(isTheirs).toList();
        outcome.findings.removeAll(theirs);
        theirs.forEach(finding -> outcome.notes.add("not one of this job's cards: " + finding.message()));
    }

    static Optional<Finding> objection(Target target, Check load) {
        if (of(target).isEmpty() || requireNonNull(load.action()).keepsToVisible()) {
            return Optional.empty();
        }
        return Optional.of(
                Finding.of(
                                Finding.Severity.UNKNOWN,
                                "the load was not started: it may reach cards that are not this job's")
                        .advising(
                                "Give the job the whole node, or mark a check that obeys CUDA_VISIBLE_DEVICES or its sibling with 'cards: visible'."));
    }

    private static List<?> of(Target target) {
        return requireNonNull(target.subject().facts()).get(FACT) instanceof List<?> cards ? cards : List.of();
    }
}
