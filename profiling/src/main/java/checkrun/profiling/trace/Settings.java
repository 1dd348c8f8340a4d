package checkrun.profiling.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import checkrun.profiling.file.JsonFile;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.file.Tree;
import checkrun.profiling.trace.record.OutputMode;
import checkrun.profiling.trace.record.Probe;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a capture is to do: the flags of {@code trace run}, and the keys of its configuration file.
 *
 * @param pids none for the processes on the cards
 * @param output null for a new folder
 */
public record Settings(
        int seconds,
        List<Integer> pids,
        Set<Probe> probes,
        int hertz,
        OutputMode mode,
        boolean report,
        int megabytes,
        @Nullable String output) {
    public static final Settings DEFAULT =
            new Settings(10, List.of(), Set.of(Probe.PYSTACK), 200, OutputMode.FULL, false, 1000, null);

    /** As a configuration file has them. */
    public Map<String, @Nullable Object> keys() {
        Map<String, @Nullable Object> keys = JsonFile.object("duration", seconds, "pids", pids);
        Arrays.stream(Probe.values()).forEach(probe -> keys.put(probe.key(), probes.contains(probe)));
        keys.putAll(JsonFile.object(
                "pystack_hz",
                hertz,
                "output_mode",
                mode.name().toLowerCase(Locale.ROOT),
                "report",
                report,
                "max_mb",
                megabytes,
                "output",
                output));
        return keys;
    }

    /** With those of a configuration file. */
    public Settings with(Path file, String text) {
        Map<String, @Nullable Object> given = new LinkedHashMap<>();
        try {
            JsonFile.read(file, new ByteArrayInputStream(text.getBytes(UTF_8)), json -> {
                json.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION).enable(JsonParser.Feature.ALLOW_COMMENTS);
                boolean object = json.currentToken() == JsonToken.START_OBJECT;
                JsonFile.fields(json, key -> given.put(key, JsonFile.value(json)));
                if (!object || json.nextToken() != null) {
                    throw ProfileException.unusable(file, "expected one JSON object, as 'checkrun trace init' writes");
                }
                return true;
            });
        } catch (ProfileException e) {
            throw ProfileException.badInput(e.getMessage());
        }
        return with(given, key -> file + ": " + key);
    }

    /** @param origin names where a key's value came from */
    public Settings with(Map<String, @Nullable Object> given, UnaryOperator<String> origin) {
        Map<String, @Nullable Object> all = keys();
        given.forEach((key, value) -> {
            if (!all.containsKey(key)) {
                throw ProfileException.badInput(
                        origin.apply(key) + ": there is no such key; there are " + String.join(", ", all.keySet()));
            }
            all.put(key, value);
        });
        Values values = new Values(new Tree(all), origin);
        Set<Probe> chosen = Arrays.stream(Probe.values())
                .filter(probe -> values.truth(probe.key()))
                .collect(toSet());
        OutputMode chosenMode = Arrays.stream(OutputMode.values())
                .filter(each -> each.name()
                        .equalsIgnoreCase(values.tree().get("output_mode").text()))
                .findFirst()
                .orElseThrow(() -> values.wrong("output_mode", "full, detect or hybrid"));
        Object folder = all.get("output");
        if (folder != null && !(folder instanceof String text && !text.isBlank())) {
            throw values.wrong("output", "a folder");
        }
        return new Settings(
                values.number("duration", 3600, "seconds"),
                values.pids(),
                chosen,
                values.number("pystack_hz", 1000, "samples a second"),
                chosenMode,
                values.truth("report"),
                values.number("max_mb", 100_000, "megabytes"),
                (String) folder);
    }

    private record Values(Tree tree, UnaryOperator<String> origin) {
        ProfileException wrong(String key, String expected) {
            return ProfileException.badInput(origin.apply(key) + ": expected " + expected + ", not "
                    + JsonFile.text(tree.get(key).value()));
        }

        boolean truth(String key) {
            if (tree.get(key).value() instanceof Boolean value) {
                return value;
            }
            throw wrong(key, "true or false");
        }

        int number(String key, int most, String unit) {
            String text =
                    tree.get(key).text().strip().replaceFirst(key.equals("duration") ? "(\\.0+)? ?s?$" : "\\.0+$", "");
            if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < 1 || Integer.parseInt(text) > most) {
                throw wrong(key, "1 to " + most + " " + unit);
            }
            return Integer.parseInt(text);
        }

        /** A list, or text with commas or white space, as pgrep prints it. */
        List<Integer> pids() {
            Tree pids = tree.get("pids");
            String text = pids.value() instanceof List<?>
                    ? pids.items().stream().map(Tree::text).collect(joining(","))
                    : pids.text();
            List<String> words = Arrays.stream(text.split("[,，\\s]+"))
                    .filter(word -> !word.isEmpty())
                    .toList();
            if (!words.stream().allMatch(word -> word.matches("[1-9]\\d{0,6}"))) {
                throw wrong("pids", "process ids");
            }
            return words.stream().map(Integer::valueOf).distinct().toList();
        }
    }
}
