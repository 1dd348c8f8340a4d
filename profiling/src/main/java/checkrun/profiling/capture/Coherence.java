package checkrun.profiling.capture;

import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Notices ranks that are missing, or that come from another run. It relies on no clock. */
public final class Coherence {
    private static final int LARGEST_JOB = 1 << 20;

    private Coherence() {}

    /** @return what is wrong, if the ranks cannot all be of one run */
    public static Optional<String> mixture(List<Description> all) {
        Description described = all.stream()
                .filter(each -> !each.arguments().isEmpty())
                .findFirst()
                .orElse(null);
        Description stepped =
                all.stream().filter(each -> !each.steps().isEmpty()).findFirst().orElse(null);
        for (Description each : all) {
            if (described != null
                    && !each.arguments().isEmpty()
                    && !each.arguments().equals(described.arguments())) {
                return mixed(described, each, "their parallel sizes differ");
            }
            if (stepped != null && !each.steps().isEmpty() && Collections.disjoint(each.steps(), stepped.steps())) {
                return mixed(stepped, each, "they have no step in common");
            }
        }
        return strangers(all);
    }

    /** Group ids of the address form hold the job's start time, so two runs share none. */
    private static Optional<String> strangers(List<Description> all) {
        Map<String, Integer> users = new HashMap<>();
        all.forEach(each -> each.used().forEach(group -> users.merge(group, 1, Integer::sum)));
        List<Description> talking =
                all.stream().filter(each -> !each.used().isEmpty()).toList();
        // A few ranks picked from a large job may well share no group.
        boolean neighbours = talking.size() > 1 && missing(all, ids(all)).isEmpty();
        return talking.stream()
                .filter(each -> neighbours && each.used().stream().allMatch(group -> users.getOrDefault(group, 0) == 1))
                .findFirst()
                .flatMap(alone -> mixed(
                        alone, talking.get(talking.indexOf(alone) == 0 ? 1 : 0), "they share no communication group"));
    }

    private static Optional<String> mixed(Description one, Description other, String sign) {
        return Optional.of(one.rank().path() + " and " + other.rank().path() + " come from different runs: " + sign);
    }

    private static Set<Integer> ids(List<Description> all) {
        return all.stream().map(each -> each.rank().id()).collect(toSet());
    }

    /** The job's size as far as the files tell. */
    public static int world(List<Description> all) {
        int world = 0;
        for (Description each : all) {
            world = Math.max(world, Math.max(each.rank().id() + 1, each.argument("world_size")));
            for (Group group : each.groups().values()) {
                world = Math.max(
                        world,
                        group.ranks().isEmpty()
                                ? 0
                                : group.ranks().get(group.ranks().size() - 1) + 1);
            }
        }
        return Math.min(world, LARGEST_JOB);
    }

    public static List<Integer> missing(List<Description> all, Set<Integer> present) {
        return IntStream.range(0, world(all))
                .filter(id -> !present.contains(id))
                .boxed()
                .toList();
    }
}
