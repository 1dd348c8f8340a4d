package checkrun.analysis;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where checkrun's tables differ from the original's on purpose, as docs/recipes.md lists. RecipesTest has the right values. */
final class Departures {
    private static final Pattern LAST_FIGURE = Pattern.compile("(.*) ([\\d.]+) us");

    private final List<Map<String, String>> original;
    private final List<Map<String, String>> ours;

    private Departures(List<Map<String, String>> original, List<Map<String, String>> ours) {
        this.original = original;
        this.ours = ours;
    }

    /** Rewrites the original's rows to the right values, or takes from both sides what cannot be compared. */
    static void apply(String name, List<Map<String, String>> original, List<Map<String, String>> ours) {
        Departures both = new Departures(original, ours);
        switch (name.substring(name.lastIndexOf('/') + 1)
                .replaceFirst("^rank\\d+_ascend_pt\\.", "")
                .replace(".csv", "")) {
            case "RankDeviceMap" ->
                both.change("profilePath", path -> Path.of(path).getFileName().toString());
            case "HcclGroupNameMap" -> both.change("Ranks", ranks -> sorted(ranks, ";"));
            case "CannApiSum" ->
                Stream.of("minRank", "maxRank").forEach(column -> both.change(column, ranks -> sorted(ranks, ", ")));
            case "COMMUNICATION_OP" -> both.change("opId", id -> "");
            case "SlowLinkSum" ->
                Stream.of("maxRank", "minRank")
                        .forEach(column -> both.change(column, rank -> "in group " + Integer.parseInt(rank) / 4));
            case "SlowOpStats", "slow_op_stats" ->
                original.forEach(
                        row -> row.replaceAll((column, value) -> column.endsWith("Ns") || column.endsWith("(Us)")
                                ? String.valueOf(Double.parseDouble(value) * 1000)
                                : value));
            case "CommunicationBottleneck" ->
                both.change("reason", text -> text.replace("0.05%", "5%").replaceAll("op \\S+, diff \\S+", "op"));
            case "FreeAnalysis" -> both.gaps("rankId", "duration(us)", "reason");
            case "free_analysis" -> both.gaps("Rank ID", "Duration(us)", "Reason");
            case "kernel_details" -> both.change("task_wait_time", time -> "");
            case "api_statistic" -> both.calls();
            case "MSTXMarkStats" -> both.marks();
            case "MSTXAllFrameworkStats", "MSTXAllDeviceStats" -> both.markStatistics();
            default -> {}
        }
    }

    /** The original's times pass through doubles here, which hold an epoch time to 256 ns. */
    static double slack(String name, String column) {
        if (name.contains("MSTX") && (name.contains("Device") || column.startsWith("Device"))) {
            return column.equals("SumNs")
                    ? 8 * 256
                    : column.endsWith("Ns") ? 256 : column.startsWith("Dispersion") ? 0.001 : 0;
        }
        return column.toLowerCase(Locale.ROOT).contains("idle") && column.endsWith("(us)") || column.equals("figure")
                ? 0.5
                : 0;
    }

    private static String sorted(String list, String separator) {
        return Arrays.stream(list.split(separator)).sorted().collect(joining(separator));
    }

    private Stream<Map<String, String>> rows() {
        return Stream.concat(original.stream(), ours.stream());
    }

    private void change(String column, UnaryOperator<String> change) {
        rows().forEach(row -> row.compute(column, (key, value) -> change.apply(value)));
    }

    /** Gaps that tie for a rank's last place are chosen by chance, and the original gives up where a mark ties with a kernel. */
    private void gaps(String rank, String duration, String reason) {
        Map<String, Double> shortest = original.stream()
                .collect(toMap(row -> row.get(rank), row -> Double.valueOf(row.get(duration)), Math::min));
        Function<Map<String, String>, List<String>> key = row ->
                List.of(row.get(rank), row.values().stream().skip(1).findFirst().orElseThrow());
        Set<List<String>> skipped = original.stream()
                .filter(row -> row.get(reason).startsWith("Skip"))
                .map(key)
                .collect(toSet());
        rows().forEach(row -> {
            Matcher figure = LAST_FIGURE.matcher(row.get(reason));
            if (Double.valueOf(row.get(duration)).equals(shortest.get(row.get(rank))) && shortest.get(row.get(rank)) < 3
                    || skipped.contains(key.apply(row))) {
                row.replaceAll((column, value) -> column.equals(rank) || column.equals(duration) ? value : "");
            } else if (figure.matches()) {
                row.put(reason, figure.group(1));
                row.put("figure", figure.group(2));
            }
            row.putIfAbsent("figure", "");
        });
    }

    /** The original times the device's tasks, and so lists only the calls that have some. */
    private void calls() {
        Set<String> names = original.stream().map(row -> row.get("API Name")).collect(toSet());
        ours.removeIf(row -> !names.contains(row.get("API Name")));
        rows().forEach(row -> row.keySet().retainAll(Set.of("API Name")));
    }

    /** The original gives a pair of marks no time in the framework or on the device, which shifts the shares too. */
    private void marks() {
        rows().forEach(row -> {
            row.keySet().removeAll(Set.of("index", "DeviceDurationRatio(%)"));
            if (row.get("Name").equals("iteration")) {
                row.replaceAll(
                        (column, value) -> column.startsWith("Framework") || column.startsWith("Device") ? "" : value);
            }
        });
    }

    private void markStatistics() {
        rows().forEach(row -> row.replaceAll((column, value) -> row.get("Name").equals("iteration")
                                && !Set.of("Name", "Count", "StepId").contains(column)
                        // Rounding to 256 ns makes ties.
                        || column.endsWith("Rank")
                ? ""
                : value));
    }
}
