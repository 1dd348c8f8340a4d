package checkrun.input;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Composes YAML into {@link Node}s. No object is ever constructed from a tag. */
public final class YamlReader {
    private static final int MAX_DEPTH = 50;
    private static final int MAX_NODES = 2_000_000;

    private final String file;
    private final Problems problems;
    private final int[] codePoints;
    private int nodes;

    private YamlReader(String file, String text, Problems problems) {
        this.codePoints = text.codePoints().toArray();
        this.file = file;
        this.problems = problems;
    }

    /** Empty, with an error noted, if the text is not YAML or holds nothing. */
    public static Optional<Node> read(String file, String written, Problems problems) {
        int errors = problems.errorCount();
        String text = YamlMending.mend(written, file, problems);
        if (problems.errorCount() > errors) {
            return Optional.empty();
        }
        YamlReader reader = new YamlReader(file, text, problems);
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        options.setMaxAliasesForCollections(MAX_NODES);
        try {
            var root = new Composer(new ParserImpl(new StreamReader(text), options), new Resolver(), options)
                    .getSingleNode();
            if (root != null) {
                return Optional.of(reader.convert(root, 0));
            }
            problems.error(Position.of(file), "the file is empty");
        } catch (MarkedYAMLException e) {
            String context = e.getContext() == null ? "" : " (" + e.getContext() + ")";
            problems.error(reader.position(e.getProblemMark()), "not valid YAML: " + e.getProblem() + context);
        } catch (YAMLException e) {
            problems.error(Position.of(file), "not valid YAML: " + e.getMessage());
        }
        return Optional.empty();
    }

    /** A file of {@code name: value} lines. */
    public static Map<String, Node.Entry> variables(Source file, Problems problems) {
        Node root = read(file.name(), file.text(), problems).orElse(null);
        if (root != null && !(root instanceof Node.Mapping)) {
            problems.error(root.at(), "a variable file holds lines of 'name: value'");
        }
        return root instanceof Node.Mapping mapping ? mapping.entries() : Map.of();
    }

    private Node convert(org.yaml.snakeyaml.nodes.Node node, int depth) {
        if (depth > MAX_DEPTH || ++nodes > MAX_NODES) {
            throw new YAMLException("with its aliases written out it is over the limit of " + MAX_DEPTH + " levels or "
                    + MAX_NODES + " values");
        }
        Position at = position(node.getStartMark());
        if (node instanceof ScalarNode scalar) {
            // YAML takes the "!" of `that: !ok && x` for a tag, and would drop the first operand in silence.
            String tag = scalar.getTag().getValue();
            boolean bareBang = startsWithBang(scalar.getStartMark());
            if ((tag.startsWith("!") && !tag.matches("!unsafe|!vault")) || bareBang) {
                problems.error(at, "YAML reads a leading '!' as a tag; put the value in quotes");
            }
            return new Node.Scalar(scalar.getValue(), scalar.isPlain(), at);
        }
        if (node instanceof SequenceNode sequence) {
            return new Node.Sequence(
                    sequence.getValue().stream()
                            .map(item -> AnsibleTags.apply(item.getTag().getValue(), convert(item, depth + 1)))
                            .toList(),
                    at);
        }
        return mapping((MappingNode) node, at, depth);
    }

    private boolean startsWithBang(Mark mark) {
        int start = mark.getIndex();
        return start + 1 < codePoints.length
                && codePoints[start] == '!'
                && Character.isWhitespace(codePoints[start + 1]);
    }

    private Node mapping(MappingNode mapping, Position at, int depth) {
        Map<String, Node.Entry> entries = new LinkedHashMap<>();
        List<Node> merged = new ArrayList<>();
        for (NodeTuple tuple : mapping.getValue()) {
            Position keyAt = position(tuple.getKeyNode().getStartMark());
            if (!(tuple.getKeyNode() instanceof ScalarNode key)) {
                problems.error(at, "a value that begins with '{{' needs quotes around it");
                return new Node.Scalar("{{ '' }}", false, at);
            }
            Node value = AnsibleTags.apply(tuple.getValueNode().getTag().getValue(), convert(tuple.getValueNode(), depth + 1));
            if (key.getTag().equals(Tag.MERGE)) {
                merged.addAll(value instanceof Node.Sequence list ? list.items() : List.of(value));
                continue;
            }
            Node.Entry earlier = entries.putIfAbsent(key.getValue(), new Node.Entry(key.getValue(), keyAt, value));
            if (earlier != null) {
                problems.error(
                        keyAt,
                        "'" + key.getValue() + "' is given twice; it is also on line "
                                + earlier.at().line());
            }
        }
        for (Node base : merged) {
            if (base instanceof Node.Mapping inherited) {
                inherited.entries().forEach(entries::putIfAbsent);
            } else {
                problems.error(base.at(), "'<<' merges only mappings");
            }
        }
        return new Node.Mapping(entries, at);
    }

    private Position position(@Nullable Mark mark) {
        return mark == null ? Position.of(file) : new Position(file, mark.getLine() + 1, mark.getColumn() + 1);
    }
}
