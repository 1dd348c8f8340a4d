package checkrun.waiver;

import static java.util.stream.Collectors.joining;

import checkrun.input.Fields;
import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.input.Typed;
import checkrun.input.YamlReader;
import checkrun.inventory.Host;
import checkrun.inventory.Limit;
import checkrun.record.Waiver;
import checkrun.text.NearName;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads {@code --waivers}. A waiver that cannot apply is a warning, since one file may serve many fleets and playbooks. */
public final class WaiverFile {
    private static final int FORMAT = 1;
    private static final List<String> REQUIRED = List.of("host", "check", "reason", "expires");
    private static final Set<String> KEYS = Set.of("host", "check", "device", "reason", "expires");

    private final List<Host> hosts;
    private final Set<String> checks;
    private final LocalDate today;
    private final Problems problems;

    public WaiverFile(List<Host> hosts, Set<String> checks, LocalDate today, Problems problems) {
        this.hosts = hosts;
        this.checks = checks;
        this.today = today;
        this.problems = problems;
    }

    /** Those in force today. */
    public List<Waiver> read(Path file) {
        return Source.read(file, problems)
                .filter(source -> source.text().lines().anyMatch(line -> !line.matches("\\s*(---)?\\s*(#.*)?")))
                .flatMap(source -> YamlReader.read(source.name(), source.text(), problems))
                .stream()
                .flatMap(root -> entries(root).stream())
                .flatMap(entry -> waiver(entry).stream())
                .toList();
    }

    private List<Node> entries(Node root) {
        if (root instanceof Node.Sequence list) {
            return list.items();
        }
        if (root instanceof Node.Mapping single && single.get("host") != null) {
            return List.of(root);
        }
        Fields file = Fields.of(root, "a waiver file", Set.of("format", "waivers"), problems);
        file.text("format")
                .filter(format -> !format.equals(String.valueOf(FORMAT)))
                .ifPresent(format ->
                        problems.error(file.at("format"), "this checkrun reads format " + FORMAT + ", not " + format));
        return file.list("waivers");
    }

    private Optional<Waiver> waiver(Node node) {
        int errors = problems.errorCount();
        Fields fields = Fields.of(node, "a waiver", KEYS, problems);
        if (!(node instanceof Node.Mapping)) {
            return Optional.empty();
        }
        String pattern = fields.scalars("host").stream()
                .map(host -> Typed.ascii(host.text()).strip())
                .collect(joining(","));
        Map<String, String> given = new HashMap<>(Map.of("host", pattern));
        Stream.of("check", "device", "reason", "expires")
                .forEach(key -> fields.text(key)
                        .ifPresent(text -> given.put(key, (key.equals("reason") ? text : Typed.value(text)).strip())));
        if (problems.errorCount() == errors) {
            REQUIRED.stream()
                    .filter(key -> given.getOrDefault(key, "").isBlank())
                    .forEach(key -> problems.error(fields.at(key), "a waiver needs '" + key + "'"));
        }
        Optional<LocalDate> expires = Optional.ofNullable(given.get("expires"))
                .filter(text -> !text.isBlank())
                .flatMap(text -> date(text, fields.at("expires")));
        if (problems.errorCount() > errors || expires.isEmpty()) {
            return Optional.empty();
        }
        String check = given.getOrDefault("check", "");
        if (today.isAfter(expires.get())) {
            problems.warning(
                    fields.at(),
                    "the waiver of " + check + " for " + pattern + " expired on " + expires.get()
                            + ", and no longer applies");
            return Optional.empty();
        }
        if (!checks.contains(check)) {
            problems.warning(
                    fields.at("check"),
                    "this playbook has no check '" + check + "'"
                            + NearName.find(check, checks)
                                    .map(near -> "; did you mean '" + near + "'?")
                                    .orElse(""));
        }
        return Optional.of(new Waiver(
                matching(pattern, fields.at("host")),
                check,
                given.get("device"),
                given.getOrDefault("reason", ""),
                expires.get().toString()));
    }

    private Optional<LocalDate> date(String text, Position at) {
        try {
            // With the year first there is no doubt about the order.
            if (text.matches("\\d{4}([-/.])\\d{1,2}\\1\\d{1,2}")) {
                String[] parts = text.split("\\D", -1);
                return Optional.of(LocalDate.of(
                        Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), Integer.parseInt(parts[2])));
            }
            problems.error(at, "'expires' is a date such as 2027-01-31, not '" + text + "'");
        } catch (DateTimeException e) {
            problems.error(at, "there is no such day as " + text);
        }
        return Optional.empty();
    }

    private List<String> matching(String pattern, Position at) {
        Problems unmatched = new Problems();
        List<String> names =
                Limit.apply(pattern, hosts, unmatched).stream().map(Host::name).toList();
        // A misspelt exclusion would widen the waiver.
        if (unmatched.errorCount() > 0 && pattern.contains("!")) {
            problems.error(at, "a part of '" + pattern + "' matches no host");
        } else if (unmatched.errorCount() > 0) {
            problems.warning(at, (names.isEmpty() ? "'" : "a part of '") + pattern + "' matches no host");
        }
        return names;
    }
}
