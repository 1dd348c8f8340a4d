package checkrun.inventory;

import checkrun.input.Fields;
import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Typed;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An entry of an inventory. What is null is left to flags and defaults.
 *
 * @param local whether it is this machine, reached without SSH
 * @param groups all that it belongs to, but for "all"
 * @param vars those of its groups and its own, already merged
 * @param fromAnsible whether Jinja in its variables was meant to be evaluated
 */
public record Host(
        String name,
        String address,
        @Nullable Integer port,
        @Nullable String user,
        @Nullable String keyFile,
        boolean local,
        List<String> groups,
        Map<String, Node.Entry> vars,
        boolean fromAnsible,
        Position at) {

    /** The variables that say how to reach a host. */
    public static final List<String> CONNECTION = List.of(
            "ansible_host",
            "ansible_ssh_host",
            "ansible_port",
            "ansible_ssh_port",
            "ansible_user",
            "ansible_ssh_user",
            "ansible_ssh_private_key_file",
            "ansible_private_key_file",
            "ansible_connection");

    private static final Pattern JINJA = Pattern.compile("\\{[{%]");

    public static Host thisMachine() {
        return new Host(
                "localhost", "localhost", null, null, null, true, List.of(), Map.of(), false, Position.of("localhost"));
    }

    /** Notes an error for each setting that is wrong, and leaves it out. */
    static Host of(
            String name,
            Address address,
            List<String> groups,
            Map<String, Node.Entry> vars,
            boolean fromAnsible,
            Position at,
            Problems problems) {
        // As in Ansible, the longer name wins. An empty address would be this machine's.
        Function<String, Optional<Node.Scalar>> setting = key -> Stream.of("ansible_ssh_" + key, "ansible_" + key)
                .map(vars::get)
                .filter(Objects::nonNull)
                .flatMap(entry -> isEmpty(entry.value())
                        ? Stream.empty()
                        : Fields.scalar(entry.value(), entry.key(), problems).stream())
                .findFirst();
        Function<String, Optional<Node.Scalar>> known =
                key -> setting.apply(key).filter(value -> !fromAnsible || !needsAnsible(value));
        Optional<Address> dialled = known.apply("host").flatMap(value -> dialled(value, problems));
        Integer port = dialled.map(Address::port).orElse(address.port());
        Optional<Node.Scalar> written = known.apply("port");
        try {
            port = written.isPresent()
                    ? Integer.valueOf(Address.port(written.get().text()))
                    : port;
        } catch (IllegalArgumentException e) {
            problems.error(written.orElseThrow().at(), String.valueOf(e.getMessage()));
        }
        Optional<Node.Scalar> connection = known.apply("connection");
        connection
                .filter(value -> !value.text().matches("(ansible\\.builtin\\.)?(ssh|smart|paramiko(_ssh)?|local)"))
                .ifPresent(value -> problems.error(
                        value.at(), "ansible_connection must be ssh or local, not '" + value.text() + "'"));
        Node.Entry slots = vars.get("slots");
        if (slots != null
                && !needsAnsible(slots.value())
                && !(slots.value() instanceof Node.Scalar count && count.text().matches("0*[1-9]\\d{0,5}"))) {
            problems.error(slots.at(), "slots must be a whole number above zero");
        }
        return new Host(
                name,
                dialled.map(Address::name)
                        .or(() -> setting.apply("host").map(Node.Scalar::text))
                        .orElse(address.name()),
                port,
                setting.apply("user")
                        .map(Node.Scalar::text)
                        .or(() -> dialled.map(Address::user))
                        .orElse(address.user()),
                setting.apply("private_key_file").map(Node.Scalar::text).orElse(null),
                connection.filter(value -> value.text().endsWith("local")).isPresent(),
                groups,
                vars,
                fromAnsible,
                at);
    }

    private static boolean isEmpty(Node value) {
        return value instanceof Node.Scalar scalar
                && (scalar.isNull() || scalar.text().isBlank());
    }

    private static Optional<Address> dialled(Node.Scalar value, Problems problems) {
        try {
            return Optional.of(Address.parse(Typed.ascii(value.text()).strip()));
        } catch (IllegalArgumentException e) {
            problems.error(value.at(), "the address " + e.getMessage());
            return Optional.empty();
        }
    }

    /** Notes an error if only Ansible could tell this variable's value. */
    public boolean canGive(String variable, Problems problems) {
        Node.Entry entry = vars.get(variable);
        if (entry == null || !fromAnsible || !needsAnsible(entry.value())) {
            return true;
        }
        problems.error(
                entry.value().at(),
                "the value of '" + entry.key() + "' is needed, but it is Jinja or vault text, which checkrun"
                        + " does not evaluate; write the value out");
        return false;
    }

    private static boolean needsAnsible(Node value) {
        return value.scalars()
                .anyMatch(scalar -> scalar.isVault()
                        || (!scalar.literal() && JINJA.matcher(scalar.text()).find()));
    }

    /** Whether its hardware is stood in for, on this machine ({@code simulate}) or elsewhere ({@code simulated}). */
    public boolean isSimulated() {
        Node.Entry marked = vars.get("simulated");
        return vars.containsKey("simulate")
                || (marked != null && marked.value().data().toString().matches("(?i)true|yes"));
    }

    public Host withVars(Map<String, Node.Entry> others) {
        return new Host(name, address, port, user, keyFile, local, groups, others, fromAnsible, at);
    }

    /** The variable of that name, or the rest of a group's name such as rack=r1. */
    public Optional<String> label(String label) {
        return Optional.ofNullable(vars.get(label))
                .map(entry -> entry.value() instanceof Node.Scalar scalar
                        ? scalar.text()
                        : entry.value().data().toString())
                .or(() -> groups.stream()
                        .filter(group -> group.startsWith(label + "="))
                        .map(group -> group.substring(label.length() + 1))
                        .findFirst())
                .filter(value -> !value.isEmpty());
    }
}
