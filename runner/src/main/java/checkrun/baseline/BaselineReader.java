package checkrun.baseline;

import checkrun.input.Fields;
import checkrun.input.Node;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.input.Typed;
import checkrun.input.YamlReader;
import checkrun.text.NearName;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads a baseline strictly, since a rule that is dropped in silence would pass any node. */
public final class BaselineReader {
    private final Set<String> known;
    private final Problems problems;

    public BaselineReader(Set<String> known, Problems problems) {
        this.known = known;
        this.problems = problems;
    }

    public Optional<Baseline> read(Path file) {
        return Source.read(file, problems)
                .flatMap(source -> YamlReader.read(source.name(), source.text(), problems))
                .map(root -> read(Fields.of(root, "a baseline", Set.of("format", "settings"), problems)));
    }

    Baseline read(Fields fields) {
        String format = fields.text("format").map(Typed::ascii).orElse("");
        if (!format.equals(String.valueOf(Baseline.FORMAT))) {
            problems.error(
                    fields.at("format"),
                    format.isEmpty()
                            ? "a baseline starts with 'format: 1'"
                            : "this version of checkrun reads baselines of format 1, not " + format);
        }
        Map<String, List<Baseline.Alternative>> settings = new LinkedHashMap<>();
        for (Node.Entry entry : fields.entries("settings")) {
            if (!known.contains(entry.key())) {
                problems.error(
                        entry.at(),
                        "there is no setting '" + entry.key() + "'"
                                + NearName.find(entry.key(), known)
                                        .map(near -> "; did you mean '" + near + "'?")
                                        .orElse("; checkrun collect lists them"));
            }
            List<Node> options = entry.value() instanceof Node.Sequence list ? list.items() : List.of(entry.value());
            if (options.isEmpty()) {
                problems.error(entry.at(), "'" + entry.key() + "' has no alternative, so no node could pass");
            }
            settings.put(
                    entry.key(),
                    options.stream()
                            .map(option -> alternative(entry.key(), option))
                            .toList());
        }
        if (settings.isEmpty()) {
            problems.error(fields.at("settings"), "the baseline names no setting, so any node would pass");
        }
        return new Baseline(settings);
    }

    private Baseline.Alternative alternative(String name, Node node) {
        if (node instanceof Node.Mapping) {
            return range(name, Fields.of(node, "a range", Set.of("min", "max"), problems));
        }
        if (node instanceof Node.Scalar scalar
                && !scalar.isNull()
                && !scalar.text().isBlank()) {
            return new Baseline.Exact(Typed.value(scalar.text()).strip());
        }
        problems.error(
                node.at(),
                "'" + name + "' needs a value, a list of values, or min and max; to accept any, delete the line");
        return new Baseline.Exact("");
    }

    private Baseline.Range range(String name, Fields fields) {
        Map<String, String> bounds = new LinkedHashMap<>();
        for (String key : List.of("min", "max")) {
            fields.text(key).map(Typed::ascii).ifPresent(bound -> {
                if (!bound.matches("\\d{1,19}(\\.\\d{1,19})*")) {
                    problems.error(
                            fields.at(key),
                            "'" + key + "' must be a number or a version such as 1.10, not '" + bound + "'");
                }
                bounds.put(key, bound);
            });
        }
        if (fields.mapping().entries().isEmpty()) {
            problems.error(fields.at(), "'" + name + "' needs min or max");
        }
        return new Baseline.Range(bounds);
    }
}
