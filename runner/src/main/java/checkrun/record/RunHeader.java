package checkrun.record;

import java.util.List;
import java.util.Map;

/** What was asked for. It is written before any host is touched. */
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
        boolean simulated) {

    public static final int FORMAT = 1;

    public record SourceFile(String path, String sha256) {}

    public record StageOutline(String id, String name, String scope) {}

    /** @param vars the variables that the playbook read */
    public record HostOutline(String name, String address, Map<String, Object> vars) {}
}
