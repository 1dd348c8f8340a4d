package checkrun.inventory;

import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One {@code [user@]host[:port] [name=value ...]} a line, which an MPI hostfile also is. */
final class HostsFile {
    private static final Pattern WORD = Pattern.compile("(?U)(?:[^\\s\"']++|\"[^\"]*+\"|'[^']*+')++|[\"']");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");
    private static final Pattern SETTING = Pattern.compile("([A-Za-z_][\\w-]*)=(.*)");

    private HostsFile() {}

    static List<Host> read(Source source, Problems problems) {
        List<Host> hosts = new ArrayList<>();
        int number = 0;
        for (String line : source.text().lines().toList()) {
            number++;
            List<MatchResult> words = WORD.matcher(line)
                    .results()
                    .takeWhile(word -> !word.group().startsWith("#"))
                    .toList();
            if (words.isEmpty()) {
                continue;
            }
            Map<String, Node.Entry> own = new LinkedHashMap<>();
            for (MatchResult word : words.subList(1, words.size())) {
                Position at = new Position(source.name(), number, word.start() + 1);
                Matcher setting = SETTING.matcher(word.group());
                if (!setting.matches()) {
                    problems.error(
                            at,
                            word.group().matches("[\"']")
                                    ? "this quote is not closed"
                                    : "expected name=value after the host, not '" + word.group() + "'");
                    break;
                }
                String text = QUOTED.matcher(setting.group(2)).replaceAll("$1$2");
                Node value = new Node.Scalar(text, text.equals(setting.group(2)), at);
                if (own.put(setting.group(1), new Node.Entry(setting.group(1), at, value)) != null) {
                    problems.error(at, "'" + setting.group(1) + "' is given twice");
                }
            }
            Map<String, Node.Entry> vars = new LinkedHashMap<>();
            HostEntry.overlay(vars, own.values());
            Position at = new Position(source.name(), number, words.get(0).start() + 1);
            HostEntry.read(words.get(0).group(), at, List.of(), vars, problems).ifPresent(hosts::add);
        }
        return hosts;
    }
}
