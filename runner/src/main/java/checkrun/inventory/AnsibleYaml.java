package checkrun.inventory;

import checkrun.input.Fields;
import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Ansible's YAML inventory: groups with {@code hosts}, {@code vars} and {@code children}. */
final class AnsibleYaml {
    private static final Set<String> GROUP_KEYS = Set.of("hosts", "vars", "children");

    private final Problems problems;
    private final Map<String, List<Node.Entry>> groupVars = new HashMap<>();
    private final Map<String, Set<String>> parents = new HashMap<>();
    private final Map<String, Listing> listings = new LinkedHashMap<>();

    private record Listing(Position at, Set<String> groups, List<Node.Entry> vars) {}

    private AnsibleYaml(Problems problems) {
        this.problems = problems;
    }

    static List<Host> read(Node root, Problems problems) {
        AnsibleYaml inventory = new AnsibleYaml(problems);
        if (root instanceof Node.Mapping groups) {
            groups.entries().values().forEach(group -> inventory.group(group, "all"));
        } else {
            problems.error(root.at(), "expected groups, such as 'all:' with 'hosts:' under it");
        }
        List<Host> hosts = new ArrayList<>();
        inventory.listings.forEach(
                (target, listing) -> inventory.host(target, listing).ifPresent(hosts::add));
        return hosts;
    }

    private void group(Node.Entry group, String parent) {
        String name = group.key();
        if (!name.equals("all")) {
            if (lineage(parent).contains(name)) {
                problems.error(group.at(), "group '" + name + "' is among its own children");
                return;
            }
            parents.computeIfAbsent(name, key -> new HashSet<>()).add(parent);
        }
        if (isNull(group.value())) {
            return;
        }
        Fields fields = Fields.of(group.value(), "group '" + name + "'", GROUP_KEYS, problems);
        groupVars.computeIfAbsent(name, key -> new ArrayList<>()).addAll(fields.entries("vars"));
        for (Node.Entry host : fields.entries("hosts")) {
            Listing listing = listings.computeIfAbsent(
                    host.key(), key -> new Listing(host.at(), new HashSet<>(), new ArrayList<>()));
            listing.groups().add(name);
            if (host.value() instanceof Node.Mapping vars) {
                listing.vars().addAll(vars.entries().values());
            } else if (!isNull(host.value())) {
                problems.error(host.value().at(), "a host's variables must be names with values");
            }
        }
        fields.entries("children").forEach(child -> group(child, name));
    }

    private Optional<Host> host(String target, Listing listing) {
        // As in Ansible, a child wins over its parent, and of two equals the later in the alphabet.
        List<String> groups = listing.groups().stream()
                .flatMap(group -> lineage(group).stream())
                .distinct()
                .sorted(Comparator.comparingInt(this::depth).thenComparing(Comparator.naturalOrder()))
                .toList();
        Map<String, Node.Entry> vars = new LinkedHashMap<>();
        groups.forEach(group -> HostEntry.overlay(vars, groupVars.getOrDefault(group, List.of())));
        HostEntry.overlay(vars, listing.vars());
        return HostEntry.read(target, listing.at(), groups, vars, problems);
    }

    private Set<String> lineage(String group) {
        Set<String> lineage = new HashSet<>(Set.of(group));
        parents.getOrDefault(group, Set.of()).forEach(parent -> lineage.addAll(lineage(parent)));
        return lineage;
    }

    private int depth(String group) {
        return parents.getOrDefault(group, Set.of()).stream()
                .mapToInt(parent -> depth(parent) + 1)
                .max()
                .orElse(0);
    }

    private static boolean isNull(Node node) {
        return node instanceof Node.Scalar scalar && scalar.isNull();
    }
}
