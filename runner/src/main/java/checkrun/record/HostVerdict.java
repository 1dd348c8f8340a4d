package checkrun.record;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Whether a job may start on a host.
 *
 * @param stoppedAt the first stage with a failed, unknown or unreachable check
 * @param inUse whether all that is wrong is that a job holds its cards
 * @param reason why it is not ready, or null
 * @param stages the worst status of each stage
 * @param culprit the answer of its retests, or null
 * @param ageS as in {@link Result}
 */
public record HostVerdict(
        String name,
        Status status,
        boolean ready,
        @Nullable String stoppedAt,
        boolean inUse,
        @Nullable String reason,
        Map<String, Status> stages,
        Ruling.@Nullable Answer culprit,
        long ageS) {

    public HostVerdict because(@Nullable String other) {
        return new HostVerdict(name, status, ready, stoppedAt, inUse, other, stages, culprit, ageS);
    }

    /** @param results those that count */
    static HostVerdict of(
            RunHeader.HostOutline host, List<Result> results, Ruling.@Nullable Answer culprit, RunRecord record) {
        Map<String, Status> seen =
                results.stream().collect(Collectors.toMap(Result::stage, Result::status, Status::worse));
        Map<String, Status> stages = new LinkedHashMap<>();
        // A stage without a result is one that a killed run never reached.
        record.header()
                .stages()
                .forEach(stage -> stages.put(stage.id(), seen.getOrDefault(stage.id(), Status.BLOCKED)));
        Status status = results.stream().map(Result::status).reduce(Collections.max(stages.values()), Status::worse);
        List<Finding> problems = results.stream()
                .flatMap(result -> result.findings().stream())
                .filter(finding -> finding.severity().status().isProblem())
                .toList();
        Optional<Result> first =
                results.stream().filter(result -> result.status().isProblem()).findFirst();
        String reason = problems.isEmpty()
                ? withoutProblems(status, results, record)
                : problems.get(0).message();
        return new HostVerdict(
                host.name(),
                status,
                reason == null && !status.isProblem(),
                first.map(Result::stage).orElse(null),
                !problems.isEmpty() && problems.stream().allMatch(Finding::inUse),
                reason,
                stages,
                culprit,
                host.earlier() == null ? 0 : host.earlier().ageS());
    }

    private static @Nullable String withoutProblems(Status status, List<Result> results, RunRecord record) {
        if (!record.complete()) {
            return "the run was cut short";
        }
        if (status == Status.BLOCKED) {
            return results.stream()
                    .filter(result -> result.status() == Status.BLOCKED)
                    .flatMap(result -> result.notes().stream().map(why -> result.check() + " was not run: " + why))
                    .findFirst()
                    .orElse("some checks were not run");
        }
        if (record.header().partial()) {
            return "flags left stages out";
        }
        return status.holds() ? null : "no check applied";
    }
}
