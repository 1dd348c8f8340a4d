package checkrun.engine;

import checkrun.record.Finding;
import checkrun.record.Status;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Says what the outcomes of a check's commands mean for each member of a pair. */
final class Blame {
    private Blame() {}

    /** For a fault that is plainly one member's: its partner is not failed, but it is not tested either. */
    static Map<Target, Outcome> ownFault(List<Target> members, Map<Target, Outcome> faults) {
        Map.Entry<Target, Outcome> fault = faults.entrySet().iterator().next();
        Optional<Finding> cause = fault.getValue().findings.stream()
                .filter(finding -> finding.severity().status().isProblem())
                .findFirst();
        Map<Target, Outcome> outcomes = new HashMap<>(faults);
        for (Target member : members) {
            outcomes.putIfAbsent(
                    member,
                    cause.map(finding -> Outcome.of(Troubles.partnerFailed(
                                            fault.getKey().name(), finding.message()))
                                    .firm())
                            .orElse(fault.getValue()));
        }
        return outcomes;
    }

    /** What either side found counts for both, since a test between two nodes cannot tell which is at fault. */
    static Map<Target, Outcome> shared(List<Target> members, Map<Target, Outcome> sides) {
        if (members.size() == 1) {
            return sides;
        }
        Map<Target, Outcome> lost = new LinkedHashMap<>();
        members.stream().filter(Target::isLost).forEach(member -> lost.put(member, Outcome.of(Troubles.lost())));
        if (!lost.isEmpty()) {
            return ownFault(members, lost);
        }
        Map<Target, Outcome> outcomes = new HashMap<>();
        for (Target member : members) {
            outcomes.put(member, merge(member, sides));
        }
        return outcomes;
    }

    private static Outcome merge(Target member, Map<Target, Outcome> sides) {
        Outcome own = sides.getOrDefault(member, sides.values().iterator().next());
        // The command to repeat is the one that went worst.
        Outcome shown = sides.values().stream().reduce(own, (a, b) -> b.status().compareTo(a.status()) > 0 ? b : a);
        Outcome merged = shown.commandOnly();
        merged.notRun = sides.values().stream().allMatch(side -> side.notRun != null) || shown.notRun == Status.BLOCKED
                ? shown.notRun
                : null;
        merged.metrics.addAll(own.metrics);
        merged.notes.addAll(own.notes);
        if (sides.containsKey(member)) {
            merged.registered.putAll(own.registered);
            merged.shown.putAll(own.shown);
        }
        sides.forEach((side, outcome) -> outcome.findings.forEach(finding ->
                merged.findings.add(sides.size() > 1 ? finding.prefixed("on " + side.name() + ": ") : finding)));
        sides.values().forEach(outcome -> merged.behind.addAll(outcome.behind));
        merged.findings.addAll(member.unreportedSurvivors());
        return merged;
    }
}
