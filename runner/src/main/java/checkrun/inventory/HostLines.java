package checkrun.inventory;

import static java.util.Objects.requireNonNullElse;

import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.input.Typed;
import checkrun.text.NearName;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One {@code [user@]host[:port] [name=value ...]} a line. That is hosts.txt and an MPI or DeepSpeed hostfile, and
 * with {@code [sections]} it is Ansible's INI. A file's only line may list several hosts with commas.
 */
final class HostLines {
    private static final Pattern SECTION = Pattern.compile("\\[([\\p{L}\\w.-]+)(?::([a-z]{2,}))?]\\s*(?:[#;].*)?");
    private static final Pattern WORD =
            Pattern.compile("(?U)(?:\\s+[=＝]\\s*+|[^\\s\"']++|\"[^\"]*+\"|'[^']*+')++|[\"']");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");
    private static final Pattern SETTING = Pattern.compile("(?U)([^\\s=＝\"']+)\\s*[=＝]\\s*(.*)");

    private static final Pattern COMMENT = Pattern.compile("(?<!\\s)\\s*+#.*");
    private static final Pattern AFTER_VALUE = Pattern.compile("^([\\d.]++|\"[^\"]*+\"|'[^']*+')\\s++#.*");

    private final Source source;
    private final Roster roster;
    private final Problems problems;
    private final Set<String> defined = new HashSet<>(Set.of("all", "ungrouped"));
    private final Map<String, Position> mentioned = new LinkedHashMap<>();
    private String group = "all";
    private String kind = "hosts";
    private int number;
    private int commaLines;

    HostLines(Source source, Roster roster, Problems problems) {
        this.source = source;
        this.roster = roster;
        this.problems = problems;
    }

    void read() {
        Iterator<String> lines = source.text().lines().iterator();
        while (lines.hasNext() && !roster.isFull()) {
            number++;
            String line = lines.next();
            String plain = Typed.ascii(line).strip();
            Matcher section = SECTION.matcher(plain);
            if (section.matches()) {
                section(section.group(1), requireNonNullElse(section.group(2), "hosts"));
            } else if (!plain.isEmpty()
                    && !plain.startsWith("#")
                    && !plain.startsWith(";")
                    && !plain.startsWith("```")) {
                entry(line, plain);
            }
        }
        mentioned.forEach((name, at) -> {
            if (!defined.contains(name)) {
                problems.error(at, "there is no group '" + name + "'" + NearName.hint(name, defined));
            }
        });
    }

    private void section(String name, String suffix) {
        roster.markAnsible();
        group = name;
        kind = suffix;
        if (suffix.equals("vars")) {
            mentioned.putIfAbsent(name, at(0));
        } else if (suffix.equals("hosts") || suffix.equals("children")) {
            defined.add(name);
        } else {
            problems.error(
                    at(0), "a section cannot be '" + suffix + "'" + NearName.hint(suffix, List.of("vars", "children")));
        }
    }

    private void entry(String line, String plain) {
        if (kind.equals("hosts")) {
            hosts(line, COMMENT.matcher(plain).replaceFirst(""));
        } else if (kind.equals("vars")) {
            setting(line.replaceAll("(?U)^\\s+|\\s+$", ""), at(0), true)
                    .ifPresent(entry -> roster.addVars(group, List.of(entry)));
        } else if (kind.equals("children")) {
            String child = COMMENT.matcher(plain).replaceFirst("");
            mentioned.putIfAbsent(child, at(0));
            roster.addChild(group, child, at(0));
        }
    }

    private void hosts(String line, String plain) {
        if (!plain.contains("=")) {
            List<String> names = HostRanges.split(plain, ",;");
            if (names.size() > HostRanges.MAX_HOSTS) {
                problems.error(at(0), "this is over the limit of " + HostRanges.MAX_HOSTS + " hosts");
                return;
            }
            if (names.size() > 1 && ++commaLines == 2) {
                problems.error(
                        at(0),
                        "several lines with commas may be a table or a list; add a header such as 'host,address', or put one host on a line");
            }
            if (names.size() > 1
                    || names.stream()
                            .noneMatch(name -> HostRanges.split(name, " \t").size() > 1)) {
                int column = 0;
                for (String name : names) {
                    // A name typed in full-width letters is not in the line as it stands.
                    column = line.length() > 1000 ? 0 : Math.max(column, line.indexOf(name, column));
                    roster.add(name, at(column), List.of(group), List.of());
                }
                return;
            }
        }
        List<MatchResult> words = WORD.matcher(line)
                .results()
                .takeWhile(word -> "#＃".indexOf(word.group().charAt(0)) < 0)
                .toList();
        Map<String, Node.Entry> own = new LinkedHashMap<>();
        for (MatchResult word : words.subList(1, words.size())) {
            Optional<Node.Entry> entry = setting(word.group(), at(word.start()), false);
            if (entry.isEmpty()) {
                return;
            }
            if (own.put(entry.get().key(), entry.get()) != null) {
                problems.error(entry.get().at(), "'" + entry.get().key() + "' is given twice");
            }
        }
        roster.add(words.get(0).group(), at(words.get(0).start()), List.of(group), own.values());
    }

    /** @param wholeLine whether it is a line of a vars section, where only quotes around the whole value count */
    private Optional<Node.Entry> setting(String text, Position at, boolean wholeLine) {
        Matcher setting = SETTING.matcher(text);
        if (!setting.matches()) {
            problems.error(
                    at, text.matches("[\"']") ? "this quote is not closed" : "expected name=value, not '" + text + "'");
            return Optional.empty();
        }
        // In a vars section Ansible drops a comment only after a number or a quoted value.
        String written = AFTER_VALUE.matcher(setting.group(2)).replaceFirst("$1");
        if (wholeLine && written.matches("[^\"']*\\s#.*")) {
            problems.warning(
                    at,
                    "as in Ansible, the text after '#' is part of this value; put the comment on a line of its own");
        }
        boolean quoted = wholeLine
                ? QUOTED.matcher(written).matches()
                : QUOTED.matcher(written).find();
        String value = quoted ? QUOTED.matcher(written).replaceAll("$1$2") : Typed.value(written);
        return Optional.of(new Node.Entry(Typed.ascii(setting.group(1)), at, new Node.Scalar(value, !quoted, at)));
    }

    private Position at(int offset) {
        return new Position(source.name(), number, offset + 1);
    }
}
