package checkrun.profiling.activity;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import checkrun.profiling.ascend.LinkMatrix;
import checkrun.profiling.ascend.Names;
import checkrun.profiling.capture.Description;
import checkrun.profiling.capture.Group;
import checkrun.profiling.capture.Rank;
import checkrun.profiling.measure.Numbers;
import checkrun.profiling.measure.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Every rank's activity, with each collective held once. */
public final class Cluster {
    private final NavigableMap<Integer, Member> members = new TreeMap<>();
    private final Map<Collective.Key, Collective> collectives = new LinkedHashMap<>();
    private final Map<String, SortedSet<Integer>> seen = new LinkedHashMap<>();
    private final Map<String, Group> recorded = new HashMap<>();
    private final Set<String> steps = new TreeSet<>(comparingInt(String::length).thenComparing(label -> label));
    private final LinkMatrix matrix = new LinkMatrix();
    private final @Nullable String onlyStep;
    private Vendor vendor = Vendor.NONE;

    /** @param onlyStep null for all steps */
    public Cluster(@Nullable String onlyStep) {
        this.onlyStep = onlyStep;
    }

    /** In the order of ranks. */
    public void add(Activity activity) {
        int rank = activity.description().rank().id();
        List<Collective> own = new ArrayList<>(activity.operations().size());
        Set<String> groups = new LinkedHashSet<>();
        for (Operation operation : activity.operations().stream()
                .filter(each -> isChosen(each.step()))
                .sorted(comparingLong(Span::start))
                .toList()) {
            Collective collective = collectives.computeIfAbsent(
                    new Collective.Key(operation.step(), operation.group(), operation.name(), operation.ordinal()),
                    key -> new Collective(key, operation.bytes()));
            if (collective.size() == 0 || collective.rank(collective.size() - 1) != rank) {
                collective.add(rank, operation);
                own.add(collective);
                groups.add(operation.group());
            }
        }
        groups.forEach(
                group -> seen.computeIfAbsent(group, key -> new TreeSet<>()).add(rank));
        Map<String, StepTimes> times = new LinkedHashMap<>();
        activity.steps().stream()
                .filter(each -> isChosen(each.step()))
                .forEach(each -> times.putIfAbsent(each.step(), each));
        steps.addAll(times.keySet());
        recorded.putAll(activity.description().groups());
        matrix.add(
                rank,
                activity.description().groups(),
                activity.links().stream()
                        .filter(link -> isChosen(Names.step(link.step()))
                                && (link.adds() || link.entry().endsWith("bottom1")))
                        .toList());
        members.put(rank, new Member(activity.description(), activity.hasKernels(), times, own));
        vendor = activity.vendor();
    }

    private boolean isChosen(String step) {
        return onlyStep == null || onlyStep.equals(step);
    }

    public Collection<Member> members() {
        return members.values();
    }

    public Set<Integer> ranks() {
        return members.keySet();
    }

    public Member member(int rank) {
        return requireNonNull(members.get(rank));
    }

    /** Empty if unknown. */
    public String host(int rank) {
        return members.containsKey(rank) ? member(rank).description().host() : "";
    }

    public List<Description> descriptions() {
        return members.values().stream().map(Member::description).toList();
    }

    public Collection<Collective> collectives() {
        return collectives.values();
    }

    /** In the order of their numbers. */
    public List<String> steps() {
        return List.copyOf(steps);
    }

    /** The ranks that were seen in each group. */
    public Map<String, SortedSet<Integer>> groups() {
        return seen;
    }

    public Group recorded(String group) {
        return recorded.getOrDefault(group, new Group(group, "", List.of()));
    }

    /** Such as "dp, ranks 4-7". */
    public String groupName(String group) {
        String role = recorded(group).role().replace("undefined", "");
        return (role.isEmpty() ? "" : role + ", ")
                + Rank.named(
                        seen.getOrDefault(group, new TreeSet<>(recorded(group).ranks())));
    }

    public LinkMatrix matrix() {
        return matrix;
    }

    public Vendor vendor() {
        return vendor;
    }

    /** The median over the ranks; 0 if none has the step. */
    public long length(String step) {
        return (long) Numbers.upperMedian(members.values().stream()
                .map(member -> member.steps().get(step))
                .filter(Objects::nonNull)
                .mapToDouble(StepTimes::length));
    }
}
