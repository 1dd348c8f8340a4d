package checkrun.plan;

import checkrun.expression.Values;
import checkrun.inventory.Host;
import checkrun.text.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * A host with the final value of each variable that the playbook reads.
 *
 * @param run the id of the run that touches it, or that did
 * @param given the names of the variables that came from the inventory or a flag
 * @param spellings for numbers such as 1.10, how they were written
 */
public record PlannedHost(
        Host host,
        int index,
        String run,
        Map<String, Object> vars,
        List<String> given,
        Map<String, String> spellings,
        List<String> path,
        List<String> libraryPath) {
    public String name() {
        return host.name();
    }

    public String text(EngineVariable variable) {
        return Values.text(vars.get(variable.key()));
    }

    public Duration duration(EngineVariable variable) {
        return Durations.parse(text(variable));
    }

    /** The part of {@code host} in expressions that is known before a run. */
    public static Map<String, Object> identity(Host host, int index) {
        return Map.of("name", host.name(), "address", host.address(), "index", (long) index, "groups", host.groups());
    }
}
