package checkrun.record;

import org.jspecify.annotations.Nullable;

/**
 * What one command printed.
 *
 * @param part which of the check's commands it was: "command", "source 2", "lock" or "before_load ID"
 * @param rc null unless the command exited by itself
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
        boolean cut) {}
