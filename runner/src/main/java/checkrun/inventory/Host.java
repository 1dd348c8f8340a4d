package checkrun.inventory;

import checkrun.input.Node;
import checkrun.input.Position;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An entry of an inventory. What is null is left to flags and defaults.
 *
 * @param local whether it is this machine, reached without SSH
 * @param vars those of its groups and its own, already merged
 */
public record Host(
        String name,
        String address,
        @Nullable Integer port,
        @Nullable String user,
        @Nullable String keyFile,
        boolean local,
        List<String> groups,
        Map<String, Node.Entry> vars,
        Position at) {

    public static Host thisMachine() {
        return new Host(
                "localhost", "localhost", null, null, null, true, List.of(), Map.of(), Position.of("localhost"));
    }

    /** Whether its hardware is stood in for, on this machine ({@code simulate}) or elsewhere ({@code simulated}). */
    public boolean isSimulated() {
        Node.Entry marked = vars.get("simulated");
        return vars.containsKey("simulate")
                || (marked != null && marked.value().data().toString().matches("(?i)true|yes"));
    }

    public Host withVars(Map<String, Node.Entry> others) {
        return new Host(name, address, port, user, keyFile, local, groups, others, at);
    }

    Host named(String other) {
        return new Host(other, address, port, user, keyFile, local, groups, vars, at);
    }

    /** The name with as much of user and port as was given. */
    String fullName() {
        return (user == null ? "" : user + "@")
                + (port == null ? name : (name.contains(":") ? "[" + name + "]" : name) + ":" + port);
    }
}
