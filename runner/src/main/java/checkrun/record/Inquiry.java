package checkrun.record;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Who met whom in a run, and what followed from it. */
public record Inquiry(List<Trial> trials, List<Ruling> rulings) {
    public Inquiry only(Set<String> hosts) {
        return new Inquiry(
                trials.stream()
                        .filter(trial -> trial.members().stream().anyMatch(hosts::contains))
                        .toList(),
                rulings.stream()
                        .filter(ruling -> ruling.host() == null || hosts.contains(ruling.host()))
                        .toList());
    }

    /** Marks the results that a ruling lays to another host. */
    List<Result> applyTo(List<Result> results) {
        Set<List<Object>> excused = new HashSet<>();
        rulings.forEach(ruling ->
                ruling.excused().forEach(round -> excused.add(Arrays.asList(ruling.stage(), ruling.host(), round))));
        return results.stream()
                .map(result -> excused.contains(Arrays.asList(result.stage(), result.host(), result.round()))
                        ? result.with(true, result.ageS())
                        : result)
                .toList();
    }
}
