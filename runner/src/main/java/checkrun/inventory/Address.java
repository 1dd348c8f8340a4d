package checkrun.inventory;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code [user@]host[:port]}. An IPv6 address needs brackets only before a port. */
record Address(@Nullable String user, String name, @Nullable Integer port) {
    private static final String NAME = "[A-Za-z\\d_][A-Za-z\\d_.-]*|\\p{L}[\\p{L}\\d_.-]*";
    private static final String IPV6 = "(?=.*::|(?:[^:]*:){6})[0-9A-Fa-f:.]+(?:%[\\w.-]+)?";
    // Nearly every host, and much cheaper to recognise.
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z][A-Za-z\\d_.-]*+");
    private static final Pattern FORM = Pattern.compile("(?:(?<user>[^\\s:]+)@)?" + "(?:(?:(?<name>" + NAME
            + ")|\\[(?<bracketed>" + IPV6 + ")])(?::(?<port>\\d+))?|(?<bare>" + IPV6 + "))");

    /** @throws IllegalArgumentException if the text is not of this form */
    static Address parse(String text) {
        if (PLAIN.matcher(text).matches()) {
            return new Address(null, text, null);
        }
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not [user@]host[:port]");
        }
        String name = requireNonNullElse(
                parts.group("name"), parts.group("bare") == null ? parts.group("bracketed") : parts.group("bare"));
        // The resolver would take 22 or 10.1 for an IPv4 address.
        if (Character.isDigit(name.charAt(0)) && name.matches("[\\d.]+") && !name.matches("\\d+(\\.\\d+){3}")) {
            throw new IllegalArgumentException("'" + name + "' is neither a host's name nor a whole address");
        }
        return new Address(parts.group("user"), name, parts.group("port") == null ? null : port(parts.group("port")));
    }

    static int port(String text) {
        if (!text.matches("\\d{1,5}") || Integer.parseInt(text) < 1 || Integer.parseInt(text) > 65_535) {
            throw new IllegalArgumentException("a port is from 1 to 65535, not '" + text + "'");
        }
        return Integer.parseInt(text);
    }

    @Override
    public String toString() {
        return (user == null ? "" : user + "@")
                + (port == null ? name : (name.contains(":") ? "[" + name + "]" : name) + ":" + port);
    }
}
