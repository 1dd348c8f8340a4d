package checkrun.record;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import java.time.Instant;
import java.util.HashMap;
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
 * @param pairing as {@code --pairing} takes it, with its seed
 * @param labels for a pairing by label, each host's
 * @param rerunOf the id of the run whose ready hosts this one took over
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
        boolean excerpt,
        String pairing,
        Map<String, String> labels,
        @Nullable String rerunOf) {

    public static final int FORMAT = 1;

    public RunHeader {
        List.of(id, started, playbook, sources, stages, hosts).forEach(Objects::requireNonNull);
        started = Instant.parse(started).toString();
        policy = requireNonNullElse(policy, Policy.DEFAULT);
        basis = requireNonNullElse(basis, Map.of());
        pairing = requireNonNullElse(pairing, "neighbours");
        labels = requireNonNullElse(labels, Map.of());
    }

    public record SourceFile(String path, String sha256) {}

    public record StageOutline(String id, String name, String scope) {}

    /**
     * @param vars the variables that the playbook read
     * @param given the names of those that came from the inventory or a flag
     * @param spellings for numbers such as 1.10, how they were written
     * @param slots its number of cards, if the inventory or the playbook says
     * @param earlier null unless a rerun took its results over
     */
    public record HostOutline(
            String name,
            String address,
            Map<String, Object> vars,
            int index,
            List<String> groups,
            List<String> given,
            Map<String, String> spellings,
            @Nullable Long slots,
            @Nullable Earlier earlier) {
        public HostOutline {
            List.of(name, address, vars).forEach(Objects::requireNonNull);
            groups = requireNonNullElse(groups, List.of());
            given = requireNonNullElse(given, List.of());
            spellings = requireNonNullElse(spellings, Map.of());
        }

        public HostOutline from(@Nullable Earlier run) {
            return new HostOutline(name, address, vars, index, groups, given, spellings, slots, run);
        }
    }

    /** @param ageS how many seconds before this run that one began */
    public record Earlier(String run, long ageS) {}

    public RunHeader rerunning(String earlierId, List<HostOutline> merged) {
        return new RunHeader(
                format,
                id,
                version,
                started,
                playbook,
                sources,
                stages,
                merged,
                inventorySize,
                partial,
                simulated,
                policy,
                basis,
                replayOf,
                excerpt,
                pairing,
                labels,
                earlierId);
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
                excerpt || fewer,
                pairing,
                labels.entrySet().stream()
                        .filter(label -> names.contains(label.getKey()))
                        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)),
                rerunOf);
    }

    /** This header for a run that judges the evidence of {@code original} again. */
    public RunHeader replaying(RunHeader original, String newId) {
        Map<String, Earlier> ages = new HashMap<>();
        original.hosts().stream()
                .filter(host -> host.earlier() != null)
                .forEach(host -> ages.put(host.name(), host.earlier()));
        return new RunHeader(
                format,
                newId,
                version,
                started,
                playbook,
                sources,
                stages,
                hosts.stream().map(host -> host.from(ages.get(host.name()))).toList(),
                inventorySize,
                partial,
                original.simulated(),
                policy,
                basis,
                id,
                original.excerpt(),
                original.pairing(),
                original.labels(),
                original.rerunOf());
    }
}
