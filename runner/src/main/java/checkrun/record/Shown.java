package checkrun.record;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The facts under {@code show} that reports know by name. docs/reports.md has their shapes. */
public final class Shown {
    public static final String CARDS = "card_ids";
    public static final String LINKS = "card_links";
    public static final String CURVE = "curve";
    public static final String ADDRESS = "training_address";
    public static final String HOSTNAME = "node_name";
    public static final String ENV = "collective_env";
    public static final String PEER_ENV = "peer_collective_env";

    /** They have views of their own, and would crowd a listing. */
    public static final Set<String> UNLISTED = Set.of(CARDS, LINKS, CURVE, ADDRESS, HOSTNAME, ENV, PEER_ENV);

    private Shown() {}

    /** By host, the last value that each fact had. */
    public static Map<String, Map<String, Object>> byHost(List<Result> results) {
        Map<String, Map<String, Object>> hosts = new LinkedHashMap<>();
        results.forEach(result -> result.facts().forEach((name, value) -> {
            if (value != null) {
                hosts.computeIfAbsent(result.host(), host -> new LinkedHashMap<>())
                        .put(name, value);
            }
        }));
        return hosts;
    }

    /** The maps of a fact that is a list of them; a user's check may show anything under these names. */
    public static List<Map<?, ?>> rows(@Nullable Object fact) {
        return fact instanceof List<?> items
                ? items.stream()
                        .filter(Map.class::isInstance)
                        .<Map<?, ?>>map(item -> (Map<?, ?>) item)
                        .toList()
                : List.of();
    }
}
