package checkrun.profiling.recipe;

import checkrun.profiling.measure.Sample;
import checkrun.profiling.output.Table;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Durations gathered under keys, each of which is the leading cells of a table's row. */
public final class Samples {
    private final Map<List<String>, Sample> byKey = new LinkedHashMap<>();

    /** The original drops rows with a null in their key. */
    public void add(int rank, long value, String... key) {
        if (Arrays.stream(key).noneMatch(String::isEmpty)) {
            byKey.computeIfAbsent(List.of(key), absent -> new Sample()).add(rank, value);
        }
    }

    public void addAll(Samples other) {
        other.byKey.forEach((key, sample) ->
                byKey.computeIfAbsent(key, absent -> new Sample()).addAll(sample));
    }

    public void forEach(BiConsumer<List<String>, Sample> action) {
        byKey.forEach(action);
    }

    /** Adds the rows: the key, the statistics, and then any further cells. */
    public Table into(Table table, Object... further) {
        byKey.forEach((key, sample) -> table.add(key, sample.statistics(), List.of(further)));
        return table;
    }
}
