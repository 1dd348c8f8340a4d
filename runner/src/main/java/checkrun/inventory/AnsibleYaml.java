package checkrun.inventory;

import checkrun.input.Fields;
import checkrun.input.Node;
import checkrun.input.Problems;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Ansible's YAML inventory: groups with {@code hosts}, {@code vars} and {@code children}. */
final class AnsibleYaml {
    private static final Set<String> GROUP_KEYS = Set.of("hosts", "vars", "children");

    private final Roster roster;
    private final Problems problems;

    AnsibleYaml(Roster roster, Problems problems) {
        this.roster = roster;
        this.problems = problems;
    }

    void read(Node root) {
        roster.markAnsible();
        if (root instanceof Node.Mapping groups) {
            groups.entries().values().forEach(this::group);
        } else {
            problems.error(root.at(), "expected groups, such as 'all:' with 'hosts:' under it");
        }
    }

    private void group(Node.Entry group) {
        String name = group.key();
        if (isNull(group.value())) {
            return;
        }
        Fields fields = Fields.of(group.value(), "group '" + name + "'", GROUP_KEYS, problems);
        roster.addVars(name, fields.entries("vars"));
        for (Node.Entry host : members(fields, "hosts")) {
            if (!isNull(host.value()) && !(host.value() instanceof Node.Mapping)) {
                problems.error(host.value().at(), "a host's variables must be names with values");
            }
            roster.add(
                    host.key(),
                    host.at(),
                    List.of(name),
                    host.value() instanceof Node.Mapping vars ? vars.entries().values() : List.of());
        }
        for (Node.Entry child : members(fields, "children")) {
            if (roster.addChild(name, child.key(), child.at())) {
                group(child);
            }
        }
    }

    /** Ansible also takes one name in place of a mapping. */
    private static Collection<Node.Entry> members(Fields fields, String key) {
        if (fields.node(key).orElse(null) instanceof Node.Scalar name && !name.isNull()) {
            return List.of(new Node.Entry(name.text(), name.at(), new Node.Scalar("", true, name.at())));
        }
        return fields.entries(key);
    }

    private static boolean isNull(Node node) {
        return node instanceof Node.Scalar scalar && scalar.isNull();
    }
}
