package checkrun.record;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one command printed.
 *
 * @param part which of the check's commands it was: "command", "source 2", "lock", "sudo" or "before_load ID command"
 * @param rc null unless the command exited by itself
 * @param call null where no command of the playbook ran
 */
public record Evidence(
        String host,
        String stage,
        String check,
        @Nullable Object item,
        @Nullable Integer round,
        int attempt,
        String part,
        String command,
        String ending,
        @Nullable Integer rc,
        String stdout,
        String stderr,
        boolean cut,
        @Nullable Call call) {

    public Evidence {
        List.of(host, stage, check, part, command, ending, stdout, stderr).forEach(Objects::requireNonNull);
    }

    public static final String LOCK = "lock";
    public static final String SUDO = "sudo";
    public static final String BEFORE_LOAD = "before_load ";

    /**
     * What a replay needs to tell whether it would run the same command.
     *
     * @param sides the host that ran it, and then its peer if it had one
     */
    public record Call(
            Map<String, String> env, Map<String, String> files, long timeoutMs, long durationMs, List<Side> sides) {}

    /**
     * @param node the name that the machine gives itself
     * @param survivors the command's processes that outlived SIGKILL there
     */
    public record Side(String host, String node, String workdir, List<Long> survivors) {}
}
