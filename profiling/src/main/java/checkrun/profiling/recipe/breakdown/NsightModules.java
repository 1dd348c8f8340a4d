package checkrun.profiling.recipe.breakdown;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import checkrun.profiling.file.Database;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Device time by module in an Nsight Systems export, from the NVTX ranges that were open at each launch. */
final class NsightModules {
    private static final Pattern MODULE = Pattern.compile("Qwen|Attention|Linear|RMSNorm|Embedding|Sampler|Logits");
    private static final String EVENTS = """
            SELECT start, 0 AS launch, end, globalTid, coalesce(text, (SELECT value FROM StringIds WHERE id = textId)), 0, 0
            FROM NVTX_EVENTS WHERE eventType = 59 AND end IS NOT NULL
            UNION ALL
            SELECT r.start, 1, r.start, r.globalTid, (SELECT value FROM StringIds WHERE id = k.demangledName), k.deviceId, k.end - k.start
            FROM CUPTI_ACTIVITY_KIND_RUNTIME r JOIN CUPTI_ACTIVITY_KIND_KERNEL k ON r.correlationId = k.correlationId %s
            ORDER BY 1, 2, 3 DESC""";

    private record Range(String name, long end) {}

    private NsightModules() {}

    /** By device, which stands for the rank. */
    static Map<Integer, Collection<ModuleRow>> of(Path file) {
        Map<Long, List<Range>> threads = new HashMap<>();
        Map<Integer, Map<List<String>, ModuleRow>> devices = new TreeMap<>();
        try (Database db = Database.read(file)) {
            db.require(
                    "export it with 'nsys export --type sqlite' from a capture with --trace=cuda,nvtx",
                    "NVTX_EVENTS",
                    "StringIds",
                    "CUPTI_ACTIVITY_KIND_RUNTIME",
                    "CUPTI_ACTIVITY_KIND_KERNEL");
            // Each process counts its own correlation ids. A thread's id is the low 24 bits.
            String sameProcess = db.columns("CUPTI_ACTIVITY_KIND_KERNEL").contains("globalPid")
                    ? "AND r.globalTid >> 24 = k.globalPid >> 24"
                    : "";
            db.each(EVENTS.formatted(sameProcess), row -> {
                List<Range> open = threads.computeIfAbsent(row.whole(3), key -> new ArrayList<>());
                open.removeIf(range -> range.end() < row.whole(0));
                if (row.whole(1) == 0) {
                    open.add(new Range(row.text(4), row.whole(2)));
                } else {
                    kernel(open, row.text(4), row.real(6))
                            .ifPresent(
                                    kernel -> devices.computeIfAbsent((int) row.whole(5), key -> new LinkedHashMap<>())
                                            .merge(
                                                    List.of(
                                                            kernel.parent(),
                                                            kernel.module(),
                                                            kernel.operator(),
                                                            kernel.kernels()),
                                                    kernel,
                                                    ModuleRow::plus));
                }
            });
        }
        return devices.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, each -> each.getValue().values()));
    }

    private static Optional<ModuleRow> kernel(List<Range> open, String name, double duration) {
        List<String> modules = open.stream()
                .map(Range::name)
                .filter(each -> MODULE.matcher(each).find())
                .toList();
        if (modules.isEmpty()) {
            return Optional.empty();
        }
        String operator = open.stream()
                .map(Range::name)
                .filter(each -> each.contains("::"))
                .reduce("None", (outer, inner) -> inner.split(",", -1)[0]);
        String parent = modules.subList(0, modules.size() - 1).stream()
                .map(each -> "/" + each)
                .collect(joining());
        return Optional.of(
                new ModuleRow(parent, modules.get(modules.size() - 1), operator, name, duration, duration, 1));
    }
}
