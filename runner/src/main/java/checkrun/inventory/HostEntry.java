package checkrun.inventory;

import checkrun.input.Fields;
import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Builds a {@link Host} from {@code [user@]host[:port]} and its variables, whichever file they came from. */
final class HostEntry {
    private static final String NAME = "[\\p{L}\\d_][\\p{L}\\d_.-]*";
    private static final String IPV6 = "[0-9A-Fa-f]*:[0-9A-Fa-f.]*:[0-9A-Fa-f:.]*(?:%[\\w.-]+)?";
    private static final Pattern TARGET = Pattern.compile("(?:(?<user>[^\\s:]+)@)?(?:(?:(?<name>" + NAME
            + ")|\\[(?<bracketed>" + IPV6 + ")])(?::(?<port>\\d+))?|(?<bare>" + IPV6 + "))");

    private HostEntry() {}

    /** Lays one level of variables over the weaker ones. A level's {@code slots} is its {@code gpus_per_node}. */
    static void overlay(Map<String, Node.Entry> vars, Collection<Node.Entry> level) {
        level.stream().filter(entry -> entry.key().equals("slots")).forEach(slots -> vars.put("gpus_per_node", slots));
        level.forEach(entry -> vars.put(entry.key(), entry));
    }

    static Optional<Host> read(
            String target, Position at, List<String> groups, Map<String, Node.Entry> vars, Problems problems) {
        Matcher parts = TARGET.matcher(target);
        if (!parts.matches()) {
            problems.error(
                    at,
                    "'" + target + "' is not [user@]host[:port]"
                            + (target.contains("[")
                                    ? "; list each host, since ranges and [group] lines are not read"
                                    : ""));
            return Optional.empty();
        }
        String name = Stream.of("name", "bracketed", "bare")
                .map(parts::group)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
        String port =
                setting(vars, problems, "ansible_port", "ansible_ssh_port").orElse(parts.group("port"));
        if (port != null
                && !(port.matches("\\d{1,5}") && Integer.parseInt(port) >= 1 && Integer.parseInt(port) <= 65_535)) {
            problems.error(at, "the port of " + name + " must be from 1 to 65535, not '" + port + "'");
            return Optional.empty();
        }
        String connection = setting(vars, problems, "ansible_connection").orElse("ssh");
        if (!List.of("ssh", "smart", "paramiko", "local").contains(connection)) {
            problems.error(at, "ansible_connection of " + name + " must be ssh or local, not '" + connection + "'");
        }
        Node.Entry slots = vars.get("slots");
        if (slots != null
                && !(slots.value() instanceof Node.Scalar count && count.text().matches("0*[1-9]\\d{0,5}"))) {
            problems.error(slots.at(), "slots must be a whole number above zero");
            return Optional.empty();
        }
        return Optional.of(new Host(
                name,
                setting(vars, problems, "ansible_host", "ansible_ssh_host").orElse(name),
                port == null ? null : Integer.valueOf(port),
                setting(vars, problems, "ansible_user", "ansible_ssh_user").orElse(parts.group("user")),
                setting(vars, problems, "ansible_ssh_private_key_file", "ansible_private_key_file")
                        .orElse(null),
                connection.equals("local"),
                groups,
                vars,
                at));
    }

    private static Optional<String> setting(Map<String, Node.Entry> vars, Problems problems, String... names) {
        return Stream.of(names)
                .map(vars::get)
                .filter(Objects::nonNull)
                .findFirst()
                .flatMap(entry -> Fields.scalar(entry.value(), entry.key(), problems))
                .map(Node.Scalar::text);
    }
}
