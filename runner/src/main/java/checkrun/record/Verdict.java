package checkrun.record;

import java.util.ArrayList;
import java.util.HashMap;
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
        @Nullable String rerunOf,
        String pairing,
        Tally gate,
        List<RunHeader.StageOutline> stages,
        List<HostVerdict> hosts,
        List<Result> results,
        List<Trial> trials,
        List<Ruling> rulings) {

    public static Verdict of(RunRecord record) {
        RunHeader header = record.header();
        Map<String, List<Result>> byHost = record.results().stream().collect(Collectors.groupingBy(Result::host));

        List<HostVerdict> hosts = new ArrayList<>();
        List<Result> results = new ArrayList<>();
        Map<String, Ruling.Answer> answers = new HashMap<>();
        record.inquiry().rulings().stream()
                .filter(ruling -> ruling.host() != null)
                .forEach(ruling -> answers.merge(
                        ruling.host(),
                        ruling.answer(),
                        (first, later) -> first == Ruling.Answer.CLEARED ? later : first));
        for (RunHeader.HostOutline host : header.hosts()) {
            List<Result> own = byHost.getOrDefault(host.name(), List.of());
            hosts.add(HostVerdict.of(host, counted(own), answers.get(host.name()), record));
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
                                .anyMatch(stage -> stage.scope().matches("pairs|groups")),
                header.id(),
                record.location().toString(),
                header.started(),
                record.end() == null ? null : record.end().finished(),
                header.replayOf(),
                header.rerunOf(),
                header.pairing(),
                Tally.of(hosts, header.policy(), record.complete()),
                header.stages(),
                hosts,
                results,
                record.inquiry().trials(),
                record.inquiry().rulings());
    }

    /** The results that no retest has laid to another host. */
    public List<Result> counted() {
        return counted(results);
    }

    private static List<Result> counted(List<Result> all) {
        return all.stream().filter(result -> !result.excused()).toList();
    }

    /** The same verdict in other words. */
    public Verdict with(
            String title,
            List<RunHeader.StageOutline> otherStages,
            List<HostVerdict> otherHosts,
            List<Result> otherResults,
            List<Ruling> otherRulings) {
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
                rerunOf,
                pairing,
                gate,
                otherStages,
                otherHosts,
                otherResults,
                trials,
                otherRulings);
    }
}
