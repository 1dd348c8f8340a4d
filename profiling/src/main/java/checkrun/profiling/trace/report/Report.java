package checkrun.profiling.trace.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import checkrun.profiling.file.JsonFile;
import checkrun.profiling.html.SinglePage;
import checkrun.profiling.output.Drafts;
import checkrun.profiling.trace.record.Slice;
import checkrun.profiling.trace.record.Statistics;
import checkrun.profiling.trace.record.TraceWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A trace's findings and its page. */
public record Report(Statistics statistics, List<Finding> findings, List<Slice> slices, long events) {
    public static final String FILE = "trace_report.html";

    /** Of each kind of event, on the page's timeline. */
    public static final int SLICES = 12_000;

    public static Report of(Statistics statistics, List<Slice> slices, long events) {
        return new Report(statistics, Findings.in(statistics), slices, events);
    }

    public void write(Path file, Drafts drafts) {
        Map<String, Integer> names = new LinkedHashMap<>();
        Map<List<Object>, List<Object>> tracks = new TreeMap<>(comparing((List<Object> key) -> (Long) key.get(0))
                .thenComparing(key -> key.get(1).toString()));
        for (Slice slice : slices) {
            names.putIfAbsent(slice.name(), names.size());
            tracks.computeIfAbsent(List.of(slice.process(), slice.track()), key -> new ArrayList<>())
                    .add(List.of(
                            slice.kind().category(),
                            requireNonNull(names.get(slice.name())),
                            BigDecimal.valueOf(slice.start() / 100, 1),
                            BigDecimal.valueOf(slice.duration() / 100, 1)));
        }
        String data = TraceWriter.json(JsonFile.object(
                "statistics",
                statistics,
                "findings",
                findings,
                "names",
                names.keySet(),
                "shown",
                slices.size(),
                "events",
                events,
                "labels",
                statistics.processes().stream()
                        .collect(toMap(
                                each -> each.identity().id(),
                                each -> each.identity().label(),
                                (first, later) -> first)),
                "tracks",
                tracks.entrySet().stream()
                        .map(each -> JsonFile.object(
                                "process",
                                each.getKey().get(0),
                                "name",
                                each.getKey().get(1),
                                "events",
                                each.getValue()))
                        .toList()));
        drafts.append(
                file,
                out -> out.write(
                        SinglePage.of(Report.class, List.of("flame.js", "timeline.js", "views.js", "page.js"), data)
                                .getBytes(UTF_8)));
    }
}
