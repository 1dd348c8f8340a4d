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
 * @param replayOf the id of the run whose evidence was judged again; null unless this is a replay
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
        @Nullable String replayOf,
        Tally gate,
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

        return new Verdict(
                RunHeader.FORMAT,
                header.playbook(),
                Tally.worst(hosts, record.complete()),
                header.simulated(),
                record.complete(),
                header.partial(),
                header.inventorySize() == 1
                        && header.stages().stream()
                                .anyMatch(stage -> stage.scope().equals("pairs")),
                header.id(),
                record.location().toString(),
                header.started(),
                record.end() == null ? null : record.end().finished(),
                header.replayOf(),
                Tally.of(hosts, header.policy(), record.complete()),
                header.stages(),
                hosts,
                results);
    }

    /** The same verdict in other words. */
    public Verdict with(
            String title,
            List<RunHeader.StageOutline> otherStages,
            List<HostVerdict> otherHosts,
            List<Result> otherResults) {
        return new Verdict(
                format,
                title,
                status,
                simulated,
                complete,
                partial,
                singleNode,
                id,
                record,
                started,
                finished,
                replayOf,
                gate,
                otherStages,
                otherHosts,
                otherResults);
    }
}
