package checkrun.engine;

import checkrun.plan.PlannedHost;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A host as expressions see it.
 *
 * @param facts null in a dry run
 */
record Subject(
        PlannedHost host,
        @Nullable Map<String, Object> facts,
        Map<String, Object> shown,
        Map<String, Object> metrics,
        String workdir) {
    Map<String, Object> describe() {
        Map<String, Object> described = new HashMap<>(PlannedHost.identity(host.host(), host.index()));
        described.putAll(Map.of("vars", host.vars(), "metrics", metrics, "workdir", workdir));
        if (facts != null) {
            described.put("facts", facts);
            described.put("shown", shown);
        }
        return described;
    }
}
