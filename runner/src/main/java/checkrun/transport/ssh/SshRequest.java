package checkrun.transport.ssh;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What an inventory and the flags say of a login. What is null is left to ssh_config. */
public record SshRequest(
        String host,
        @Nullable Integer port,
        @Nullable String user,
        @Nullable String keyFile,
        @Nullable String jump,
        @Nullable String password) {
    private static final Pattern JUMP =
            Pattern.compile("(?:ssh://)?(?:([^\\s:]+)@)?(?:\\[([\\w:.%]+)]|(\\w[\\w.-]*))(?::(\\d{1,5}))?");

    /**
     * The last of {@code [user@]host[:port],...}, reached through those before it.
     *
     * @throws IllegalArgumentException if the text is not of that form
     */
    public static SshRequest ofJump(String chain, @Nullable String password) {
        int comma = chain.lastIndexOf(',');
        Matcher last = JUMP.matcher(chain.substring(comma + 1).strip());
        if (!last.matches() || (last.group(4) != null && Integer.parseInt(last.group(4)) > 65_535)) {
            throw new IllegalArgumentException("'" + chain + "' is not a jump host, [user@]host[:port]");
        }
        String before = comma < 0 ? null : chain.substring(0, comma);
        if (before != null) {
            ofJump(before, null);
        }
        Integer port = last.group(4) == null ? null : Integer.valueOf(last.group(4));
        return new SshRequest(
                last.group(2) == null ? last.group(3) : last.group(2), port, last.group(1), null, before, password);
    }

    @Override
    public String toString() {
        return host;
    }
}
