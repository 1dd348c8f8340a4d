package checkrun.playbook.load;

import static java.util.Objects.requireNonNull;

import checkrun.input.AnsibleTags;
import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Resources;
import checkrun.input.Source;
import checkrun.input.YamlReader;
import checkrun.text.NearName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the files that a playbook imports and uses, and remembers them for the record. */
final class Sources {
    record Document(Source source, Node root) {}

    private static final int MAX_VALUES = 50_000;

    private final Problems problems;
    private final Map<String, Source> read = new LinkedHashMap<>();
    private final Map<String, Optional<Node>> roots = new HashMap<>();

    private final Map<String, String> recorded;
    private int values;

    /** @param recorded a record's files by identity, which then stand in for the disk; or none */
    Sources(Map<String, String> recorded, Problems problems) {
        this.recorded = recorded;
        this.problems = problems;
    }

    List<Source> all() {
        return List.copyOf(read.values());
    }

    Optional<Document> open(Source source) {
        read.putIfAbsent(source.name(), source);
        return roots.computeIfAbsent(source.name(), name -> YamlReader.read(name, source.text(), problems))
                .filter(root -> fits(source, root))
                .map(root -> {
                    AnsibleTags.refuseVault(root, problems);
                    return new Document(source, root);
                });
    }

    private boolean fits(Source source, Node root) {
        if (values > MAX_VALUES) {
            return false;
        }
        values += root.size();
        if (values > MAX_VALUES) {
            problems.error(
                    Position.of(source.name()),
                    "with what it imports and uses written out, the playbook is over the limit of " + MAX_VALUES
                            + " values");
        }
        return values <= MAX_VALUES;
    }

    /** A file beside {@code from}, or else a built-in. A built-in reaches only built-ins. */
    Optional<Document> resolve(Node.Scalar name, Source from, String folder) {
        if (values > MAX_VALUES || problems.isFull()) {
            return Optional.empty();
        }
        Path beside = from.path() == null
                ? null
                : from.path().resolveSibling(name.text()).normalize();
        // A site's preflight.yaml may import the built-in of the same name.
        if (beside != null
                && (recorded.isEmpty() ? Files.isRegularFile(beside) : recorded.containsKey(beside.toString()))
                && !beside.equals(requireNonNull(from.path()).normalize())) {
            return Optional.ofNullable(read.get(beside.toString()))
                    .or(() -> kept(beside.toString()))
                    .or(() -> Source.read(beside, problems))
                    .flatMap(this::open);
        }
        Optional<Source> builtIn = builtIn(folder, name.text());
        if (builtIn.isEmpty()) {
            List<String> known = Resources.list(folder).stream()
                    .map(file -> file.replaceFirst("\\.yaml$", ""))
                    .toList();
            problems.error(
                    name.at(),
                    "'" + name.text() + "' is neither a file nor a built-in"
                            + NearName.hint(name.text().replaceFirst("\\.yaml$", ""), known));
        }
        return builtIn.flatMap(this::open);
    }

    Optional<Source> builtIn(String folder, String name) {
        return kept(Source.BUILT_IN + Source.resource(folder, name)).or(() -> Source.builtIn(folder, name));
    }

    private Optional<Source> kept(String identity) {
        return Optional.ofNullable(recorded.get(identity)).map(text -> Source.recorded(identity, text));
    }
}
