package checkrun.profiling.recipe.breakdown;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import checkrun.profiling.capture.Rank;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.measure.Numbers;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** One model's modules on an NPU beside the same on a GPU. */
public final class CalibrateNpuGpu implements Recipe {
    private static final String BLANK = " ";
    private static final List<String> SIDE = List.of(
            "Op Name",
            "Op Count",
            "Kernel List",
            "Total Kernel Duration(us)",
            "Total Kernel Duration(%)",
            "Avg Kernel Duration(us)");

    /** The operators of both sides that belong to one module. */
    private record Match(List<ModuleRow> npu, List<ModuleRow> gpu) {}

    @Override
    public void run(Job job) {
        Path file = job.options().gpuBaseline();
        if (file == null || !Files.isRegularFile(file)) {
            throw ProfileException.badInput(
                    file == null
                            ? "calibrate_npu_gpu needs --baseline_profiling_path, an Nsight Systems export in SQLite form"
                            : "--baseline_profiling_path: there is no file " + file);
        }
        Map<Integer, Collection<ModuleRow>> devices = NsightModules.of(file);
        Job paired = job.where(rank -> devices.containsKey(Math.max(0, rank.id())));
        if (paired.capture().ranks().isEmpty()) {
            throw ProfileException.unusable(
                    file,
                    devices.isEmpty()
                            ? "it has no kernel inside an NVTX range that names a module"
                            : "its devices are " + Rank.spelled(devices.keySet())
                                    + ", and no rank has one of those numbers");
        }
        paired.eachProfile(ModuleTree::of, (rank, npu) -> {
            Collection<ModuleRow> gpu = devices.getOrDefault(Math.max(0, rank.id()), List.of());
            job.add(compared(
                    rank.id(), collapsed(npu), collapsed(gpu), job.options().fuzzyThreshold()));
            if (job.options().intermediateResults()) {
                job.add(intermediate("NPU", rank, npu), intermediate("GPU", rank, gpu));
            }
        });
    }

    private static Table intermediate(String side, Rank rank, Collection<ModuleRow> rows) {
        Table table = new Table(
                side + "ProfileRank" + rank.id(),
                side.toLowerCase(Locale.ROOT) + "_profile_" + rank.id() + ".xlsx",
                ModuleRow.COLUMNS);
        rows.forEach(row -> table.add(row.cells()));
        return table;
    }

    /** One row for each operator of a module, by falling time. */
    private static List<ModuleRow> collapsed(Collection<ModuleRow> rows) {
        return rows.stream()
                .collect(groupingBy(
                        row -> List.of(row.parent(), row.module(), row.operator()), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .map(same -> new ModuleRow(
                        same.get(0).parent(),
                        same.get(0).module(),
                        same.get(0).operator(),
                        same.stream().map(ModuleRow::kernels).collect(joining(", ")),
                        total(same),
                        same.stream().mapToDouble(ModuleRow::mean).average().orElse(0),
                        same.stream().mapToInt(ModuleRow::count).sum()))
                .sorted(comparingDouble(row -> -row.total()))
                .toList();
    }

    private static double total(List<ModuleRow> rows) {
        return rows.stream().mapToDouble(ModuleRow::total).sum();
    }

    private static String key(ModuleRow row) {
        return row.parent() + "/" + row.module();
    }

    private static String npuKey(ModuleRow row) {
        return key(row).replace("Ascend", "");
    }

    private static Table compared(int rank, List<ModuleRow> npu, List<ModuleRow> gpu, double threshold) {
        Map<String, Match> matches = new TreeMap<>();
        Function<String, Match> match =
                key -> matches.computeIfAbsent(key, absent -> new Match(new ArrayList<>(), new ArrayList<>()));
        gpu.forEach(row -> match.apply(key(row)).gpu().add(row));
        List<String> gpuKeys = List.copyOf(matches.keySet());
        Map<String, String> nearest = new HashMap<>();
        npu.forEach(row -> match.apply(nearest.computeIfAbsent(npuKey(row), key -> nearest(key, gpuKeys, threshold)))
                .npu()
                .add(row));
        Table table = new Table(
                "CompareProfileReportRank" + rank,
                "compare_profile_report_" + rank + ".xlsx",
                "(GPU) Parent Module",
                "(GPU) Module",
                "(NPU) Parent Module",
                "(NPU) Module",
                "Match Type",
                SIDE.stream().map(name -> "(NPU) " + name).toList(),
                SIDE.stream().map(name -> "(GPU) " + name).toList(),
                "(NPU/GPU) Module Time Ratio",
                "(NPU-GPU,us) Module Time Diff");
        matches.forEach((key, both) -> {
            boolean paired = !both.npu().isEmpty() && !both.gpu().isEmpty();
            for (int i = 0; i < Math.max(both.npu().size(), both.gpu().size()); i++) {
                String type = both.npu().isEmpty()
                        ? BLANK
                        : npuKey(both.npu().get(Math.min(i, both.npu().size() - 1)))
                                        .equals(key)
                                ? "rule"
                                : "fuzzy";
                table.add(
                        place(both.gpu(), i),
                        place(both.npu(), i),
                        type,
                        figures(both.npu(), i, total(npu)),
                        figures(both.gpu(), i, total(gpu)),
                        paired
                                ? List.of(
                                        Numbers.rounded(total(both.npu()) / total(both.gpu()), 2),
                                        (total(both.npu()) - total(both.gpu())) / 1000)
                                : List.of(BLANK, BLANK));
            }
        });
        return table;
    }

    /** The key itself if no other is near enough. */
    private static String nearest(String key, List<String> candidates, double threshold) {
        if (threshold == 0 || candidates.contains(key)) {
            return key;
        }
        return candidates.stream()
                .map(each -> Map.entry(each, Similarity.of(each, key)))
                .filter(each -> each.getValue() >= threshold)
                .max(Map.Entry.<String, Double>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(key);
    }

    private static List<String> place(List<ModuleRow> rows, int i) {
        ModuleRow row = rows.isEmpty() ? null : rows.get(Math.min(i, rows.size() - 1));
        return row == null ? List.of(BLANK, BLANK) : List.of(row.parent(), row.module());
    }

    private static List<Object> figures(List<ModuleRow> rows, int i, double whole) {
        if (i >= rows.size()) {
            return Collections.nCopies(SIDE.size(), BLANK);
        }
        ModuleRow row = rows.get(i);
        return List.of(
                row.operator(),
                row.count(),
                row.kernels(),
                row.total() / 1000,
                String.format(Locale.ROOT, "%.2f%%", 100 * row.total() / whole),
                row.mean() / 1000);
    }
}
