package checkrun.playbook.load;

import checkrun.input.Fields;
import checkrun.input.Node;
import checkrun.input.Problems;
import checkrun.playbook.Criteria;
import checkrun.playbook.Expectation;
import checkrun.playbook.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads {@code expect} and the keys that qualify it. */
final class CriteriaReader {
    static final Set<String> KEYS = Set.of("expect", "if_unreadable", "severity", "on_unknown");

    private static final Set<String> EXPECTATION_KEYS = Set.of(
            "that",
            "note",
            "when",
            "each",
            "as",
            "allow_empty",
            "say",
            "device",
            "expected",
            "observed",
            "advice",
            "severity",
            "in_use",
            "stop");

    private CriteriaReader() {}

    static Criteria read(Fields check, Compiler before, Compiler after, boolean parsed) {
        List<Expectation> expect = expectations(check, "expect", after);
        List<Expectation> ifUnreadable = null;
        if (check.has("if_unreadable")) {
            if (!parsed) {
                before.problems().error(check.at("if_unreadable"), "'if_unreadable' needs 'parse'");
            }
            boolean outright = check.node("if_unreadable").orElseThrow().data().equals("fail");
            ifUnreadable = outright ? List.of() : expectations(check, "if_unreadable", after);
        }
        return new Criteria(
                expect,
                ifUnreadable,
                before.setting(check, "severity", ValueType.STRING, "fail", "fail", "warn"),
                before.setting(check, "on_unknown", ValueType.STRING, "unknown", "unknown", "warn"),
                parsed
                        || check.has("register")
                        || check.has("show")
                        || after.hasRead("stdout")
                        || after.hasRead("stderr"));
    }

    private static List<Expectation> expectations(Fields check, String key, Compiler compiler) {
        if (check.has(key) && check.list(key).isEmpty()) {
            compiler.problems().error(check.at(key), "'" + key + "' lists no criterion");
        }
        return check.list(key).stream().map(node -> expectation(node, compiler)).toList();
    }

    private static Expectation expectation(Node node, Compiler outer) {
        Problems problems = outer.problems();
        Node written = node instanceof Node.Scalar
                ? new Node.Mapping(Map.of("that", new Node.Entry("that", node.at(), node)), node.at())
                : node;
        Fields fields = Fields.of(written, "a criterion", EXPECTATION_KEYS, problems);
        if (fields.has("that") == fields.has("note")) {
            problems.error(
                    fields.at(),
                    "a criterion needs either 'that' or 'note'; an expression that holds ': ' needs quotes");
        }
        Expectation.Each each = null;
        if (fields.has("each")) {
            String as = fields.scalar("as")
                    .filter(name -> !name.text().equals("item"))
                    .map(name -> outer.newName(name.text(), name.at()))
                    .orElse("item");
            each = new Expectation.Each(
                    outer.items(fields.node("each").orElseThrow(), "'each'"), as, fields.flag("allow_empty"));
        } else if (fields.has("as") || fields.has("allow_empty")) {
            problems.error(fields.at(), "'as' and 'allow_empty' go with 'each'");
        }
        Compiler inner = each == null ? outer : outer.seeing(List.of(each.as()));
        return new Expectation(
                outer.expression(fields, "when"),
                each,
                inner.expression(fields, "that"),
                new Expectation.Wording(
                        inner.template(fields, fields.has("note") ? "note" : "say"),
                        inner.template(fields, "device"),
                        inner.template(fields, "expected"),
                        inner.template(fields, "observed"),
                        inner.template(fields, "advice")),
                inner.setting(fields, "severity", ValueType.STRING, "fail", "fail", "unknown", "warn"),
                inner.expression(fields, "in_use"),
                fields.flag("stop"));
    }
}
