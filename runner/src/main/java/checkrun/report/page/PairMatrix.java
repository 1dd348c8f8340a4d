package checkrun.report.page;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import checkrun.record.HostVerdict;
import checkrun.record.Trial;
import checkrun.record.Verdict;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Who met whom in one stage. In a large fleet it has only the hosts of the pairs that went wrong.
 *
 * @param groups the trials of more than two hosts
 */
public record PairMatrix(
        String stage, List<String> hosts, Map<Set<String>, List<Trial>> pairs, int left, List<Trial> groups) {
    private static final int MAX_HOSTS = 40;
    private static final int MAX_GROUPS = 200;

    /** In the order of their rounds. */
    public List<Trial> between(String one, String other) {
        return one.equals(other) ? List.of() : pairs.getOrDefault(Set.of(one, other), List.of());
    }

    static List<PairMatrix> of(Verdict run) {
        return run.trials().stream().collect(groupingBy(Trial::stage, LinkedHashMap::new, toList())).entrySet().stream()
                .map(stage -> of(run, stage.getKey(), stage.getValue()))
                .toList();
    }

    private static PairMatrix of(Verdict run, String stage, List<Trial> trials) {
        List<Trial> pairs =
                trials.stream().filter(trial -> trial.members().size() == 2).toList();
        Set<String> all =
                pairs.stream().flatMap(trial -> trial.members().stream()).collect(toSet());
        List<String> hosts = all.size() <= MAX_HOSTS
                ? Stream.concat(
                                run.hosts().stream().map(HostVerdict::name).filter(all::contains),
                                all.stream().sorted())
                        .distinct()
                        .toList()
                : aroundFailures(pairs);
        return new PairMatrix(
                stage,
                hosts,
                pairs.stream().collect(groupingBy(trial -> Set.copyOf(trial.members()))),
                all.size() - hosts.size(),
                trials.stream()
                        .filter(trial -> trial.members().size() > 2)
                        .sorted(Comparator.comparing(trial -> trial.planned() && !trial.wentWrong()))
                        .limit(MAX_GROUPS)
                        .toList());
    }

    /** Each failed pair's members, with the partners of their retests beside them. */
    private static List<String> aroundFailures(List<Trial> pairs) {
        return pairs.stream()
                .filter(Trial::wentWrong)
                .flatMap(failed -> Stream.concat(
                        failed.members().stream(),
                        pairs.stream()
                                .filter(retest ->
                                        !retest.planned() && !Collections.disjoint(retest.members(), failed.members()))
                                .flatMap(retest -> retest.members().stream())))
                .distinct()
                .limit(MAX_HOSTS)
                .toList();
    }
}
