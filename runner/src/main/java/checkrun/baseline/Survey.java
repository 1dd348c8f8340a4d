package checkrun.baseline;

import static java.util.Objects.requireNonNull;

import checkrun.record.Result;
import checkrun.record.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a run of collect.yaml found, by setting. It is part of the command's JSON: fields may be added, never changed. */
public record Survey(List<Setting> settings) {
    private static final double TOLERANCE = 0.01;

    /** @param differs whether the hosts that could be read disagree, where like nodes would not */
    public record Setting(String name, boolean differs, List<Reading> values) {}

    /**
     * One value and the hosts that have it.
     *
     * @param value null if it could not be read
     * @param expected what the baseline asks for, if this does not meet it
     */
    public record Reading(@Nullable String value, @Nullable String expected, List<String> hosts) {}

    /** A host that was not reached has no readings. */
    public static Survey of(Verdict verdict, Catalogue catalogue) {
        Map<String, Map<String, @Nullable Object>> facts = new LinkedHashMap<>();
        Map<List<String>, @Nullable String> expected = new HashMap<>();
        for (Result result : verdict.results()) {
            if (!result.facts().isEmpty()) {
                facts.computeIfAbsent(result.host(), host -> new HashMap<>()).putAll(result.facts());
            }
            if (result.check().equals("baseline")) {
                result.findings()
                        .forEach(finding ->
                                expected.put(Arrays.asList(result.host(), finding.device()), finding.expected()));
            }
        }
        List<Setting> settings = new ArrayList<>();
        catalogue.settings().forEach((name, kind) -> {
            Map<List<@Nullable String>, Reading> readings = new LinkedHashMap<>();
            facts.forEach((host, own) -> {
                String value = own.get(name) instanceof String text ? text : null;
                String wanted = expected.get(List.of(host, name));
                readings.computeIfAbsent(
                                Arrays.asList(value, wanted), key -> new Reading(value, wanted, new ArrayList<>()))
                        .hosts()
                        .add(host);
            });
            List<Reading> commonestFirst = readings.values().stream()
                    .sorted(Comparator.comparingInt(reading -> -reading.hosts().size()))
                    .toList();
            settings.add(new Setting(
                    name,
                    kind != Catalogue.Kind.OWN
                            && agreed(commonestFirst, kind).isEmpty()
                            && texts(commonestFirst).size() > 1,
                    commonestFirst));
        });
        return new Survey(settings);
    }

    public List<String> unreadable() {
        return settings.stream()
                .filter(setting -> setting.values().isEmpty()
                        || setting.values().stream().anyMatch(reading -> reading.value() == null))
                .map(Setting::name)
                .toList();
    }

    public List<String> differing() {
        return settings.stream().filter(Setting::differs).map(Setting::name).toList();
    }

    /** The baseline that these hosts meet. None of their settings may be unreadable or differing. */
    public Baseline baseline(Catalogue catalogue) {
        Map<String, List<Baseline.Alternative>> rules = new LinkedHashMap<>();
        for (Setting setting : settings) {
            Catalogue.Kind kind = requireNonNull(catalogue.settings().get(setting.name()));
            if (kind != Catalogue.Kind.OWN) {
                rules.put(setting.name(), List.of(agreed(setting.values(), kind).orElseThrow()));
            }
        }
        return new Baseline(rules);
    }

    private static List<String> texts(List<Reading> readings) {
        return readings.stream()
                .map(Reading::value)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    private static Optional<Baseline.Alternative> agreed(List<Reading> readings, Catalogue.Kind kind) {
        List<String> texts = texts(readings);
        if (kind != Catalogue.Kind.APPROXIMATE
                || texts.isEmpty()
                || !texts.stream().allMatch(text -> text.matches("[1-9]\\d{0,14}"))) {
            return texts.size() == 1 ? Optional.of(new Baseline.Exact(texts.get(0))) : Optional.empty();
        }
        LongSummaryStatistics spread = texts.stream().mapToLong(Long::parseLong).summaryStatistics();
        long slack = (long) (spread.getMax() * TOLERANCE);
        Map<String, String> bounds = new LinkedHashMap<>();
        bounds.put("min", String.valueOf(spread.getMax() - slack));
        bounds.put("max", String.valueOf(spread.getMin() + slack));
        return spread.getMax() - spread.getMin() <= slack ? Optional.of(new Baseline.Range(bounds)) : Optional.empty();
    }
}
