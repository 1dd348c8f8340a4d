package checkrun.history;

import static java.util.Objects.requireNonNull;

import checkrun.input.Source;
import checkrun.record.Evidence;
import checkrun.record.EvidenceFile;
import checkrun.record.Json;
import checkrun.record.Recipe;
import checkrun.record.RunRecord;
import checkrun.record.Shown;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Applies pseudonyms to the parts of a record that come from the site, and leaves its structure as it is. */
public final class Disguise {
    public static final Disguise NONE = new Disguise(UnaryOperator.identity());

    private static final Set<String> STRUCTURE = Set.of(
            "id",
            "version",
            "started",
            "sha256",
            "stages",
            "basis",
            "replay_of",
            "given",
            "stage",
            "check",
            "status",
            "severity",
            "part",
            "ending",
            "metrics",
            "expires",
            "min_ready",
            "answer",
            "pairing",
            "rerun_of",
            "earlier",
            "rate");
    private static final Set<String> DATA =
            Set.of("vars", "spellings", "facts", "item", "env", "files", "labels", "values");

    private final UnaryOperator<String> mask;

    private Disguise(UnaryOperator<String> mask) {
        this.mask = mask;
    }

    /**
     * Learns from all hosts, since the output of one names others.
     *
     * @param more text that the user wants masked too
     */
    public static Disguise learn(RunRecord record, List<String> more) throws IOException {
        Pseudonyms pseudonyms = new Pseudonyms();
        record.header().hosts().forEach(host -> pseudonyms.host(host.name(), host.index() + 1));
        record.header().policy().waivers().forEach(waiver -> waiver.hosts().forEach(pseudonyms::machine));
        record.header().hosts().forEach(host -> pseudonyms.machine(host.address()));
        more.forEach(pseudonyms::text);
        Shown.byHost(record.results()).values().forEach(facts -> {
            pseudonyms.machine(facts.getOrDefault(Shown.HOSTNAME, "").toString());
            Shown.rows(facts.get(Shown.CARDS)).stream()
                    .map(card -> card.get("serial"))
                    .filter(Objects::nonNull)
                    .forEach(serial -> pseudonyms.serial(serial.toString()));
        });
        EvidenceFile file = new EvidenceFile(record);
        for (EvidenceFile.Entry entry : file.entries()) {
            entry.sides().forEach(side -> pseudonyms.machine(side.node()));
            Evidence evidence = file.read(entry);
            pseudonyms.findSerials(evidence.stdout() + "\n" + evidence.stderr());
        }
        return new Disguise(pseudonyms::mask);
    }

    public String of(String text) {
        return mask.apply(text);
    }

    <T> T of(T value, Class<T> type) {
        return Json.convert(requireNonNull(walk(Json.plain(value), false)), type);
    }

    Recipe of(Recipe recipe) {
        UnaryOperator<String> path = name -> name.startsWith(Source.BUILT_IN) ? name : of(name);
        Map<String, String> files = new LinkedHashMap<>();
        recipe.files()
                .forEach((name, text) ->
                        files.put(path.apply(name), name.startsWith(Source.BUILT_IN) ? text : of(text)));
        return new Recipe(
                path.apply(recipe.root()),
                recipe.prologue(),
                recipe.hostStagesOnly(),
                recipe.leftOut(),
                recipe.otherCards().stream().map(mask).toList(),
                files);
    }

    private @Nullable Object walk(@Nullable Object value, boolean data) {
        if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> masked = new LinkedHashMap<>();
            map.forEach((key, inner) -> masked.put(
                    data ? of(key.toString()) : key.toString(),
                    !data && STRUCTURE.contains(key.toString())
                            ? inner
                            : walk(inner, data || DATA.contains(key.toString()))));
            return masked;
        }
        if (value instanceof List<?> items) {
            return items.stream()
                    .<@Nullable Object>map(item -> walk(item, data))
                    .toList();
        }
        return value instanceof String text ? of(text) : value;
    }
}
