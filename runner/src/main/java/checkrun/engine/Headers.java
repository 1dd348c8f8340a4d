package checkrun.engine;

import checkrun.culprit.Pairing;
import checkrun.expression.Values;
import checkrun.input.Node;
import checkrun.plan.Plan;
import checkrun.plan.PlannedHost;
import checkrun.plan.Secrets;
import checkrun.playbook.Check;
import checkrun.playbook.Playbook;
import checkrun.record.Policy;
import checkrun.record.Recipe;
import checkrun.record.RunHeader;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes a plan for the record. */
public final class Headers {

    private Headers() {}

    private static Map<String, Object> masked(Map<String, Object> vars, Secrets secrets) {
        Map<String, Object> masked = new LinkedHashMap<>(vars);
        masked.replaceAll((name, value) -> secrets.maskData(value));
        return masked;
    }

    public static RunHeader of(Plan plan, Policy policy, Pairing pairing, String version) {
        Playbook playbook = plan.playbook();
        return new RunHeader(
                RunHeader.FORMAT,
                plan.id(),
                version,
                Instant.now().toString(),
                playbook.name(),
                playbook.sources().stream()
                        .map(source -> new RunHeader.SourceFile(source.identity(), source.sha256()))
                        .toList(),
                playbook.stages().stream()
                        .map(stage -> new RunHeader.StageOutline(
                                stage.id(), stage.name(), stage.scope().label()))
                        .toList(),
                plan.hosts().stream()
                        .map(host -> new RunHeader.HostOutline(
                                host.name(),
                                host.host().address(),
                                masked(host.vars(), plan.secrets()),
                                host.index(),
                                host.host().groups(),
                                host.given(),
                                host.spellings(),
                                slots(host),
                                null))
                        .toList(),
                plan.inventorySize(),
                plan.selection().partial(),
                plan.hosts().stream().anyMatch(host -> host.host().isSimulated()),
                policy,
                basis(playbook),
                null,
                false,
                pairing.text(),
                pairing.labels(),
                null);
    }

    private static @Nullable Long slots(PlannedHost host) {
        Node.Entry listed = host.host().vars().get("gpus_per_node");
        return Stream.of(
                        host.vars().get("gpus_per_node"),
                        listed == null ? null : listed.value().data())
                .map(Values::text)
                .filter(count -> count.matches("0*[1-9]\\d{0,5}"))
                .map(Long::valueOf)
                .findFirst()
                .orElse(null);
    }

    public static Recipe recipe(Plan plan, Run.Member member) {
        Playbook playbook = plan.playbook();
        Map<String, String> files = new LinkedHashMap<>();
        playbook.sources()
                .forEach(source -> files.put(
                        source.identity(),
                        source.path() == null ? source.text() : plan.secrets().mask(source.text())));
        List<String> leftOut = playbook.checks()
                .filter(check -> plan.selection().partial() && !plan.selection().includes(check))
                .map(Check::id)
                .toList();
        Playbook.Origin origin = playbook.origin();
        return new Recipe(
                origin.root(), origin.prologue(), origin.hostStagesOnly(), leftOut, member.otherCards(), files);
    }

    private static Map<String, List<String>> basis(Playbook playbook) {
        Map<String, List<String>> basis = new LinkedHashMap<>();
        Map<String, List<String>> origins = new HashMap<>();
        for (Check check : playbook.checks().toList()) {
            List<String> own = check.action() != null
                    ? List.of(check.id())
                    : check.reads().stream()
                            .flatMap(fact -> origins.getOrDefault(fact, List.of()).stream())
                            .distinct()
                            .toList();
            check.register()
                    .keySet()
                    .forEach(fact -> origins.merge(
                            fact,
                            own,
                            (earlier, later) -> Stream.concat(earlier.stream(), later.stream())
                                    .distinct()
                                    .toList()));
            if (check.action() == null) {
                basis.put(check.id(), own);
            }
        }
        return basis;
    }
}
