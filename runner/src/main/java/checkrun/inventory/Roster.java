package checkrun.inventory;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Typed;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects hosts and groups as a reader meets them, and merges their variables by Ansible's rules. */
final class Roster {
    private static final int MAX_DEPTH = 50;
    private static final int MAX_GROUPS = 10_000;
    private static final int MAX_MEMBERSHIPS = 500;
    private static final int MAX_MENTIONS = 400_000;
    private static final int MAX_VALUES = 2_000_000;

    private record Listing(Address address, Position at, List<String> groups, List<Collection<Node.Entry>> vars) {}

    private final Problems problems;
    private final Map<String, Listing> listings = new LinkedHashMap<>();
    private final Map<String, List<Node.Entry>> groupVars = new HashMap<>();
    private final Map<String, Set<String>> parents = new HashMap<>();
    private final Map<String, Integer> depths = new HashMap<>();
    private final Set<String> groupNames = new HashSet<>();
    private boolean fromAnsible;
    private boolean full;
    private long mentions;
    private long values;

    Roster(Problems problems) {
        this.problems = problems;
    }

    /** In Ansible's forms a later value simply wins, and Jinja is not meant as text. */
    void markAnsible() {
        fromAnsible = true;
    }

    /** Whether a limit was passed, so that reading on is pointless. */
    boolean isFull() {
        return full || problems.isFull();
    }

    /** Notes the first limit that is passed. */
    private void limit(Position at, long count, int most, String what) {
        if (count > most && !full) {
            full = true;
            problems.error(at, "this is over the limit of " + most + " " + what);
        }
    }

    /** @param pattern {@code [user@]host[:port]}, perhaps with ranges */
    void add(String pattern, Position at, List<String> groups, Collection<Node.Entry> vars) {
        try {
            List<String> targets = isFull() ? List.of() : HostRanges.expand(Typed.ascii(pattern));
            mentions += targets.size();
            limit(at, mentions, MAX_MENTIONS, "mentions of hosts");
            groupNames.addAll(groups);
            limit(at, groupNames.size(), MAX_GROUPS, "groups");
            for (Iterator<String> each = targets.iterator(); each.hasNext() && !full; ) {
                String target = each.next();
                Address address = Address.parse(target);
                // A host listed twice must not be paired with itself, and so pass a test of the network without using
                // it.
                Listing listing = listings.computeIfAbsent(
                        address.toString().toLowerCase(Locale.ROOT),
                        key -> new Listing(address, at, new ArrayList<>(1), new ArrayList<>(1)));
                // To Ansible, names in another case are other hosts.
                checkConflicts(listing, vars, fromAnsible && listing.address().equals(address));
                groups.stream()
                        .filter(group -> !listing.groups().contains(group))
                        .forEach(listing.groups()::add);
                if (!vars.isEmpty()) {
                    listing.vars().add(vars);
                }
                limit(at, listings.size(), HostRanges.MAX_HOSTS, "hosts");
                limit(at, listing.groups().size(), MAX_MEMBERSHIPS, "groups for one host or group");
            }
        } catch (IllegalArgumentException e) {
            problems.error(at, String.valueOf(e.getMessage()));
        }
    }

    private void checkConflicts(Listing listing, Collection<Node.Entry> vars, boolean laterWins) {
        BiConsumer<Position, String> note = laterWins ? problems::warning : problems::error;
        for (Node.Entry entry : vars) {
            if (fromAnsible && !entry.key().matches("ansible_(ssh_)?host")) {
                continue;
            }
            listing.vars().stream()
                    .flatMap(Collection::stream)
                    .filter(earlier -> earlier.key().equals(entry.key()))
                    .findFirst()
                    .filter(earlier ->
                            !earlier.value().data().equals(entry.value().data()))
                    .ifPresent(earlier -> note.accept(
                            entry.at(),
                            listing.address().name() + " is also on line "
                                    + earlier.at().line() + ", with another " + entry.key()));
        }
    }

    void addVars(String group, Collection<Node.Entry> vars) {
        groupVars.computeIfAbsent(group, key -> new ArrayList<>()).addAll(vars);
    }

    /** Returns false if that would form a circle, or pass a limit. */
    boolean addChild(String parent, String child, Position at) {
        Set<String> above = full ? Set.of() : lineage(List.of(parent));
        groupNames.addAll(List.of(parent, child));
        limit(at, groupNames.size(), MAX_GROUPS, "groups");
        limit(at, above.size(), MAX_MEMBERSHIPS, "groups for one host or group");
        if (full) {
            return false;
        }
        if (above.contains(child)) {
            problems.error(at, "group '" + child + "' is among its own children");
            return false;
        }
        parents.computeIfAbsent(child, key -> new HashSet<>()).add(parent);
        return true;
    }

    List<Host> hosts(VarsFolders folders) {
        if (full) {
            return List.of();
        }
        Map<String, List<Listing>> byName = listings.values().stream()
                .collect(Collectors.groupingBy(listing -> listing.address().name()));
        Map<List<String>, Inherited> inherited = new HashMap<>();
        List<Host> hosts = new ArrayList<>();
        for (Listing listing : listings.values()) {
            if (isFull()) {
                return List.of();
            }
            List<Listing> namesakes =
                    requireNonNull(byName.get(listing.address().name()));
            // Ansible files give a host's port once, and its bare name in other groups.
            boolean one =
                    fromAnsible && namesakes.size() == 2 && namesakes.stream().anyMatch(Roster::isBare);
            if (one && !listing.address().equals(namesakes.get(0).address())) {
                continue;
            }
            List<Listing> parts = one ? namesakes : List.of(listing);
            Address address = one && isBare(listing) ? namesakes.get(1).address() : listing.address();
            Inherited base = inherited.computeIfAbsent(
                    parts.stream().flatMap(part -> part.groups().stream()).toList(),
                    groups -> inherit(groups, listing.at(), folders));
            List<Node.Entry> own = Stream.concat(
                            parts.stream().flatMap(part -> part.vars().stream()).flatMap(Collection::stream),
                            folders.ofHost(address.name()).stream())
                    .toList();
            Map<String, Node.Entry> shared =
                    without(without(base.vars(), "port", address.port()), "user", address.user());
            Map<String, Node.Entry> vars = own.isEmpty() ? shared : overlay(new LinkedHashMap<>(shared), own);
            String name = one || namesakes.size() == 1 ? address.name() : address.toString();
            countValues(
                    listing.at(), own.isEmpty() && shared.size() == base.vars().size() ? 0 : vars.size());
            hosts.add(Host.of(
                    name, address, base.groups(), vars, fromAnsible || folders.exist(), listing.at(), problems));
        }
        return full ? List.of() : hosts;
    }

    private void countValues(Position at, int more) {
        values += more;
        limit(at, values, MAX_VALUES, "variables and groups, summed over the hosts that differ in them");
    }

    /** A port or user in a host's own name wins over its groups'. */
    private static Map<String, Node.Entry> without(Map<String, Node.Entry> vars, String setting, @Nullable Object own) {
        List<String> names = List.of("ansible_" + setting, "ansible_ssh_" + setting);
        if (own == null || names.stream().noneMatch(vars::containsKey)) {
            return vars;
        }
        Map<String, Node.Entry> rest = new LinkedHashMap<>(vars);
        names.forEach(rest::remove);
        return rest;
    }

    private static boolean isBare(Listing listing) {
        return listing.address().user() == null && listing.address().port() == null;
    }

    private record Inherited(List<String> groups, Map<String, Node.Entry> vars) {}

    private Inherited inherit(List<String> direct, Position at, VarsFolders folders) {
        Set<String> groups = lineage(direct);
        limit(at, groups.size(), MAX_MEMBERSHIPS, "groups for one host or group");
        groups.removeAll(List.of("all", "ungrouped"));
        // A child wins over its parent; of two equals, the higher priority and then the later in the alphabet.
        List<String> weakestFirst = Stream.concat(
                        groups.isEmpty() ? Stream.of("all", "ungrouped") : Stream.of("all"),
                        groups.stream()
                                .sorted(Comparator.<String>comparingInt(group -> depth(group, 0))
                                        .thenComparingLong(this::priority)
                                        .thenComparing(Comparator.naturalOrder())))
                .toList();
        Map<String, Node.Entry> vars = new LinkedHashMap<>();
        weakestFirst.forEach(group -> overlay(vars, groupVars.getOrDefault(group, List.of())));
        weakestFirst.forEach(group -> overlay(vars, folders.ofGroup(group)));
        vars.remove("ansible_group_priority");
        countValues(at, vars.size() + groups.size());
        return new Inherited(groups.stream().sorted().toList(), vars);
    }

    /** Lays one level of variables over the weaker ones. A level's {@code slots} is its {@code gpus_per_node}. */
    private static Map<String, Node.Entry> overlay(Map<String, Node.Entry> vars, Collection<Node.Entry> level) {
        level.stream().filter(entry -> entry.key().equals("slots")).forEach(slots -> vars.put("gpus_per_node", slots));
        level.forEach(entry -> vars.put(entry.key(), entry));
        return vars;
    }

    private long priority(String group) {
        return groupVars.getOrDefault(group, List.of()).stream()
                .filter(entry -> entry.key().equals("ansible_group_priority"))
                .map(entry -> entry.value().data() instanceof Long number ? number : Long.valueOf(1))
                .reduce(1L, (earlier, later) -> later);
    }

    private Set<String> lineage(List<String> groups) {
        Set<String> lineage = new HashSet<>();
        Deque<String> open = new ArrayDeque<>(groups);
        while (!open.isEmpty()) {
            String group = open.pop();
            if (lineage.add(group)) {
                open.addAll(parents.getOrDefault(group, Set.of()));
            }
        }
        return lineage;
    }

    private int depth(String group, int below) {
        Integer known = depths.get(group);
        if (known != null || group.equals("all")) {
            return requireNonNullElse(known, 0);
        }
        if (below > MAX_DEPTH) {
            problems.error(
                    Position.of("inventory"), "its groups are nested over the limit of " + MAX_DEPTH + " levels");
            return 0;
        }
        int depth = 1
                + parents.getOrDefault(group, Set.of()).stream()
                        .mapToInt(parent -> depth(parent, below + 1))
                        .max()
                        .orElse(0);
        depths.put(group, depth);
        return depth;
    }
}
