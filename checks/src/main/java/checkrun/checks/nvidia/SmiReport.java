package checkrun.checks.nvidia;

import static java.util.Objects.requireNonNullElse;

import checkrun.checks.parser.UnreadableException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.DOMErrorHandler;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.ls.DOMImplementationLS;
import org.w3c.dom.ls.LSException;
import org.w3c.dom.ls.LSInput;
import org.w3c.dom.ls.LSParser;

/** The structure of {@code nvidia-smi -q}, from its indentation or its XML. A card's heading is its field "id". */
record SmiReport(SmiFields head, List<SmiFields> cards) {
    private static final Pattern HEADING = Pattern.compile("GPU ([0-9A-Fa-f]+:[0-9A-Fa-f:.]+)");
    private static final Pattern DOCTYPE = Pattern.compile("<!DOCTYPE[^>\\[]*>");
    private static final String ROOT_END = "</nvidia_smi_log>";
    private static final int MAX_DEPTH = 12;

    private record Level(int indent, String path) {}

    static SmiReport read(String text) throws UnreadableException {
        SmiReport report = new SmiReport(new SmiFields(), new ArrayList<>());
        if (text.contains("<nvidia_smi_log")) {
            report.readElements(document(text), report.head, "", 0);
        } else {
            report.readLines(text);
        }
        return report;
    }

    private SmiFields card(String id) {
        SmiFields card = new SmiFields();
        card.add("id", id);
        cards.add(card);
        return card;
    }

    private void readLines(String text) {
        SmiFields part = head;
        Deque<Level> open = new ArrayDeque<>();
        for (String raw : text.lines().filter(line -> !line.isBlank()).toList()) {
            String line = raw.strip();
            Matcher heading = HEADING.matcher(line);
            if (heading.matches()) {
                part = card(heading.group(1));
                open.clear();
                continue;
            }
            int indent = raw.length() - raw.stripLeading().length();
            while (!open.isEmpty() && open.getFirst().indent() >= indent) {
                open.pop();
            }
            int colon = line.indexOf(':');
            String path = (open.isEmpty() ? "" : open.getFirst().path() + "/")
                    + SmiFields.key(colon < 0 ? line : line.substring(0, colon));
            part.add(path, colon < 0 ? "" : line.substring(colon + 1).strip());
            // A line with a value can have members too, as HW Slowdown has, but the report's own lines cannot.
            if (open.size() < MAX_DEPTH && (colon < 0 || !open.isEmpty())) {
                open.push(new Level(indent, path));
            }
        }
    }

    private void readElements(Element parent, SmiFields part, String prefix, int depth) {
        for (Node node = parent.getFirstChild(); node != null && depth < MAX_DEPTH; node = node.getNextSibling()) {
            if (!(node instanceof Element element)) {
                continue;
            }
            if (depth == 0 && element.getTagName().equals("gpu")) {
                readElements(element, card(element.getAttribute("id")), "", 1);
            } else {
                String path = prefix + SmiFields.key(element.getTagName());
                Node first = element.getFirstChild();
                part.add(
                        path,
                        first == null
                                ? ""
                                : requireNonNullElse(first.getNodeValue(), "").strip());
                readElements(element, part, path + "/", depth + 1);
            }
        }
    }

    // The DTD that the report names is not there. With that line gone, any other is refused, so nothing is loaded.
    private static Element document(String text) throws UnreadableException {
        int start = text.indexOf('<');
        int end = text.lastIndexOf(ROOT_END);
        if (end < 0) {
            throw new UnreadableException("the XML is cut off");
        }
        try {
            DOMImplementationLS dom = (DOMImplementationLS) DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .getDOMImplementation();
            LSParser parser = dom.createLSParser(DOMImplementationLS.MODE_SYNCHRONOUS, null);
            parser.getDomConfig().setParameter("disallow-doctype", true);
            parser.getDomConfig().setParameter("error-handler", (DOMErrorHandler) error -> false);
            LSInput input = dom.createLSInput();
            input.setStringData(DOCTYPE.matcher(text.substring(start, end + ROOT_END.length()))
                    .replaceFirst(""));
            return Optional.ofNullable(parser.parse(input))
                    .map(document -> document.getDocumentElement())
                    .orElseThrow(() -> new UnreadableException("the XML is malformed"));
        } catch (LSException | ParserConfigurationException e) {
            throw new UnreadableException("the XML is malformed");
        }
    }
}
