package checkrun.inventory;

import static java.util.Objects.requireNonNullElse;

import checkrun.input.Node;
import checkrun.input.Problems;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Warns where an inventory may send us to another machine, or by another way, than its author meant. */
final class Doubts {
    private static final int SSH_PORT = 22;
    private static final Pattern SSH_ARGUMENTS = Pattern.compile("ansible_ssh_((common|extra)_)?args");

    private Doubts() {}

    /** Each kind once, since a group's mistake is that of all its hosts. */
    static void raise(List<Host> hosts, Problems problems) {
        Set<String> raised = new HashSet<>();
        Map<String, Host> byPlace = new HashMap<>();
        for (Host host : hosts) {
            if (host.local() || host.vars().containsKey("simulate")) {
                continue;
            }
            int port = requireNonNullElse(host.port(), SSH_PORT);
            Host twin = byPlace.putIfAbsent(host.address().toLowerCase(Locale.ROOT) + " " + port, host);
            if (twin != null && !host.address().contains("{") && raised.add("same place")) {
                problems.warning(
                        host.at(),
                        host.name() + " has the address and port of " + twin.name()
                                + ", so one machine may answer for both");
            }
            if (port < SSH_PORT && !host.vars().containsKey("ansible_port") && raised.add("low port")) {
                problems.warning(
                        host.at(),
                        port + " is read as the SSH port; for MPICH's number of processes write slots=" + port);
            }
            for (Node.Entry entry : host.vars().values()) {
                if (raised.add("$" + entry.key())) {
                    doubt(entry.key(), host)
                            .ifPresent(doubt -> problems.warning(entry.at(), "'" + entry.key() + "' " + doubt));
                }
            }
        }
    }

    private static Optional<String> doubt(String variable, Host host) {
        String lower = variable.toLowerCase(Locale.ROOT);
        if (SSH_ARGUMENTS.matcher(variable).matches()) {
            return Optional.of("is not used; give a jump host with -J, and other options in ssh_config");
        }
        if (!lower.equals(variable) && (Host.CONNECTION.contains(lower) || lower.equals("slots"))) {
            return Optional.of("is an ordinary variable; did you mean '" + lower + "'?");
        }
        return variable.equals("port") && host.port() == null && !host.fromAnsible()
                ? Optional.of("is an ordinary variable; for the SSH port write host:port")
                : Optional.empty();
    }
}
