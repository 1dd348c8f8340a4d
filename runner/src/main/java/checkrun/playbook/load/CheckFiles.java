package checkrun.playbook.load;

import static java.util.stream.Collectors.toSet;

import checkrun.input.Fields;
import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.text.NearName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes out {@code use}: a check file under the keys beside it, or a list of checks that they all apply to. */
final class CheckFiles {
    private static final int MAX_DEPTH = 20;
    private static final Set<String> LIST_KEYS =
            Set.of("use", "with", "when", "needs", "severity", "on_unknown", "side");
    /** An override must not drop a criterion, a parameter or a fact by accident. */
    private static final Set<String> JOINED = Set.of("expect", "params", "let", "with", "show");

    /**
     * @param at where the playbook asked for it
     * @param guards the {@code when} of each list around it
     */
    record Written(Node.Mapping keys, Position at, String defaultId, List<Node> guards) {}

    private final Set<String> keys;
    private final Sources sources;
    private final Problems problems;

    CheckFiles(Set<String> keys, Sources sources, Problems problems) {
        this.keys = keys;
        this.sources = sources;
        this.problems = problems;
    }

    List<Written> expand(Node node, Source from) {
        return expand(node, from, 0);
    }

    private List<Written> expand(Node node, Source from, int depth) {
        Fields written = Fields.of(node, "a check", keys, problems);
        if (!(node instanceof Node.Mapping)) {
            return List.of();
        }
        if (!written.has("use")) {
            if (written.has("with")) {
                problems.error(written.at("with"), "'with' goes with 'use'");
            }
            return List.of(new Written(written.mapping(), written.at(), "", List.of()));
        }
        if (depth > MAX_DEPTH) {
            problems.error(
                    written.at("use"),
                    "check files use each other in a circle, or over the limit of " + MAX_DEPTH + " levels");
            return List.of();
        }
        return written.scalar("use")
                .flatMap(name -> sources.resolve(name, from, "library")
                        .map(file -> file.root() instanceof Node.Mapping root && root.get("checks") != null
                                ? list(file, written, depth)
                                : single(
                                        file,
                                        written,
                                        name.text().replaceFirst(".*/", "").replaceFirst("\\.ya?ml$", ""),
                                        depth)))
                .orElse(List.of());
    }

    private List<Written> single(Sources.Document file, Fields written, String fileName, int depth) {
        return expand(file.root(), file.source(), depth + 1).stream()
                .map(base -> {
                    ActionReader.COMMANDS.stream()
                            .filter(key -> written.has(key)
                                    && ActionReader.COMMANDS.stream()
                                            .anyMatch(command -> base.keys().get(command) != null))
                            .forEach(key ->
                                    problems.error(written.at(key), "'use' and '" + key + "' cannot be in one check"));
                    return new Written(
                            overlay(base.keys(), written.mapping().entries()), written.at(), fileName, base.guards());
                })
                .toList();
    }

    private List<Written> list(Sources.Document file, Fields written, int depth) {
        written.mapping().entries().values().stream()
                .filter(entry -> !LIST_KEYS.contains(entry.key()))
                .forEach(entry -> problems.error(entry.at(), "'" + entry.key() + "' cannot apply to a list of checks"));
        Fields list = Fields.of(file.root(), "a list of checks", Set.of("description", "checks"), problems);
        List<Written> members = list.list("checks").stream()
                .flatMap(member -> expand(member, file.source(), depth + 1).stream())
                .toList();
        Set<String> params = members.stream()
                .flatMap(member -> section(member.keys(), "params").keySet().stream())
                .collect(toSet());
        written.entries("with").stream()
                .filter(entry -> !params.contains(entry.key()))
                .forEach(entry -> problems.error(
                        entry.at(),
                        "no check of this list has a parameter '" + entry.key() + "'"
                                + NearName.hint(entry.key(), params)));
        return members.stream().map(member -> member(member, written)).toList();
    }

    private static Written member(Written member, Fields list) {
        Map<String, Node.Entry> applied = new LinkedHashMap<>(list.mapping().entries());
        applied.keySet().retainAll(Set.of("severity", "on_unknown", "side"));
        Map<String, Node.Entry> with = new LinkedHashMap<>(section(list.mapping(), "with"));
        with.keySet().retainAll(section(member.keys(), "params").keySet());
        if (!with.isEmpty()) {
            applied.put("with", new Node.Entry("with", list.at("with"), new Node.Mapping(with, list.at("with"))));
        }
        if (list.has("needs")) {
            applied.put(
                    "needs",
                    new Node.Entry(
                            "needs",
                            list.at("needs"),
                            both(member.keys().get("needs"), list.node("needs").orElseThrow())));
        }
        return new Written(
                overlay(member.keys(), applied),
                member.at(),
                member.defaultId(),
                Stream.concat(list.node("when").stream(), member.guards().stream())
                        .toList());
    }

    private static Node.Mapping overlay(Node.Mapping base, Map<String, Node.Entry> over) {
        Map<String, Node.Entry> entries = new LinkedHashMap<>(base.entries());
        over.forEach((key, entry) -> entries.put(
                key,
                JOINED.contains(key) && base.get(key) != null
                        ? new Node.Entry(key, entry.at(), joined(key, base, entry.value()))
                        : entry));
        return new Node.Mapping(entries, base.at());
    }

    private static Node joined(String key, Node.Mapping base, Node added) {
        if (key.equals("expect")) {
            return both(base.get(key), added);
        }
        if (!(added instanceof Node.Mapping more)) {
            return added;
        }
        Map<String, Node.Entry> entries = new LinkedHashMap<>(section(base, key));
        entries.putAll(more.entries());
        return new Node.Mapping(entries, added.at());
    }

    private static Node both(@Nullable Node first, Node second) {
        return new Node.Sequence(
                Stream.concat(Stream.ofNullable(first), Stream.of(second))
                        .flatMap(node -> node instanceof Node.Sequence list ? list.items().stream() : Stream.of(node))
                        .toList(),
                second.at());
    }

    private static Map<String, Node.Entry> section(Node.Mapping owner, String key) {
        return owner.get(key) instanceof Node.Mapping section ? section.entries() : Map.of();
    }
}
