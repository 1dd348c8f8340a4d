package checkrun.plan;

import checkrun.input.Node;
import checkrun.input.Problems;
import checkrun.inventory.Host;
import checkrun.inventory.Inventory;
import checkrun.playbook.Playbook;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Everything that a run needs to know.
 *
 * @param inventorySize the number of hosts before {@code --limit}
 */
public record Plan(
        String id,
        Playbook playbook,
        Selection selection,
        List<PlannedHost> hosts,
        int inventorySize,
        Secrets secrets) {
    /**
     * @param whole whether the playbook was read without an error
     * @param extra the {@code -e} values, and {@code implied} those that other flags stand for
     * @param hosts those of the inventory that {@code --limit} left
     */
    public record Inputs(
            Playbook playbook,
            boolean whole,
            Inventory inventory,
            List<Host> hosts,
            Map<String, Node.Entry> extra,
            Map<String, Node.Entry> implied,
            Selection selection) {}

    public static String newId() {
        return DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss")
                        .withZone(ZoneOffset.UTC)
                        .format(Instant.now()) + "-"
                + HexFormat.of().toHexDigits(new SecureRandom().nextInt()).substring(2);
    }

    /** The plan may be run only if {@code problems} has no error. */
    public static Plan make(Inputs inputs, Problems problems) {
        return make(inputs, newId(), inputs.inventory().hosts().size(), Map.of(), problems);
    }

    /** For a replay, whose commands must see each host's index and run, and the inventory's size, as they were. */
    public record Seat(int index, String run) {}

    public static Plan make(Inputs inputs, String id, int inventorySize, Map<String, Seat> seats, Problems problems) {
        Demand demand = new Demand(inputs.playbook());
        Set<String> secretNames = SecretFlow.check(inputs, demand, problems);
        Variables variables = new Variables(inputs, demand, problems);
        List<PlannedHost> hosts = new ArrayList<>();
        for (Host host : inputs.hosts()) {
            Seat seat = seats.getOrDefault(host.name(), new Seat(hosts.size(), id));
            hosts.add(variables.resolve(host, seat.index(), runFacts(seat.run(), inventorySize)));
        }
        Set<String> secrets = hosts.stream()
                .flatMap(host -> secretNames.stream()
                        .map(name -> host.vars().getOrDefault(name, "").toString()))
                .filter(value -> !value.isEmpty())
                .collect(Collectors.toSet());
        return new Plan(id, inputs.playbook(), inputs.selection(), hosts, inventorySize, new Secrets(secrets));
    }

    /** What expressions see as {@code run}. */
    public Map<String, Object> runFacts(PlannedHost host) {
        return runFacts(host.run(), inventorySize);
    }

    private static Map<String, Object> runFacts(String id, int inventorySize) {
        return Map.of("id", id, "inventory_size", (long) inventorySize);
    }

    /** Notes the errors of {@link #make} but for declared parameters that only a run gives. Returns the variables that are read. */
    public static Set<String> inspect(Inputs inputs, Problems problems) {
        Demand demand = new Demand(inputs.playbook());
        demand.required().keySet().removeIf(name -> inputs.playbook().params().containsKey(name));
        Map<String, Object> run = runFacts(newId(), inputs.hosts().size());
        SecretFlow.check(inputs, demand, problems);
        Variables variables = new Variables(inputs, demand, problems);
        variables.excuse(inputs.playbook().params().keySet());
        inputs.hosts().forEach(host -> variables.resolve(host, 0, run));
        return demand.read();
    }
}
