package checkrun.inventory;

import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.input.YamlReader;
import checkrun.text.Glob;
import checkrun.text.NearName;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The hosts of one file, in its order, each under a name of its own. */
public record Inventory(List<Host> hosts) {
    private static final Pattern YAML_START = Pattern.compile("---.*|```.*|\\{.*|%YAML.*|[^\\s:]+:(\\s.*)?");

    public static Inventory ofThisMachine() {
        return new Inventory(List.of(Host.thisMachine()));
    }

    public static Inventory read(Source source, Problems problems) {
        int errors = problems.errorCount();
        boolean yaml = source.text()
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .findFirst()
                .filter(YAML_START.asMatchPredicate())
                .isPresent();
        List<Host> hosts = yaml
                ? YamlReader.read(source.name(), source.text(), problems)
                        .map(root -> AnsibleYaml.read(root, problems))
                        .orElse(List.of())
                : HostsFile.read(source, problems);
        if (hosts.isEmpty() && problems.errorCount() == errors) {
            problems.error(Position.of(source.name()), "the inventory lists no hosts");
        }
        return new Inventory(withDistinctNames(withoutRepeats(hosts, problems)));
    }

    /** The hosts that a {@code --limit} picks: names, groups and globs, less those after a "!". */
    public List<Host> limit(String limit, Problems problems) {
        Position at = Position.of("--limit");
        List<String> patterns = Stream.of(limit.split(","))
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .toList();
        Set<String> included = new HashSet<>();
        Set<String> excluded = new HashSet<>();
        int errors = problems.errorCount();
        for (String part : patterns) {
            String pattern = part.startsWith("!") ? part.substring(1) : part;
            List<String> matched = hosts.stream()
                    .filter(host -> pattern.equals("all")
                            || Glob.matches(pattern, host.name())
                            || host.groups().stream().anyMatch(group -> Glob.matches(pattern, group)))
                    .map(Host::name)
                    .toList();
            if (matched.isEmpty() && !hosts.isEmpty()) {
                problems.error(
                        at,
                        "no host or group matches '" + pattern + "'"
                                + NearName.hint(
                                        pattern, hosts.stream().map(Host::name).toList()));
            }
            (part.startsWith("!") ? excluded : included).addAll(matched);
        }
        boolean onlyExclusions = !patterns.isEmpty() && patterns.stream().allMatch(part -> part.startsWith("!"));
        List<Host> picked = hosts.stream()
                .filter(host -> (onlyExclusions || included.contains(host.name())) && !excluded.contains(host.name()))
                .toList();
        if (picked.isEmpty() && !hosts.isEmpty() && problems.errorCount() == errors) {
            problems.error(at, "'" + limit + "' leaves no hosts");
        }
        return picked;
    }

    // A host listed twice would be paired with itself, and pass a test of the network without using it.
    private static Collection<Host> withoutRepeats(List<Host> hosts, Problems problems) {
        Map<String, Host> seen = new LinkedHashMap<>();
        for (Host host : hosts) {
            Host earlier = seen.putIfAbsent(host.fullName().toLowerCase(Locale.ROOT), host);
            if (earlier != null && !settings(earlier).equals(settings(host))) {
                problems.error(
                        host.at(),
                        host.name() + " is also on line " + earlier.at().line() + ", with other variables");
            }
        }
        return seen.values();
    }

    private static Object settings(Host host) {
        return new Node.Mapping(host.vars(), host.at()).data();
    }

    private static List<Host> withDistinctNames(Collection<Host> hosts) {
        Map<String, Long> uses = hosts.stream().collect(Collectors.groupingBy(Host::name, Collectors.counting()));
        return hosts.stream()
                .map(host -> uses.getOrDefault(host.name(), 1L) > 1 ? host.named(host.fullName()) : host)
                .toList();
    }
}
