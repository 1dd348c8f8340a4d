package checkrun.scheduler;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import checkrun.input.Position;
import checkrun.inventory.Host;
import checkrun.record.Json;
import checkrun.transport.LocalTransport;
import checkrun.transport.Program;
import checkrun.transport.Transport;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Kubernetes. A host is a pod, and what is cordoned or labelled is that pod's node. */
public final class Kubernetes implements Scheduler {
    private static final String MANAGER = "checkrun";
    private static final String FAILED = "checkrun/failed";
    private static final String REASON = "checkrun/reason";
    private static final Pattern CARDS = Pattern.compile("[\\w.-]+/(gpu|dcu|Ascend\\w+)");
    private static final Pattern ANY_SHARE = Pattern.compile("(?i)gpu|dcu|ascend|npu|/mig-");

    private final List<String> kubectl;

    private final @Nullable String container;
    private final Map<String, JsonNode> pods = new LinkedHashMap<>();

    /** @param selector empty for every pod of the namespace */
    public Kubernetes(String selector, @Nullable String context, @Nullable String namespace, @Nullable String container)
            throws IOException {
        this.kubectl = Stream.of(
                        Stream.of("kubectl"),
                        Stream.ofNullable(context).map(name -> "--context=" + name),
                        Stream.ofNullable(namespace).map(name -> "--namespace=" + name))
                .flatMap(words -> words)
                .toList();

        this.container = container;
        get("pods", "--selector=" + selector)
                .path("items")
                .forEach(pod -> pods.put(pod.at("/metadata/name").asText(), pod));
    }

    private List<String> command(String... words) {
        return Stream.concat(kubectl.stream(), Stream.of(words)).toList();
    }

    private JsonNode get(String what, String which) throws IOException {
        return Json.read(
                Program.run(
                        command("get", what, which, "--output=json", "--show-managed-fields=" + what.equals("nodes"))),
                JsonNode.class);
    }

    /** Each label of the pod, and of its node where that may be read, is a group such as rack=r1. */
    public List<Host> hosts(Position at) {
        Map<String, JsonNode> machines = new HashMap<>();
        try {
            get("nodes", "--selector=")
                    .path("items")
                    .forEach(node -> machines.put(node.at("/metadata/name").asText(), node));
        } catch (IOException ignored) {
            // A namespace's user seldom may list nodes.
        }
        return pods.entrySet().stream()
                .map(pod -> {
                    List<String> groups = Stream.concat(
                                    Stream.of(pod.getValue()), nodeOf(pod.getKey()).map(machines::get).stream())
                            .flatMap(owner -> owner.at("/metadata/labels").properties().stream())
                            .map(label ->
                                    label.getKey() + "=" + label.getValue().asText())
                            .collect(toCollection(ArrayList::new));
                    nodeOf(pod.getKey()).ifPresent(node -> groups.add("node=" + node));
                    return Occupancy.host(
                            pod.getKey(),
                            pod.getValue().at("/status/podIP").asText(pod.getKey()),
                            groups,
                            cards(pod.getValue()),
                            at);
                })
                .toList();
    }

    private static long cards(JsonNode pod) {
        return pod.at("/spec/containers")
                .valueStream()
                .flatMap(one -> one.at("/resources/limits").properties().stream())
                .filter(limit -> CARDS.matcher(limit.getKey()).matches())
                .mapToLong(limit -> limit.getValue().asLong())
                .sum();
    }

    @Override
    public Lease lease(List<Host> hosts, boolean launches, boolean loads) {
        Occupancy lease = new Occupancy() {
            @Override
            public Transport transport(Host host) {
                return new LocalTransport(Stream.of(
                                command("exec", "--stdin", "--quiet", host.name()).stream(),
                                Stream.ofNullable(container).map(name -> "--container=" + name),
                                Stream.of("--", "sh"))
                        .flatMap(words -> words)
                        .toList());
            }

            @Override
            public void close() {}
        };
        for (Host host : hosts) {
            JsonNode pod = pods.get(host.name());
            String phase = pod == null
                    ? "missing"
                    : pod.at("/metadata").has("deletionTimestamp")
                            ? "being deleted"
                            : pod.at("/status/phase").asText();
            if (!phase.equals("Running")) {
                lease.unreachable(host.name(), "the pod is " + phase, "See kubectl describe pod.");
            }
        }
        if (loads) {
            List<String> names =
                    hosts.stream().map(Host::name).filter(pods::containsKey).toList();
            findTenants(names, lease);
            lease.lookAgainWith(() -> findTenants(names, lease));
        }
        return lease;
    }

    private void findTenants(List<String> names, Occupancy lease) {
        Set<String> ours = names.stream()
                .map(name ->
                        requireNonNull(pods.get(name)).at("/metadata/namespace").asText() + "/" + name)
                .collect(toSet());
        try {
            Map<String, String> tenants = new HashMap<>();
            Program.run(
                            command(
                                    "get",
                                    "pods",
                                    "--all-namespaces",
                                    "--field-selector=status.phase!=Succeeded,status.phase!=Failed",
                                    "--output=jsonpath={range .items[*]}{.metadata.namespace}/{.metadata.name} {.spec.nodeName} {.spec.containers[*].resources.limits}{.spec.resourceClaims}{\"\\n\"}{end}"))
                    .lines()
                    .map(line -> line.split(" ", 3))
                    .filter(cells -> cells.length == 3
                            && !ours.contains(cells[0])
                            && ANY_SHARE
                                    .matcher(cells[2].replaceAll("\"[^\"]*\":\"0\"", ""))
                                    .find())
                    .forEach(cells -> tenants.putIfAbsent(cells[1], cells[0]));
            names.forEach(name -> nodeOf(name)
                    .map(tenants::get)
                    .ifPresent(other -> lease.heldBy(name, "the pod " + other + " has cards on its node", true)));
        } catch (IOException e) {
            // A pod that asked for cards has them to itself.
            names.stream()
                    .filter(name -> cards(requireNonNull(pods.get(name))) == 0)
                    .forEach(name -> lease.heldBy(
                            name, "the pod has no cards of its own, and other pods cannot be listed", true));
        }
    }

    @Override
    public Optional<String> nodeOf(String host) {
        return Optional.ofNullable(pods.get(host))
                .map(pod -> pod.at("/spec/nodeName").asText(""))
                .filter(node -> !node.isEmpty());
    }

    @Override
    public Map<String, NodeState> nodes() throws IOException {
        return get("nodes", "--selector=")
                .path("items")
                .valueStream()
                .collect(toMap(node -> node.at("/metadata/name").asText(), Kubernetes::state));
    }

    /** The annotation outlives an administrator's uncordon, so the field's manager says whose a cordon is. */
    private static NodeState state(JsonNode node) {
        List<String> owners = node.at("/metadata/managedFields")
                .valueStream()
                .filter(fields -> !fields.at("/fieldsV1/f:spec/f:unschedulable").isMissingNode())
                .map(fields -> fields.path("manager").asText())
                .toList();
        JsonNode reason = node.at("/metadata/annotations").path(REASON);
        boolean cordoned = node.at("/spec/unschedulable").asBoolean();
        return new NodeState(
                cordoned,
                cordoned && owners.equals(List.of(MANAGER)) && reason.isTextual() ? reason.asText() : null,
                node.at("/metadata/annotations").path(FAILED).textValue());
    }

    @Override
    public boolean fence(String node, String reason) throws IOException {
        return change(node, state -> !state.fenced(), reason);
    }

    @Override
    public boolean resume(String node) throws IOException {
        return change(node, state -> state.ourReason() != null, null);
    }

    /** The version makes the server refuse the change if anybody has made another since the look. */
    private boolean change(String node, Predicate<NodeState> allowed, @Nullable String reason) throws IOException {
        for (int attempt = 1; ; attempt++) {
            JsonNode now = get("nodes", node);
            if (!allowed.test(state(now))) {
                return false;
            }
            Map<String, Object> patch = Map.of(
                    "metadata",
                            Map.of(
                                    "resourceVersion",
                                    now.at("/metadata/resourceVersion").asText(),
                                    "annotations",
                                    Collections.singletonMap(REASON, reason)),
                    "spec", Collections.singletonMap("unschedulable", reason == null ? null : Boolean.TRUE));
            try {
                patch(node, patch);
                return true;
            } catch (IOException e) {
                if (attempt == 3 || !String.valueOf(e.getMessage()).contains("Conflict")) {
                    throw e;
                }
            }
        }
    }

    @Override
    public void label(String node, @Nullable String failedCheck) throws IOException {
        Map<String, Object> metadata = Map.of(
                "labels",
                Map.of("checkrun/ready", String.valueOf(failedCheck == null)),
                "annotations",
                Collections.singletonMap(FAILED, failedCheck));
        patch(node, Map.of("metadata", metadata));
    }

    private void patch(String node, Map<String, Object> patch) throws IOException {
        Program.run(command(
                "patch", "node", node, "--type=merge", "--field-manager=" + MANAGER, "--patch=" + Json.compact(patch)));
    }
}
