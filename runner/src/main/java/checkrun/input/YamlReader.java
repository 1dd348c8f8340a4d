package checkrun.input;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Builds {@link Node}s from YAML's events. No object is ever constructed from a tag. SnakeYAML's own composer would
 * fill the heap before any limit could be applied.
 */
public final class YamlReader {
    private static final int MAX_DEPTH = 50;
    private static final int MAX_VALUES = 250_000;
    private static final int MAX_TEXT = 16 << 20;
    // SnakeYAML's time grows with the square of a line's length.
    private static final int MAX_LINE = 64 << 10;

    /** A value with what it adds to each limit wherever an alias repeats it. */
    private record Anchored(Node node, int levels, int values, long text) {}

    private static final class Refusal extends RuntimeException {
        private final transient Position at;

        Refusal(Position at, String message) {
            super(message, null, false, false);
            this.at = at;
        }
    }

    private final String file;
    private final Problems problems;
    private final Parser events;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private int values;
    private long text;
    private int deepest;

    private YamlReader(String file, String text, Problems problems) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        this.events = new ParserImpl(new StreamReader(text), options);
        this.file = file;
        this.problems = problems;
    }

    /** Empty, with an error noted, if the text is not YAML or holds nothing. */
    public static Optional<Node> read(String file, String written, Problems problems) {
        int errors = problems.errorCount();
        String text = fitsLineLimit(file, written, problems) ? YamlMending.mend(written, file, problems) : "";
        if (problems.errorCount() > errors) {
            return Optional.empty();
        }
        YamlReader reader = new YamlReader(file, text, problems);
        try {
            return Optional.of(reader.document());
        } catch (Refusal e) {
            problems.error(e.at, String.valueOf(e.getMessage()));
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

    private static boolean fitsLineLimit(String file, String text, Problems problems) {
        long before = text.lines().takeWhile(line -> line.length() <= MAX_LINE).count();
        if (before == text.lines().count()) {
            return true;
        }
        problems.error(
                new Position(file, (int) before + 1, 1),
                "this line is over the limit of " + (MAX_LINE >> 10) + " KiB for YAML");
        return false;
    }

    private Node document() {
        events.getEvent();
        if (events.getEvent().is(Event.ID.StreamEnd)) {
            throw new Refusal(Position.of(file), "the file is empty");
        }
        Node root = value(0);
        events.getEvent();
        if (!events.checkEvent(Event.ID.StreamEnd)) {
            throw new Refusal(
                    position(events.peekEvent().getStartMark()),
                    "a second YAML document starts here; a file holds one");
        }
        return root;
    }

    private Node value(int depth) {
        NodeEvent event = (NodeEvent) events.getEvent();
        Position at = position(event.getStartMark());
        if (event instanceof AliasEvent) {
            Anchored anchored = anchors.get(event.getAnchor());
            if (anchored == null) {
                throw new Refusal(
                        at,
                        "no earlier value has the anchor '&" + event.getAnchor()
                                + "'; a leading '*' in text needs quotes");
            }
            count(at, depth + anchored.levels(), anchored.values(), anchored.text());
            return anchored.node();
        }
        int valuesBefore = values;
        long textBefore = text;
        int deepestBefore = deepest;
        deepest = 0;
        count(
                at,
                depth,
                1,
                event instanceof ScalarEvent scalar ? scalar.getValue().length() : 0);
        Node written = event instanceof ScalarEvent scalar
                ? scalar(scalar, at)
                : event instanceof SequenceStartEvent ? sequence(at, depth) : mapping(at, depth);
        String tag = event instanceof ScalarEvent scalar ? scalar.getTag() : ((CollectionStartEvent) event).getTag();
        Node node = tag == null ? written : AnsibleTags.apply(tag, written);
        if (event.getAnchor() != null) {
            anchors.put(
                    event.getAnchor(), new Anchored(node, deepest - depth, values - valuesBefore, text - textBefore));
        }
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private void count(Position at, int depth, int moreValues, long moreText) {
        deepest = Math.max(deepest, depth);
        values += moreValues;
        text += moreText;
        String limit = depth > MAX_DEPTH
                ? MAX_DEPTH + " levels"
                : values > MAX_VALUES
                        ? MAX_VALUES + " values"
                        : text > MAX_TEXT ? (MAX_TEXT >> 20) + " MiB of text" : null;
        if (limit != null) {
            throw new Refusal(at, "with any aliases written out, the file is over the limit of " + limit);
        }
    }

    private Node scalar(ScalarEvent scalar, Position at) {
        // YAML takes the "!" of `that: !ok && x` for a tag, and would drop the first operand in silence.
        String tag = scalar.getTag();
        if (tag != null && tag.startsWith("!") && !tag.matches("!unsafe|!vault")) {
            problems.error(at, "YAML reads a leading '!' as a tag; put the value in quotes");
        }
        return new Node.Scalar(scalar.getValue(), scalar.isPlain() && !"tag:yaml.org,2002:str".equals(tag), at);
    }

    private Node sequence(Position at, int depth) {
        List<Node> items = new ArrayList<>();
        while (!events.checkEvent(Event.ID.SequenceEnd)) {
            items.add(value(depth + 1));
        }
        events.getEvent();
        return new Node.Sequence(List.copyOf(items), at);
    }

    private Node mapping(Position at, int depth) {
        Map<String, Node.Entry> entries = new LinkedHashMap<>(2);
        List<Node> merged = new ArrayList<>();
        boolean template = false;
        while (!events.checkEvent(Event.ID.MappingEnd)) {
            // A name and its value count as one.
            values--;
            Node name = value(depth + 1);
            Node value = value(depth + 1);
            if (!(name instanceof Node.Scalar key)) {
                template = true;
            } else if (key.plain() && key.text().equals("<<")) {
                merged.addAll(value instanceof Node.Sequence list ? list.items() : List.of(value));
            } else {
                Node.Entry earlier = entries.putIfAbsent(key.text(), new Node.Entry(key.text(), key.at(), value));
                if (earlier != null) {
                    problems.error(
                            key.at(),
                            "'" + key.text() + "' is given twice; it is also on line "
                                    + earlier.at().line());
                }
            }
        }
        events.getEvent();
        if (template) {
            problems.error(at, "a value that begins with '{{' needs quotes around it");
            return new Node.Scalar("{{ '' }}", false, at);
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
