package checkrun.profiling.verdict;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toSet;

import checkrun.profiling.activity.Clocks;
import checkrun.profiling.activity.Cluster;
import checkrun.profiling.activity.Source;
import checkrun.profiling.capture.Capture;
import checkrun.profiling.capture.Workers;
import checkrun.profiling.measure.Numbers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reaches the verdict. */
public record Judge(Capture capture, Cluster cluster, Layout layout, Clocks clocks, Source source, Question question) {
    /**
     * @param skipped gives, at the end, the files that could not be used
     * @param force judge even ranks that seem to come from different runs
     */
    public Verdict verdict(Workers workers, Supplier<List<String>> skipped, boolean force) {
        Map<String, Long> lengths = new LinkedHashMap<>();
        cluster.steps().forEach(step -> lengths.put(step, cluster.length(step)));
        // A capture often ends with a stub of a step, of which any delay would be a large share.
        long usual = (long) Numbers.upperMedian(lengths.values().stream().mapToDouble(Long::doubleValue));
        lengths.replaceAll((step, length) -> length < usual / 2 ? usual : length);
        String basis = cluster.ranks().size() + (cluster.ranks().size() == 1 ? " rank, " : " ranks, ")
                + Words.steps(cluster.steps()) + ", from " + capture.form().label();
        List<String> gaps = Gaps.of(cluster, capture.root());
        Optional<String> mixture = Gaps.mixture(cluster, clocks, Collections.max(lengths.values()));
        if (mixture.isPresent() && !force) {
            return new Verdict(
                    basis,
                    question.threshold(),
                    List.of(),
                    List.of(),
                    0,
                    few(Stream.of(mixture.stream().toList(), skipped.get(), gaps)),
                    List.of());
        }
        Suspects suspects = new Suspects(cluster, layout, lengths, question.threshold());
        Set<Integer> suspected =
                suspects.found().stream().map(Suspects.Suspect::rank).collect(toSet());
        List<Straggler> stragglers = new ArrayList<>();
        workers.each(
                "inspecting slow ranks",
                suspects.found(),
                suspect ->
                        new Diagnosis(cluster, suspect, suspected).make(source, lengths, question, workers.journal()),
                (suspect, straggler) -> stragglers.add(straggler));
        WeakLinks weak = new WeakLinks(cluster, lengths, question);
        List<WeakLink> links = weak.find(gaps.isEmpty());
        links.forEach(link ->
                weak.hub(link).filter(hub -> !suspected.contains(hub.rank())).ifPresent(stragglers::add));
        stragglers.sort(
                comparingLong(each -> -each.cost().nanos() * each.cost().steps().size()));
        List<String> notes = new ArrayList<>(suspects.notes());
        Gaps.distantClocks(cluster, clocks).ifPresent(notes::add);
        if (gaps.isEmpty()
                && cluster.descriptions().stream()
                        .allMatch(each -> each.argument("world_size") == 0
                                && each.groups().isEmpty())) {
            notes.add(
                    "The profiles do not record the job's size, so ranks after the last one here would not be missed.");
        }
        if (!weak.couldJudge() && !suspects.compared().isEmpty()) {
            notes.add(
                    "The profiles time no two links or groups alike, so a link that is slow in every step would be missed.");
        }
        return new Verdict(
                basis,
                question.threshold(),
                stragglers,
                links,
                suspects.compared().size(),
                few(Stream.of(
                        mixture.stream().toList(),
                        skipped.get(),
                        gaps,
                        Gaps.uncompared(cluster, layout, suspects.compared()).stream()
                                .toList(),
                        suspects.gaps())),
                notes);
    }

    /** A thousand ranks may each lack the same. */
    private static List<String> few(Stream<List<String>> kinds) {
        return kinds.flatMap(kind -> kind.size() <= 6
                        ? kind.stream()
                        : Stream.concat(
                                kind.stream().limit(5), Stream.of("And " + (kind.size() - 5) + " more of that kind.")))
                .toList();
    }
}
