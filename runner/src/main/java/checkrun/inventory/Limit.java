package checkrun.inventory;

import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.input.Typed;
import checkrun.text.Glob;
import checkrun.text.NearName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** {@code --limit}: names, addresses, groups, ranges and globs; {@code !} excludes, {@code &} intersects. */
public final class Limit {
    private static final Position AT = Position.of("--limit");

    private final Map<String, List<Host>> known = new HashMap<>();
    private final Problems problems;

    private Limit(List<Host> hosts, Problems problems) {
        this.problems = problems;
        for (Host host : hosts) {
            Stream.concat(
                            Stream.of("all", host.name(), host.address()),
                            host.groups().isEmpty() ? Stream.of("ungrouped") : host.groups().stream())
                    .forEach(name -> known.computeIfAbsent(name, key -> new ArrayList<>())
                            .add(host));
        }
    }

    /** The hosts that it picks, in the inventory's order. */
    public static List<Host> apply(String limit, List<Host> hosts, Problems problems) {
        if (hosts.isEmpty()) {
            return hosts;
        }
        int errors = problems.errorCount();
        Limit finder = new Limit(hosts, problems);
        List<String> parts = finder.parts(limit);
        Set<String> picked = new HashSet<>();
        List<String> plain = parts.stream()
                .filter(part -> !part.startsWith("!") && !part.startsWith("&"))
                .toList();
        // An empty @FILE picks nothing, whatever stands beside it.
        boolean narrowsAll = HostRanges.split(limit, ",，").stream().noneMatch(part -> part.startsWith("@"))
                || HostRanges.split(limit, ",，").size() == 1;
        (plain.isEmpty() && !parts.isEmpty() && narrowsAll ? List.of("all") : plain)
                .forEach(part -> picked.addAll(finder.match(part)));
        for (String part : parts) {
            if (part.startsWith("!")) {
                picked.removeAll(finder.match(part.substring(1)));
            } else if (part.startsWith("&")) {
                picked.retainAll(finder.match(part.substring(1)));
            }
        }
        if (picked.isEmpty() && problems.errorCount() == errors) {
            problems.error(AT, "'" + limit + "' leaves no hosts");
        }
        return hosts.stream().filter(host -> picked.contains(host.name())).toList();
    }

    private List<String> parts(String limit) {
        List<String> parts = new ArrayList<>();
        for (String part : HostRanges.split(limit, ",，")) {
            Stream<String> patterns = !part.matches("!?@.+")
                    ? Stream.of(part)
                    : Source.read(Path.of(part.substring(part.indexOf('@') + 1)), problems).stream()
                            .flatMap(file -> file.text().lines())
                            .flatMap(line ->
                                    HostRanges.split(Typed.ascii(line).replaceFirst("#.*|\\s\\w+=.*", ""), ",")
                                            .stream())
                            .map(pattern -> part.startsWith("!") ? "!" + pattern : pattern);
            // Ansible also separates with colons, which addresses and ports hold too.
            patterns.map(Typed::ascii)
                    .forEach(pattern -> parts.addAll(
                            known.containsKey(pattern.replaceFirst("^[!&]", "")) || pattern.contains("::")
                                    ? List.of(pattern)
                                    : HostRanges.split(pattern, ":")));
        }
        return parts;
    }

    private Set<String> match(String pattern) {
        Set<String> matched = new HashSet<>();
        List<String> absent = new ArrayList<>();
        try {
            for (String one : HostRanges.expand(pattern)) {
                List<String> names = one.contains("*") || one.contains("?")
                        ? known.keySet().stream()
                                .filter(Glob.matcher(one))
                                .filter(name -> !name.equals("all") && !name.equals("ungrouped"))
                                .toList()
                        : known.containsKey(one) ? List.of(one) : List.of();
                names.forEach(name -> known.getOrDefault(name, List.of()).forEach(host -> matched.add(host.name())));
                if (names.isEmpty()) {
                    absent.add(one);
                }
            }
        } catch (IllegalArgumentException e) {
            problems.error(AT, String.valueOf(e.getMessage()));
            return matched;
        }
        if (matched.isEmpty()) {
            problems.error(AT, "no host or group matches '" + pattern + "'" + NearName.hint(pattern, known.keySet()));
        } else if (!absent.isEmpty()) {
            problems.warning(
                    AT, "the inventory lacks " + absent.size() + " of '" + pattern + "', such as " + absent.get(0));
        }
        return matched;
    }
}
