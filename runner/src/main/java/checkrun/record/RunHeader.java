package checkrun.record;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What was asked for. It is written before any host is touched.
 *
 * @param basis for each check without a command, the checks whose output it judges
 * @param replayOf the id of the run that gathered the evidence, if this one only judged it again
 * @param excerpt whether some of the run's hosts were left out, as in a bundle
 */
public record RunHeader(
        int format,
        String id,
        String version,
        String started,
        String playbook,
        List<SourceFile> sources,
        List<StageOutline> stages,
        List<HostOutline> hosts,
        int inventorySize,
        boolean partial,
        boolean simulated,
        Policy policy,
        Map<String, List<String>> basis,
        @Nullable String replayOf,
        boolean excerpt) {

    public static final int FORMAT = 1;

    public RunHeader {
        List.of(id, started, playbook, sources, stages, hosts).forEach(Objects::requireNonNull);
        started = Instant.parse(started).toString();
        policy = requireNonNullElse(policy, Policy.DEFAULT);
        basis = requireNonNullElse(basis, Map.of());
    }

    public record SourceFile(String path, String sha256) {}

    public record StageOutline(String id, String name, String scope) {}

    /**
     * @param vars the variables that the playbook read
     * @param given the names of those that came from the inventory or a flag
     * @param spellings for numbers such as 1.10, how they were written
     * @param slots its number of cards, if the inventory or the playbook says
     */
    public record HostOutline(
            String name,
            String address,
            Map<String, Object> vars,
            int index,
            List<String> groups,
            List<String> given,
            Map<String, String> spellings,
            @Nullable Long slots) {
        public HostOutline {
            List.of(name, address, vars).forEach(Objects::requireNonNull);
            groups = requireNonNullElse(groups, List.of());
            given = requireNonNullElse(given, List.of());
            spellings = requireNonNullElse(spellings, Map.of());
        }
    }

    /** With these hosts alone. */
    public RunHeader only(Set<String> names) {
        List<HostOutline> kept =
                hosts.stream().filter(host -> names.contains(host.name())).toList();
        List<Waiver> waivers = policy.waivers().stream()
                .map(waiver -> new Waiver(
                        waiver.hosts().stream().filter(names::contains).toList(),
                        waiver.check(),
                        waiver.device(),
                        waiver.reason(),
                        waiver.expires()))
                .filter(waiver -> !waiver.hosts().isEmpty())
                .toList();
        boolean fewer = kept.size() < hosts.size();
        // A quota was meant for the whole fleet.
        Policy narrowed = new Policy(policy.strict(), fewer ? null : policy.minReady(), policy.ignoreInUse(), waivers);
        return new RunHeader(
                format,
                id,
                version,
                started,
                playbook,
                sources,
                stages,
                kept,
                inventorySize,
                partial,
                simulated,
                narrowed,
                basis,
                replayOf,
                excerpt || fewer);
    }

    /** This header for a run that judges the evidence of {@code original} again. */
    public RunHeader replaying(RunHeader original, String newId) {
        return new RunHeader(
                format,
                newId,
                version,
                started,
                playbook,
                sources,
                stages,
                hosts,
                inventorySize,
                partial,
                original.simulated(),
                policy,
                basis,
                id,
                original.excerpt());
    }
}
