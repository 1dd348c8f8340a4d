package checkrun.culprit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What like hardware reaches. */
public final class Medians {
    /** With two measurements nothing says which is the odd one. */
    public static final int MIN_MEASUREMENTS = 3;

    public record Median(double value, int count) {}

    private final Map<String, List<Double>> kinds = new HashMap<>();
    private final Map<String, Optional<Median>> known = new HashMap<>();

    public void add(String kind, double value) {
        kinds.computeIfAbsent(kind, key -> new ArrayList<>()).add(value);
        known.remove(kind);
    }

    public Optional<Median> of(String kind) {
        return known.computeIfAbsent(
                kind,
                key -> Optional.of(kinds.getOrDefault(kind, List.of()).stream()
                                .sorted()
                                .toList())
                        .filter(sorted -> sorted.size() >= MIN_MEASUREMENTS)
                        .map(sorted -> new Median(
                                (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2,
                                sorted.size())));
    }
}
