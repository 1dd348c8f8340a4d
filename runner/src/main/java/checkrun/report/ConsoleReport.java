package checkrun.report;

import static java.util.stream.Collectors.toSet;

import checkrun.expression.Values;
import checkrun.record.Finding;
import checkrun.record.HostVerdict;
import checkrun.record.Result;
import checkrun.record.Status;
import checkrun.record.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The summary for a person: a grid, the findings, and one sentence. templates/console.ftl has the wording. */
public final class ConsoleReport {
    /** Findings that read the same on several hosts are shown once. */
    public record Group(List<String> hosts, Result result) {
        /** A finding's own advice stands in for the check's. */
        public List<String> advice() {
            List<String> own = result.findings().stream()
                    .map(Finding::advice)
                    .filter(Objects::nonNull)
                    .distinct()
                    .toList();
            return own.isEmpty() && result.advice() != null ? List.of(result.advice()) : own;
        }

        public @Nullable String item() {
            return result.item() == null ? null : Values.brief(result.item());
        }
    }

    public record Note(List<String> hosts, String check, String text) {}

    /**
     * @param verbose whether to list every result too
     * @param facts whether to list what the checks show
     */
    public record Style(boolean colour, boolean verbose, boolean facts) {}

    private static final int MAX_HOSTS_WITH_FACTS = 8;

    private ConsoleReport() {}

    public static String render(Account account, Style style) {
        Verdict verdict = account.run();
        // In a large fleet the hosts that need attention are the point.
        Set<String> listed = verdict.hosts().stream()
                .filter(host -> style.facts()
                        && (style.verbose()
                                || verdict.hosts().size() <= MAX_HOSTS_WITH_FACTS
                                || host.status() != Status.PASSED))
                .map(HostVerdict::name)
                .collect(toSet());
        return Templates.render(
                "console.ftl",
                account.language(),
                Map.of(
                        "run",
                        verdict,
                        "headline",
                        account.headline(),
                        "groups",
                        groups(verdict),
                        "notes",
                        notes(verdict),
                        "measures",
                        Measure.of(verdict.counted()),
                        "tables",
                        FactTables.of(verdict.counted().stream()
                                .filter(result -> listed.contains(result.host()))
                                .toList()),
                        "colour",
                        style.colour(),
                        "verbose",
                        style.verbose()));
    }

    public static String renderDryRun(List<?> commands) {
        return Templates.render("dry-run.ftl", Map.of("commands", commands));
    }

    private static List<Group> groups(Verdict verdict) {
        Map<List<Object>, Group> groups = new LinkedHashMap<>();
        // A culprit fails alike in each round of retests.
        Set<List<Object>> told = new HashSet<>();
        for (Result result : verdict.counted()) {
            if (!result.findings().isEmpty()
                    && told.add(Arrays.asList(
                            result.host(), result.stage(), result.check(), result.item(), result.findings()))) {
                List<Object> key = Arrays.asList(
                        result.stage(),
                        result.check(),
                        result.item(),
                        result.findings(),
                        result.peers().isEmpty()
                                ? result.advice()
                                : Stream.concat(Stream.of(result.host()), result.peers().stream())
                                        .sorted()
                                        .toList());
                groups.computeIfAbsent(key, same -> new Group(new ArrayList<>(), result))
                        .hosts()
                        .add(result.host());
            }
        }
        // The worst come last, next to the verdict, where a terminal leaves them in view.
        return groups.values().stream()
                .sorted(Comparator.comparing(group -> group.result().status()))
                .toList();
    }

    private static List<Note> notes(Verdict verdict) {
        Map<List<String>, Note> notes = new LinkedHashMap<>();
        for (Result result : verdict.counted()) {
            if (result.status() != Status.SKIPPED && result.status() != Status.BLOCKED) {
                result.notes()
                        .forEach(text -> notes.computeIfAbsent(
                                        List.of(result.check(), text),
                                        same -> new Note(new ArrayList<>(), result.check(), text))
                                .hosts()
                                .add(result.host()));
            }
        }
        return List.copyOf(notes.values());
    }
}
