package checkrun.input;

import java.util.LinkedHashMap;
import java.util.Map;

/** What Ansible's {@code !unsafe} and {@code !vault} mean here. */
public final class AnsibleTags {
    private AnsibleTags() {}

    static Node apply(String tag, Node value) {
        return tag.equals("!unsafe") ? unsafe(value) : value;
    }

    private static Node unsafe(Node value) {
        if (value instanceof Node.Scalar scalar) {
            return new Node.Scalar(scalar.text(), scalar.plain(), scalar.at(), true);
        }
        if (value instanceof Node.Sequence list) {
            return new Node.Sequence(
                    list.items().stream().map(AnsibleTags::unsafe).toList(), list.at());
        }
        Map<String, Node.Entry> entries = new LinkedHashMap<>(((Node.Mapping) value).entries());
        entries.replaceAll((key, entry) -> new Node.Entry(key, entry.at(), unsafe(entry.value())));
        return new Node.Mapping(entries, value.at());
    }

    /** For a value that is needed: its cipher text must not stand in for it. */
    public static void refuseVault(Node value, Problems problems) {
        value.scalars()
                .filter(Node.Scalar::isVault)
                .forEach(scalar ->
                        problems.error(scalar.at(), "checkrun cannot decrypt ansible-vault text; write the value out"));
    }
}
