package checkrun.record;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a record amounts to. This is the document of {@code -o json}: fields may be added, never changed.
 *
 * @param singleNode whether the inventory had one host, so that nothing between nodes was tested
 */
public record Verdict(
        int format,
        String playbook,
        Status status,
        boolean simulated,
        boolean complete,
        boolean partial,
        boolean singleNode,
        String id,
        String record,
        String started,
        @Nullable String finished,
        List<RunHeader.StageOutline> stages,
        List<HostVerdict> hosts,
        List<Result> results) {

    public static Verdict of(RunRecord record) {
        RunHeader header = record.header();
        Map<String, List<Result>> byHost = record.results().stream().collect(Collectors.groupingBy(Result::host));

        List<HostVerdict> hosts = new ArrayList<>();
        List<Result> results = new ArrayList<>();
        for (RunHeader.HostOutline host : header.hosts()) {
            List<Result> own = byHost.getOrDefault(host.name(), List.of());
            hosts.add(HostVerdict.of(host.name(), own, record));
            results.addAll(own);
        }
        Status worst = hosts.stream().map(HostVerdict::status).reduce(Status.SKIPPED, Status::worse);
        return new Verdict(
                RunHeader.FORMAT,
                header.playbook(),
                worst.isProblem() || (worst.holds() && record.complete()) ? worst : Status.UNKNOWN,
                header.simulated(),
                record.complete(),
                header.partial(),
                header.inventorySize() == 1
                        && header.stages().stream()
                                .anyMatch(stage -> stage.scope().equals("pairs")),
                header.id(),
                record.folder().toString(),
                header.started(),
                record.end() == null ? null : record.end().finished(),
                header.stages(),
                hosts,
                results);
    }
}
