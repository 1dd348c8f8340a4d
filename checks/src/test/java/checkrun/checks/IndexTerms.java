package checkrun.checks;

import static java.util.stream.Collectors.joining;

import checkrun.checks.parser.UnreadableException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Restates the parsers' facts in the terms of the corpus index. */
final class IndexTerms {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Map<String, Object> terms = new HashMap<>();
    private final String text;
    private JsonNode facts;

    private IndexTerms(String text) {
        this.text = text;
    }

    static Map<String, Object> of(String file, String text) throws UnreadableException {
        IndexTerms index = new IndexTerms(text);
        String[] path = file.split("/");
        switch (path[0]) {
            case "bonding" -> index.bond();
            case "ibdev2netdev" -> index.ports();
            case "lspci" -> index.pci();
            case "show_gids" -> index.gids();
            case "muMemcpyTest" -> index.read("muMemcpyTest").copy("succeededDevices=succeeded");
            case "musaInfo" ->
                index.read("musaInfo").copy("errorCode=error_code", "error").count("devices", "gpus");
            case "musa_runtime_version", "musa_version_query" -> index.versions(path[0]);
            case "mthreads-gmi" -> index.gmi(path[1]);
            default -> index.collective();
        }
        return index.terms;
    }

    private IndexTerms read(String parser) throws UnreadableException {
        facts = JSON.valueToTree(Parsers.create(parser, Map.of()).facts(text, ""));
        return this;
    }

    private IndexTerms copy(String... names) {
        for (String name : names) {
            String[] sides = name.split("=");
            terms.put(sides[0], at(facts, sides[sides.length - 1]));
        }
        return this;
    }

    private IndexTerms count(String term, String list) {
        terms.put(term, at(facts, list) == null ? 0 : at(facts, list).size());
        return this;
    }

    private IndexTerms perGpu(String... names) {
        for (String name : names) {
            String[] sides = name.split("=");
            terms.put(
                    sides[0],
                    all("gpus").map(gpu -> at(gpu, sides[sides.length - 1])).toList());
        }
        return count("gpus", "gpus");
    }

    private Stream<JsonNode> all(String list) {
        return facts.at("/" + list).valueStream();
    }

    private static JsonNode at(JsonNode node, String path) {
        JsonNode found = node.at("/" + path);
        return found.isMissingNode() ? null : found;
    }

    private static String str(JsonNode node, String path) {
        return node.at("/" + path).asText().replaceFirst("^(\\d+)\\.0$", "$1");
    }

    private void bond() throws UnreadableException {
        read("bonding").copy("mode", "mii", "activeSlave=active_member", "partnerMac=partner_mac");
        terms.put("activeAggregator", str(facts, "aggregator"));
        terms.put("aggregatorPorts", str(facts, "aggregator_ports"));
        terms.put("slaves", all("members").collect(Collectors.toMap(member -> str(member, "name"), member -> {
            Map<String, String> slave =
                    new HashMap<>(Map.of("mii", str(member, "mii"), "failures", str(member, "failures")));
            slave.put("speed", member.has("speed_mbps") ? str(member, "speed_mbps") + " Mbps" : "Unknown");
            if (member.has("aggregator")) {
                slave.put("aggregator", str(member, "aggregator"));
            }
            return slave;
        })));
    }

    private void ports() throws UnreadableException {
        read("ibdev2netdev");
        for (boolean up : List.of(true, false)) {
            terms.put(
                    up ? "up" : "down",
                    all("ports")
                            .filter(port -> port.get("up").asBoolean() == up)
                            .collect(Collectors.toMap(port -> str(port, "device"), port -> str(port, "netdevs/0"))));
        }
    }

    private void pci() throws UnreadableException {
        read("lspci").copy("accessDenied=access_denied", "pciClass=devices/0/class_code", "driver=devices/0/driver");
        terms.put("id", str(facts, "devices/0/vendor_id") + ":" + str(facts, "devices/0/device_id"));
        List<String> cards = all("devices")
                .filter(d -> d.get("display").asBoolean())
                .map(d -> str(d, "address"))
                .toList();
        terms.put("gpus", cards.size());
        terms.put("gpuAddresses", cards);
        Map<Map<String, Object>, List<String>> groups = new LinkedHashMap<>();
        all("devices").forEach(device -> {
            Map<String, Object> group = new HashMap<>();
            group.put("cls", str(device, "kind"));
            group.put("cap", link(device, "max_"));
            group.put("sta", link(device, ""));
            group.put(
                    "marks",
                    device.get("marks").valueStream().map(JsonNode::asText).collect(joining("/")));
            String address = str(device, "address");
            groups.computeIfAbsent(group, key -> new ArrayList<>())
                    .add(text.contains(address) ? address : address.substring(5));
        });
        List<Object> devices = new ArrayList<>();
        groups.forEach((group, addresses) -> {
            Map<String, Object> entry = new HashMap<>(group);
            entry.put("bdf", addresses);
            devices.add(entry);
        });
        terms.put("devices", devices);
    }

    private static String link(JsonNode device, String prefix) {
        String speed = device.has(prefix + "speed") ? str(device, prefix + "speed") + "GT/s" : "unknown";
        return device.has(prefix + "width") ? speed + " x" + str(device, prefix + "width") : null;
    }

    private void gids() throws UnreadableException {
        read("show_gids").count("rows", "gids");
        terms.put(
                "devices", all("gids").map(gid -> str(gid, "device")).distinct().toList());
        terms.put(
                "ipv4V2",
                all("gids")
                        .filter(gid -> gid.has("ipv4") && str(gid, "version").equals("v2"))
                        .map(gid -> List.of(gid.get("device"), gid.get("index"), gid.get("ipv4"), gid.get("netdev")))
                        .toList());
        terms.put(
                "devicesWithIpv4AtIndex3",
                all("gids")
                        .filter(gid -> gid.has("ipv4") && gid.get("index").asInt() == 3)
                        .map(gid -> gid.get("device"))
                        .toList());
    }

    private void versions(String tool) throws UnreadableException {
        read("musa_runtime_version").copy("version", "commit", "musa_runtime=version", "runtimeCommit=commit");
        copy("musa_toolkits=components/musa_toolkits/version", "mccl=components/mccl/version");
        copy("mcclArchs=components/mccl/build archs");
        List<String> blocks =
                facts.get("components").propertyStream().map(Map.Entry::getKey).toList();
        terms.put("blocks", tool.equals("musa_version_query") ? blocks.size() : blocks);
    }

    private void gmi(String file) throws UnreadableException {
        switch (file.substring(0, file.indexOf('-'))) {
            case "error" -> read("mthreads-gmi/query").copy("error").count("gpus", "gpus");
            case "list" -> read("mthreads-gmi/list").perGpu("index", "model", "uuid");
            case "query" -> query();
            case "table", "processes" -> table();
            case "topo" -> topology();
            case "pm" -> processMonitor();
            case "help" -> help();
            default -> mtlink(file);
        }
    }

    private void query() throws UnreadableException {
        read("mthreads-gmi/query").copy("driver", "attached");
        perGpu("model", "mtbios=bios", "totalMiB=total_mib", "usedMiB=used_mib", "eccUncorrectable=ecc_uncorrectable");
        perGpu("tempC=temperature_c", "powerW=power_w");
        terms.put("busId", all("gpus").map(gpu -> "0000" + str(gpu, "address")).toList());
        terms.put(
                "pcieGen",
                all("gpus")
                        .map(gpu -> Map.of("current", gpu.path("pcie_gen"), "max", gpu.path("max_pcie_gen")))
                        .toList());
        terms.put(
                "width",
                all("gpus")
                        .map(gpu -> Map.of("current", gpu.path("width"), "max", gpu.path("max_width")))
                        .toList());
    }

    private void table() throws UnreadableException {
        read("mthreads-gmi/table").copy("gmi=version", "driver", "processState=process_state");
        perGpu("model", "totalMiB=total_mib", "usedMiB=used_mib", "utilPct=utilisation");
        terms.put(
                "bus",
                all("gpus").map(gpu -> str(gpu, "address").substring(5, 7)).toList());
        terms.put(
                "narrowLinks",
                all("gpus")
                        .filter(gpu ->
                                gpu.get("width").asInt() < gpu.get("max_width").asInt())
                        .map(gpu -> Map.of(
                                "gpu", gpu.get("index"), "current", gpu.get("width"), "max", gpu.get("max_width")))
                        .toList());
        terms.put(
                "distinctPids",
                all("processes").map(process -> process.get("pid")).distinct().count());
        terms.put(
                "processes",
                all("processes")
                        .map(p -> Map.of(
                                "gpu",
                                p.get("gpu"),
                                "pid",
                                p.get("pid"),
                                "name",
                                p.get("name"),
                                "MiB",
                                p.get("used_mib")))
                        .toList());
    }

    private void topology() throws UnreadableException {
        read("mthreads-gmi/topo").copy("nics").perGpu("numa");
        List<String> pairs = all("gpus")
                .flatMap(gpu ->
                        gpu.get("paths").valueStream().skip(gpu.get("index").asInt() + 1))
                .map(JsonNode::asText)
                .toList();
        terms.put("gpuPairs", pairs.stream().collect(Collectors.groupingBy(path -> path, Collectors.counting())));
        terms.put(
                "mtlinkPairs",
                pairs.stream().filter(path -> path.startsWith("MT")).count());
    }

    private void processMonitor() throws UnreadableException {
        read("mthreads-gmi/pm").copy("error").count("rows", "processes");
        terms.put("processState", facts.has("processes") ? "listed" : "query-failed");
        terms.put(
                "gpus",
                all("processes").map(process -> process.get("gpu")).distinct().toList());
        terms.put(
                "pids",
                all("processes").map(process -> process.get("pid")).distinct().toList());
    }

    private void mtlink(String file) throws UnreadableException {
        if (file.contains("status")) {
            read("mthreads-gmi/mtlink").copy("error");
            terms.put("linksUp", facts.path("links_up").asInt());
            terms.put("linksDown", facts.path("links_down").asInt());
            return;
        }
        read("mthreads-gmi/mtlink-errors").count("gpus", "gpus").count("links", "gpus/0/links");
        for (String counter : List.of("replay", "recovery", "framing")) {
            terms.put(
                    counter, all("gpus/0/links").map(link -> link.get(counter)).toList());
        }
        terms.put(
                "fecMax",
                all("gpus/0/links")
                        .mapToLong(link -> link.get("fec").asLong())
                        .max()
                        .orElseThrow());
    }

    // Help text is no evidence about a node and has no parser of its own; the general one reads it.
    private void help() throws UnreadableException {
        matches("\\[(?P<option>-[a-z]\\b|--[a-z]+=?)");
        terms.put(
                "options", facts.valueStream().map(match -> match.get("option")).toList());
        matches("XID = (?P<code>\\d+)");
        terms.put("eventTypes", Map.of("XID", facts.at("/0/code").asInt()));
    }

    private void matches(String pattern) throws UnreadableException {
        facts = JSON.valueToTree(
                Parsers.create("regex", Map.of("pattern", pattern)).facts(text, ""));
    }

    private void collective() throws UnreadableException {
        read("nccl-tests").count("rankLines", "ranks").count("rows", "table/rows");
        count("testFailureLines", "failures").count("ncclWarnLines", "warnings").count("warnings", "warnings");
        copy("checkColumn=table/check_column", "avgBusbw=avg_busbw", "cause=launch/cause", "node=launch/node");
        copy("rank=launch/rank", "port=launch/port", "signal=launch/signal", "requested=launch/requested");
        copy("daemonStatus=launch/exit_code", "rankExitCode=launch/exit_code");
        String last = "table/rows/" + (facts.at("/table/rows").size() - 1);
        copy("lastSize=" + last + "/size", "lastBusbwOutOfPlace=" + last + "/out_of_place/busbw");
        copy("lastBusbwInPlace=" + last + "/in_place/busbw");
        terms.put(
                "fieldsPerRow", all("table/rows").map(row -> row.get("fields")).toList());
        terms.put(
                "checkValues",
                all("table/rows")
                        .flatMap(row -> row.findValuesAsText("check").stream())
                        .distinct()
                        .sorted()
                        .toList());
        terms.put(
                "validation",
                facts.has("validation") ? (Object) (facts.get("validation").asBoolean() ? 1 : 0) : null);
        terms.put(
                "outOfBounds",
                all("out_of_bounds")
                        .map(footer -> str(footer, "count") + " " + str(footer, "verdict"))
                        .toList());
        terms.put(
                "containsUppercaseERROR",
                all("errors").anyMatch(line -> line.asText().contains("ERROR")));
        Matcher musa = Pattern.compile("Musa failure (\\d+) '(.*)'").matcher(str(facts, "warnings/0"));
        if (musa.find()) {
            terms.put("musaErrorCode", Integer.valueOf(musa.group(1)));
            terms.put("error", musa.group(2));
        }
    }
}
