package checkrun.checks;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The captures of NVIDIA's tools and of kernel logs. */
class NvidiaCorpusTest {
    private static final Map<String, String> CARD_FACTS = Map.ofEntries(
            Map.entry("product", "/model"),
            Map.entry("tempC", "/temperature/gpu"),
            Map.entry("pcieGenCur", "/pcie/gen"),
            Map.entry("pcieGenMax", "/pcie/max_gen"),
            Map.entry("widthCur", "/pcie/width"),
            Map.entry("widthMax", "/pcie/max_width"),
            Map.entry("replays", "/pcie/replays"),
            Map.entry("remapCorrectable", "/memory/remapped_correctable"),
            Map.entry("remapUncorrectable", "/memory/remapped_uncorrectable"),
            Map.entry("banksWithNoSpare", "/memory/banks_without_spare"),
            Map.entry("dramCorrectableVolatile", "/memory/corrected"),
            Map.entry("dramCorrectableAggregate", "/memory/lifetime_corrected"),
            Map.entry("uncorrectable", "/memory/uncorrected"));
    private static final Map<String, String> ERRORS = Map.of(
            "driver-not-loaded", "driver not loaded",
            "device-handle", "device handle",
            "no-devices", "no devices",
            "library-missing", "libnvidia-ml.so missing",
            "library-mismatch", "driver/library mismatch");

    @TestFactory
    Stream<DynamicTest> everyCaptureGivesItsFacts() throws IOException {
        return Corpus.tests(
                Set.of(
                        "dmesg",
                        "nvidia-smi-errors",
                        "nvidia-smi-nvlink",
                        "nvidia-smi-q",
                        "nvidia-smi-topo",
                        "nvidia-smi-xml"),
                (file, text) -> switch (file.split("/")[0]) {
                    case "dmesg" -> log(text);
                    case "nvidia-smi-errors" -> error(Corpus.facts("nvidia-smi/query", text));
                    case "nvidia-smi-nvlink" -> links(Corpus.facts("nvidia-smi/nvlink", text));
                    case "nvidia-smi-topo" -> topology(Corpus.facts("nvidia-smi/topo", text));
                    default -> query(text);
                });
    }

    private static List<Object> each(JsonNode facts, Function<JsonNode, Object> value) {
        return facts.get("gpus").valueStream().map(value).toList();
    }

    private static Object word(JsonNode flag, String yes, String no, String unstated) {
        if (flag.isMissingNode()) {
            return unstated;
        }
        return flag.asBoolean() ? yes : no;
    }

    private static Map<String, Object> query(String text) throws UnreadableException {
        JsonNode facts = Corpus.facts("nvidia-smi/query", text);
        Map<String, Object> terms = new HashMap<>();
        CARD_FACTS.forEach((term, path) ->
                terms.put(term, each(facts, gpu -> gpu.at(path).isMissingNode() ? null : gpu.at(path))));
        terms.put("driver", facts.get("driver"));
        terms.put("attached", facts.get("attached"));
        terms.put("gpuBlocks", facts.get("gpus").size());
        terms.put("dtd", Text.find(Pattern.compile("device_(v\\d+)\\.dtd"), text));
        terms.put("mig", each(facts, gpu -> word(gpu.path("mig"), "Enabled", "Disabled", "N/A")));
        terms.put("remapPending", each(facts, gpu -> word(gpu.at("/memory/remap_pending"), "Yes", "No", null)));
        terms.put("remapFailure", each(facts, gpu -> word(gpu.at("/memory/remap_failed"), "Yes", "No", null)));
        terms.put(
                "processes",
                each(facts, gpu -> gpu.has("processes") ? gpu.get("processes").size() : null));
        Map<String, List<Integer>> active = new HashMap<>();
        Map<String, Long> errors = new HashMap<>();
        for (JsonNode gpu : facts.get("gpus")) {
            gpu.get("reasons")
                    .propertyStream()
                    .filter(reason -> reason.getValue().asBoolean())
                    .forEach(
                            reason -> active.computeIfAbsent(spelling(reason.getKey(), text), name -> new ArrayList<>())
                                    .add(gpu.get("index").asInt()));
            gpu.get("memory")
                    .propertyStream()
                    .filter(count -> count.getKey().endsWith("corrected")
                            && count.getValue().asLong() > 0)
                    .forEach(
                            count -> errors.put(count.getKey(), count.getValue().asLong()));
        }
        terms.put("activeReasons", active);
        terms.put("nonZeroEcc", errors);
        // No check reads this field, so the index only shows that its error does not spoil a card.
        if (text.matches("(?s).*Addressing Mode +: Unknown Error.*")) {
            terms.put("unknownErrorFields", Map.of("Addressing Mode", each(facts, gpu -> gpu.get("index"))));
        }
        return terms;
    }

    /** The index names a reason as its capture does. */
    private static String spelling(String reason, String text) {
        return Text.find(
                Pattern.compile(
                        "(?i)((?:clocks_[a-z]+_reason_(?:gpu_)?)?" + reason.replace("_", "[_ ]") + ")(?:>| +:)"),
                text);
    }

    private static Map<String, Object> error(JsonNode facts) {
        return Map.of(
                "error", ERRORS.get(facts.get("error").asText()),
                "bdf", facts.path("address").asText().toUpperCase(Locale.ROOT),
                "nvml", facts.path("nvml").asText(),
                "gpuBlocks", facts.path("gpus").size());
    }

    private static Map<String, Object> links(JsonNode facts) {
        return Map.of(
                "gpuIndexes", each(facts, gpu -> gpu.get("index")),
                "active", each(facts, gpu -> gpu.get("gbps").size()),
                "inactive", each(facts, gpu -> gpu.get("inactive").size()),
                "GBps",
                        facts.findValues("gbps").stream()
                                .flatMap(JsonNode::valueStream)
                                .distinct()
                                .toList(),
                "allLinksInactiveMessage", each(facts, gpu -> gpu.get("all_inactive")));
    }

    private static Map<String, Object> topology(JsonNode facts) {
        return Map.of(
                "gpus", facts.get("gpus").size(),
                "nics", facts.get("nics").size(),
                "gpuToGpuCells",
                        facts.findValues("paths").stream()
                                .flatMap(JsonNode::valueStream)
                                .collect(Collectors.groupingBy(JsonNode::asText, Collectors.counting())));
    }

    // Lines other than Xid and SXid have rules in YAML and no parser, so their facts are read from the text.
    private static Map<String, Object> log(String text) throws UnreadableException {
        JsonNode events = Corpus.facts("nvidia/xid", text).get("events");
        Map<String, Object> terms = new HashMap<>();
        for (String kind : List.of("Xid", "SXid")) {
            terms.put(
                    kind.toLowerCase(Locale.ROOT) + "Lines",
                    events.valueStream()
                            .filter(event -> event.get("kind").asText().equals(kind))
                            .collect(Collectors.toMap(
                                    event -> event.get("address").asText().substring(0, kind.equals("Xid") ? 10 : 12)
                                            + " " + event.get("code"),
                                    event -> event.get("lines"))));
        }
        terms.put("xidEvents", events.size());
        terms.put("apiMismatch", text.contains("NVRM: API mismatch"));
        terms.put("fault", text.contains("FW_PANIC"));
        terms.put("device", Text.pciAddress(text));
        terms.put("reasonCode", Text.find(Pattern.compile("_REASON (\\w+)"), text));
        terms.put("reason", Text.find(Pattern.compile("Fault Reason *: (\\w+)"), text));
        return terms;
    }
}
