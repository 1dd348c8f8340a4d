package checkrun.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import checkrun.record.Finding;
import checkrun.record.Result;
import checkrun.record.Status;
import checkrun.record.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The findings of one check that differ only in their numbers and host names.
 *
 * @param message with "…" for whatever differs
 * @param cases by host
 */
public record Cause(
        Status status,
        boolean inUse,
        boolean waived,
        String stage,
        String check,
        String name,
        String message,
        Map<String, List<Case>> cases) {
    private static final String VARYING = "\\b[0-9a-f]{4}:[0-9a-f]{2}:[0-9a-f]{2}\\.\\d\\b|\\d++(?:\\.\\d++)*+";

    public record Case(Result result, Finding finding) {}

    /** As scripts and users' templates see it. */
    public record Outline(
            Status status,
            boolean inUse,
            boolean waived,
            String stage,
            String check,
            String name,
            String message,
            int count,
            List<String> hosts,
            List<String> advice) {}

    public Outline outline(int maxHosts) {
        return new Outline(
                status,
                inUse,
                waived,
                stage,
                check,
                name,
                message,
                cases.size(),
                cases.keySet().stream().limit(maxHosts).toList(),
                advice());
    }

    public List<String> hosts() {
        return List.copyOf(cases.keySet());
    }

    public List<String> advice() {
        return cases.values().stream()
                .flatMap(List::stream)
                .map(found -> found.result().adviceFor(found.finding()))
                .filter(Objects::nonNull)
                .distinct()
                .limit(2)
                .toList();
    }

    public List<Finding.Waived> waivers() {
        return cases.values().stream()
                .flatMap(List::stream)
                .map(found -> found.finding().waiver())
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** How it is shown: busy is not broken, and an accepted fault is no new warning. */
    public String kind() {
        return waived ? "waived" : inUse ? "in use" : status.label();
    }

    /** The worst first, and then those of the most hosts. */
    static List<Cause> of(Verdict run) {
        Map<List<Object>, List<Case>> groups = new LinkedHashMap<>();
        for (Result result : run.counted()) {
            for (Finding finding : result.findings()) {
                Case found = new Case(result, finding);
                List<String> pieces = pieces(found);
                List<String> fixed = IntStream.range(0, pieces.size())
                        .filter(i -> i % 2 == 0)
                        .mapToObj(pieces::get)
                        .toList();
                groups.computeIfAbsent(
                                List.of(
                                        result.check(),
                                        finding.severity(),
                                        finding.inUse(),
                                        finding.waiver() != null,
                                        fixed),
                                same -> new ArrayList<>())
                        .add(found);
            }
        }
        return groups.values().stream()
                .map(Cause::of)
                .sorted(Comparator.comparing((Cause cause) -> cause.status().isProblem() && !cause.inUse())
                        .thenComparing(Cause::status)
                        .thenComparing(cause -> cause.cases().size())
                        .reversed())
                .toList();
    }

    private static Cause of(List<Case> cases) {
        Case first = cases.get(0);
        List<String> common = pieces(first);
        for (Case other : cases) {
            List<String> pieces = pieces(other);
            IntStream.range(0, common.size())
                    .filter(i -> !common.get(i).equals(pieces.get(i)))
                    .forEach(i -> common.set(i, "…"));
        }
        Result result = first.result();
        return new Cause(
                first.finding().severity().status(),
                first.finding().inUse(),
                first.finding().waiver() != null,
                result.stage(),
                result.check(),
                result.name(),
                String.join("", common),
                cases.stream().collect(groupingBy(found -> found.result().host(), LinkedHashMap::new, toList())));
    }

    /** Fixed text and varying text, in turn. */
    private static List<String> pieces(Case found) {
        String names = Stream.concat(Stream.of(found.result().host()), found.result().peers().stream())
                .map(name -> "(?<![\\w-])" + Pattern.quote(name) + "(?![\\w-])")
                .collect(joining("|"));
        String message = found.finding().summary();
        // A host that is called "a" must not take the article with it.
        Matcher varying = Pattern.compile(found.result().host().length() > 2 ? names + "|" + VARYING : VARYING)
                .matcher(message);
        List<String> pieces = new ArrayList<>();
        int from = 0;
        while (varying.find()) {
            pieces.addAll(List.of(message.substring(from, varying.start()), varying.group()));
            from = varying.end();
        }
        pieces.add(message.substring(from));
        return pieces;
    }
}
