package checkrun.report;

import checkrun.record.Ruling;
import checkrun.record.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Rulings that read the same, such as those of a link's two ends. */
public record Reasoning(String stage, Ruling.Answer answer, String reason, List<String> hosts) {
    /** What concerns the whole fleet comes first, and the cleared last. */
    public static List<Reasoning> of(Verdict run) {
        Map<List<Object>, Reasoning> same = new LinkedHashMap<>();
        run.rulings()
                .forEach(ruling -> same.computeIfAbsent(
                                List.of(ruling.stage(), ruling.answer(), ruling.reason()),
                                key -> new Reasoning(
                                        ruling.stage(), ruling.answer(), ruling.reason(), new ArrayList<>()))
                        .hosts()
                        .addAll(Stream.ofNullable(ruling.host()).toList()));
        return same.values().stream()
                .sorted(Comparator.comparing((Reasoning one) -> !one.hosts().isEmpty())
                        .thenComparing(Reasoning::answer))
                .toList();
    }
}
