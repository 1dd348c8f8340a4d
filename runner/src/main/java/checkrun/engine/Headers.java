package checkrun.engine;

import checkrun.plan.Plan;
import checkrun.plan.Secrets;
import checkrun.playbook.Playbook;
import checkrun.record.RunHeader;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;

/** Describes a plan for the record. */
public final class Headers {
    private Headers() {}

    private static Map<String, Object> masked(Map<String, Object> vars, Secrets secrets) {
        Map<String, Object> masked = new LinkedHashMap<>(vars);
        masked.replaceAll((name, value) -> secrets.maskData(value));
        return masked;
    }

    public static RunHeader of(Plan plan, String version) {
        Playbook playbook = plan.playbook();
        return new RunHeader(
                RunHeader.FORMAT,
                plan.id(),
                version,
                Instant.now().toString(),
                playbook.name(),
                playbook.sources().stream()
                        .map(source -> new RunHeader.SourceFile(
                                source.path() == null
                                        ? source.name()
                                        : source.path()
                                                .toAbsolutePath()
                                                .normalize()
                                                .toString(),
                                source.sha256()))
                        .toList(),
                playbook.stages().stream()
                        .map(stage -> new RunHeader.StageOutline(
                                stage.id(), stage.name(), stage.scope().label()))
                        .toList(),
                plan.hosts().stream()
                        .map(host -> new RunHeader.HostOutline(
                                host.name(), host.host().address(), masked(host.vars(), plan.secrets())))
                        .toList(),
                plan.inventorySize(),
                plan.selection().partial(),
                plan.hosts().stream().anyMatch(host -> host.host().isSimulated()));
    }
}
