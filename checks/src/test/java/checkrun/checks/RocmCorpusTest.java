package checkrun.checks;

import checkrun.checks.parser.UnreadableException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The captures of rocm-smi and hy-smi. */
class RocmCorpusTest {
    /** The index's names for each fact of a card. */
    private static final Map<String, String> NAMES = Map.ofEntries(
            Map.entry("/temperatures/edge", "Temp edgeC"),
            Map.entry("/temperatures/junction", "junctionC tempC"),
            Map.entry("/power_w", "AvgPwr powerW"),
            Map.entry("/power_cap_w", "PwrCap powerCapW"),
            Map.entry("/perf", "Perf"),
            Map.entry("/mode", "Mode"),
            Map.entry("/vram_pct", "VRAM% vramPct"),
            Map.entry("/use_pct", "DCU% HCU% usePct gpuPct gpuUsePct"),
            Map.entry("/decode_pct", "Dec%"),
            Map.entry("/encode_pct", "Enc%"),
            Map.entry("/model", "series"),
            Map.entry("/vendor", "vendor"),
            Map.entry("/device_id", "deviceId"),
            Map.entry("/total_mib", "vramTotalMiB"),
            Map.entry("/used_mib", "vramUsedMiB"),
            Map.entry("/gtt_mib", "gttTotalMiB"),
            Map.entry("/sclk_mhz", "sclkMhz"),
            Map.entry("/mclk_mhz", "mclkMhz"),
            Map.entry("/pcie_speed", "pcieGTs"),
            Map.entry("/pcie_width", "pcieWidth"));

    @TestFactory
    Stream<DynamicTest> everyCaptureGivesItsFacts() throws IOException {
        return Corpus.tests(Set.of("rocm-smi", "hy-smi"), RocmCorpusTest::terms);
    }

    private static Map<String, Object> terms(String file, String text) throws UnreadableException {
        JsonNode facts = Corpus.facts(file.split("/")[0], text);
        List<JsonNode> cards = facts.get("gpus").valueStream().toList();
        Map<String, Object> terms = new HashMap<>();
        NAMES.forEach((fact, names) -> {
            List<Object> values = cards.stream()
                    .<Object>map(card -> card.at(fact).isMissingNode() ? "N/A" : card.at(fact))
                    .toList();
            Stream.of(names.split(" ")).forEach(name -> terms.put(name, values));
        });
        terms.put("cards", cards.size());
        terms.put("gpus", cards.size());
        terms.put("label", facts.path("label").asText());
        terms.put("driver", facts.path("driver").asText());
        terms.put(
                "linkType",
                cards.stream().flatMap(card -> card.get("links").valueStream()).toList());
        terms.put(
                "allAccessible",
                cards.stream()
                        .flatMap(card -> card.get("access").valueStream())
                        .map(cell -> cell.asText().equals("TRUE"))
                        .toList());
        terms.put("validJson", isJson(text));
        terms.put("otherKeys", facts.has("driver") ? List.of("system") : List.of());
        // For whole JSON files the index keeps the tool's spelling of numbers.
        if (file.endsWith(".json")) {
            terms.put(
                    "edgeC",
                    cards.stream()
                            .map(card -> card.at("/temperatures/edge").asText())
                            .toList());
            terms.put(
                    "gpuUsePct",
                    cards.stream()
                            .map(card -> "" + card.get("use_pct").asLong())
                            .toList());
            JsonNode card = cards.get(0);
            terms.put(
                    "card0",
                    Map.of(
                            "Card Series", card.get("model"),
                            "Temperature (Sensor edge) (C)",
                                    card.at("/temperatures/edge").asText(),
                            "DCU use (%)", "" + card.get("use_pct").asLong(),
                            "vram Total Memory (MiB)", card.get("total_mib").asText(),
                            "vram Total Used Memory (MiB)", card.get("used_mib").asText()));
        }
        return terms;
    }

    private static boolean isJson(String text) {
        try {
            return Corpus.facts("json", text).isObject();
        } catch (UnreadableException e) {
            return false;
        }
    }
}
