package checkrun.checks.collective;

import checkrun.checks.parser.Text;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Why mpirun says that the job did not start or did not end well. */
public record LaunchFailure(
        String cause,
        @Nullable String node,
        @Nullable Long rank,
        @Nullable Long port,
        @Nullable Long signal,
        @Nullable Long exitCode,
        @Nullable Long requested) {
    private record Sign(String cause, Pattern pattern) {
        Sign(String cause, String pattern) {
            this(cause, Pattern.compile(pattern));
        }
    }

    // The most telling come first: mpirun follows each with a general box of advice.
    private static final List<Sign> SIGNS = List.of(
            new Sign("ssh refused", "ssh: connect to host (?<node>\\S+) port (?<port>\\d+): Connection refused"),
            new Sign("ssh could not connect", "ssh: connect to host (?<node>\\S+) port (?<port>\\d+):"),
            new Sign("ssh login denied", "@(?<node>[^\\s:]+): Permission denied \\("),
            new Sign("host name does not resolve", "(?:gethostbyname failed,|not resolve hostname) (?<node>[^\\s:]+)"),
            new Sign("not enough slots", "not enough slots available in the system to satisfy the (?<requested>\\d+)"),
            new Sign(
                    "executable missing",
                    "(?:could not access or execute an executable|unable to find the specified "
                            + "executable).{0,600}?Node: (?<node>\\S+)(?: while attempting to start process rank (?<rank>\\d+))?"),
            new Sign("orted not found on peer", "daemon \\(pid \\d+\\) died unexpectedly with status (?<exitCode>127)"),
            new Sign("orted not found on peer", "orted\\W{1,3}(?:command not found|not found|No such file)"),
            new Sign(
                    "signal",
                    "process rank (?<rank>\\d+) with PID \\d+ on node (?<node>\\S+) exited on signal (?<signal>\\d+)"),
            new Sign("rank exited non-zero", "Process name: \\S+,(?<rank>\\d+)] Exit code: (?<exitCode>\\d+)"),
            new Sign(
                    "daemon did not start",
                    "unable to reliably start one or more daemons|daemon .{0,20}died unexpectedly"));

    static @Nullable LaunchFailure read(String text) {
        // mpirun wraps its sentences.
        String flat = String.join(" ", Text.words(text));
        for (Sign sign : SIGNS) {
            Matcher match = sign.pattern().matcher(flat);
            if (match.find()) {
                return new LaunchFailure(
                        sign.cause(),
                        group(match, "node"),
                        number(match, "rank"),
                        number(match, "port"),
                        number(match, "signal"),
                        number(match, "exitCode"),
                        number(match, "requested"));
            }
        }
        return null;
    }

    private static @Nullable String group(Matcher match, String name) {
        return match.pattern().pattern().contains("(?<" + name + ">") ? match.group(name) : null;
    }

    private static @Nullable Long number(Matcher match, String name) {
        String digits = group(match, name);
        return digits == null ? null : Long.valueOf(digits);
    }
}
