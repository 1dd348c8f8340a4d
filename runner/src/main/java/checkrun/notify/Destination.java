package checkrun.notify;

import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.text.Printable;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where one {@code --notify} goes. Its URL and key are secrets, so it has no way to print them. */
public final class Destination {
    private static final Position AT = Position.of("--notify");

    final Service service;
    final URI url;
    final @Nullable String key;
    final Proxy proxy;

    private Destination(Service service, URI url, @Nullable String key, Proxy proxy) {
        this.service = service;
        this.url = url;
        this.key = key;
        this.proxy = proxy;
    }

    /** Finds what is wrong now, and not after the run. */
    public static List<Destination> read(List<String> kinds, Map<String, String> env, Problems problems) {
        List<String> known = Stream.of(Service.values()).map(Service::label).toList();
        List<Destination> destinations = new ArrayList<>();
        List<String> distinct = kinds.stream()
                .map(kind -> kind.equalsIgnoreCase("json") ? "webhook" : kind.toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
        for (String kind : distinct) {
            if (known.contains(kind)) {
                read(Service.valueOf(kind.toUpperCase(Locale.ROOT)), distinct.size() == 1, env, problems)
                        .ifPresent(destinations::add);
            } else {
                // It may be a URL, given here by mistake.
                problems.error(
                        AT, "it takes one of " + String.join(", ", known) + "; the URL goes in CHECKRUN_NOTIFY_URL");
            }
        }
        return destinations;
    }

    /** @param alone whether the variables without a service's name can only mean this one */
    private static Optional<Destination> read(
            Service service, boolean alone, Map<String, String> env, Problems problems) {
        String own = "CHECKRUN_NOTIFY_" + service.name() + "_";
        List<String> prefixes = alone ? List.of(own, "CHECKRUN_NOTIFY_") : List.of(own);
        int errors = problems.errorCount();
        Optional<String> url = secret(prefixes, "URL", env, problems);
        Optional<String> key = service.signs() ? secret(prefixes, "KEY", env, problems) : Optional.empty();
        Optional<URI> address = url.flatMap(Destination::web);
        if (address.isEmpty() && problems.errorCount() == errors) {
            String name = prefixes.get(prefixes.size() - 1) + "URL";
            problems.error(
                    AT,
                    url.isEmpty()
                            ? service.label() + " needs its URL in " + name + ", or in a file that " + name
                                    + "_FILE names"
                            : "the URL for " + service.label() + " is not a whole http or https address");
        }
        return address.map(found -> new Destination(service, found, key.orElse(null), proxy(found, env)));
    }

    private static Optional<String> secret(
            List<String> prefixes, String what, Map<String, String> env, Problems problems) {
        for (String prefix : prefixes) {
            String value = env.getOrDefault(prefix + what, "");
            String file = env.getOrDefault(prefix + what + "_FILE", "");
            if (value.isBlank() && !file.isEmpty()) {
                // The name is left out of the error, should the secret itself have been put there.
                value = Source.read(Path.of(file), new Problems())
                        .map(Source::text)
                        .orElse("");
                if (value.isBlank()) {
                    problems.error(AT, "the file that " + prefix + what + "_FILE names is empty or cannot be read");
                }
            }
            if (!value.isBlank()) {
                return Optional.of(value.strip());
            }
        }
        return Optional.empty();
    }

    private static Optional<URI> web(String text) {
        try {
            return Optional.of(new URI(text.replaceFirst("#.*", "")))
                    .filter(url -> url.getHost() != null
                            && url.getPort() < 65_536
                            && String.valueOf(url.getScheme()).matches("(?i)https?"));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    /** As curl reads the environment. A cluster's controller seldom reaches the internet otherwise. */
    private static Proxy proxy(URI url, Map<String, String> env) {
        UnaryOperator<String> setting =
                name -> env.getOrDefault(name, env.getOrDefault(name.toUpperCase(Locale.ROOT), ""));
        String host = url.getHost().toLowerCase(Locale.ROOT);
        boolean direct = host.matches("localhost|127\\.[\\d.]+|\\[::1]")
                || Stream.of(setting.apply("no_proxy").toLowerCase(Locale.ROOT).split("[,\\s]+", -1))
                        .map(name -> name.replaceFirst("^\\.", ""))
                        .anyMatch(name -> name.equals("*") || host.equals(name) || host.endsWith("." + name));
        String given = direct ? "" : setting.apply(url.getScheme().toLowerCase(Locale.ROOT) + "_proxy");
        return web(given.contains("://") ? given : "http://" + given)
                .map(via -> new Proxy(
                        Proxy.Type.HTTP,
                        InetSocketAddress.createUnresolved(via.getHost(), via.getPort() < 0 ? 80 : via.getPort())))
                .orElse(Proxy.NO_PROXY);
    }

    /** A service or an exception may quote the request. */
    String redacted(String text) {
        String secrets = url.getRawUserInfo() + "/" + url.getRawPath() + "/" + url.getRawQuery() + "/" + url.getQuery();
        String clean = text.replace(url.toString(), "(the URL)").replace(url.getHost(), "(the host)");
        for (String piece : Stream.concat(
                        Stream.ofNullable(key),
                        Stream.of(secrets.split("[/&=:]", -1)).filter(part -> part.length() > 4))
                .toList()) {
            clean = clean.replace(piece, "(secret)");
        }
        return Printable.shorten(Printable.line(clean.strip()), 200);
    }
}
