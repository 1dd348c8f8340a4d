package checkrun.preflight.meeting;

import static java.util.Objects.requireNonNullElse;

import checkrun.engine.Ballot;
import checkrun.engine.Sameness;
import checkrun.record.Status;
import checkrun.text.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The answer that every member prints.
 *
 * @param remarks the worst first
 * @param more how many remarks were left out
 */
public record Decision(boolean go, int members, List<Remark> remarks, int more) {
    private static final int MAX_REMARKS = 40;
    private static final int MAX_NODES = 16;

    public Decision {
        remarks = List.copyOf(remarks);
    }

    /** @param meeting what there is to say beyond the members' own findings and their comparison */
    public static Decision of(List<Report> reports, List<Remark> meeting) {
        List<Remark> all = new ArrayList<>(meeting);
        Map<String, Map<String, Ballot>> byCheck = new LinkedHashMap<>();
        Map<String, Integer> namesakes = new HashMap<>();
        for (Report report : reports) {
            int count = namesakes.merge(report.label(), 1, Integer::sum);
            String label = report.label() + (count == 1 ? "" : " #" + count);
            report.remarks()
                    .forEach(own -> all.add(
                            new Remark(own.status(), List.of(label), own.check(), own.message(), own.advice())));
            report.ballots()
                    .forEach(ballot -> byCheck.computeIfAbsent(ballot.check(), key -> new LinkedHashMap<>())
                            .put(label, ballot));
        }
        List<String> silent = reports.stream()
                .filter(report -> report.ballots().isEmpty()
                        && report.remarks().stream()
                                .noneMatch(own -> own.status().isProblem()))
                .map(Report::label)
                .toList();
        if (!silent.isEmpty() && !byCheck.isEmpty()) {
            all.add(new Remark(
                    Status.WARNED,
                    silent,
                    "consistency",
                    "it brought no facts, so it was not compared",
                    "Switch consistency on for all nodes or for none."));
        }
        byCheck.forEach((check, ballots) -> {
            Sameness compared = new Sameness(ballots);
            ballots.forEach((label, ballot) -> compared.findings(label)
                    .forEach(finding -> all.add(new Remark(
                            finding.severity().status(),
                            List.of(label),
                            check,
                            finding.message(),
                            requireNonNullElse(ballot.advice(), "")))));
        });
        List<Remark> grouped = grouped(all);
        return new Decision(
                all.stream().allMatch(remark -> remark.status().compareTo(Status.WARNED) <= 0),
                reports.size(),
                grouped.stream().limit(MAX_REMARKS).toList(),
                Math.max(0, grouped.size() - MAX_REMARKS));
    }

    private static List<Remark> grouped(List<Remark> all) {
        Map<Remark, List<String>> nodes = new LinkedHashMap<>();
        all.forEach(remark -> nodes.computeIfAbsent(
                        new Remark(
                                remark.status(),
                                List.of(),
                                brief(remark.check()),
                                brief(remark.message()),
                                brief(remark.advice())),
                        key -> new ArrayList<>())
                .addAll(remark.nodes()));
        return nodes.entrySet().stream()
                .map(group -> new Remark(
                        group.getKey().status(),
                        some(group.getValue()),
                        group.getKey().check(),
                        group.getKey().message(),
                        group.getKey().advice()))
                .sorted(Comparator.comparing(Remark::status).reversed())
                .toList();
    }

    static List<String> some(List<String> names) {
        Stream<String> rest =
                names.size() > MAX_NODES ? Stream.of("and " + (names.size() - MAX_NODES) + " more") : Stream.of();
        return Stream.concat(names.stream().limit(MAX_NODES).map(name -> Printable.shorten(name, 200)), rest)
                .toList();
    }

    private static String brief(String text) {
        return Printable.shorten(text, 1000);
    }
}
