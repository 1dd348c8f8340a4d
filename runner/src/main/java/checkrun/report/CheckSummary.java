package checkrun.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import checkrun.record.Result;
import checkrun.record.RunHeader;
import checkrun.record.Status;
import checkrun.record.Verdict;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One check over all hosts: a row of the acceptance table.
 *
 * @param counts how many hosts have each status, the worst first
 * @param measures the spread of each metric, as text
 */
public record CheckSummary(
        String stage, String stageName, String check, String name, Map<String, Long> counts, List<String> measures) {
    /** Without the checks that applied to no host. */
    static List<CheckSummary> of(Verdict run) {
        Map<String, List<Result>> byStage = run.counted().stream().collect(groupingBy(Result::stage));
        return run.stages().stream()
                .flatMap(stage -> byStage.getOrDefault(stage.id(), List.of()).stream()
                        .collect(groupingBy(Result::check, LinkedHashMap::new, toList()))
                        .values()
                        .stream()
                        .filter(results -> results.stream().anyMatch(result -> result.status() != Status.SKIPPED))
                        .map(results -> of(stage, results)))
                .toList();
    }

    private static CheckSummary of(RunHeader.StageOutline stage, List<Result> results) {
        Map<String, Long> counts =
                results.stream().collect(toMap(Result::host, Result::status, Status::worse)).values().stream()
                        .sorted(Comparator.reverseOrder())
                        .collect(groupingBy(Status::label, LinkedHashMap::new, counting()));
        return new CheckSummary(
                stage.id(),
                stage.name(),
                results.get(0).check(),
                results.get(0).name(),
                counts,
                Measure.of(results).stream().map(Measure::text).toList());
    }
}
