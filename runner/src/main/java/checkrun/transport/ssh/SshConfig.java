package checkrun.transport.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import checkrun.text.Glob;
import checkrun.transport.TransportException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** OpenSSH's client configuration. JSch's own reader ignores Include and misreads Match. */
final class SshConfig {
    private static final int MAX_DEPTH = 16;
    private static final Pattern LINE = Pattern.compile("\\s*(\\w+)(?:\\s*=\\s*|\\s+)(.*?)\\s*");
    private static final Pattern WORD =
            Pattern.compile("(?:\\\\[ \"'\\\\]?+|[^\\s\"'\\\\]++|\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+')++");
    private static final Pattern QUOTING = Pattern.compile("\\\\([ \"'\\\\])|\"((?:[^\"\\\\]++|\\\\.)*+)\"|'([^']*+)'");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");
    private static final Set<String> REPEATABLE = Set.of("identityfile", "certificatefile");

    /** @param included for an Include, the lines of each file */
    private record Line(String keyword, String text, List<String> words, List<List<Line>> included, String place) {}

    private final Path home;
    private final String localUser;
    private final Map<String, String> env;
    private final List<List<Line>> files = new ArrayList<>();

    /** Earlier files win, and those that cannot be read are passed over. */
    SshConfig(List<Path> paths, Path home, String localUser, Map<String, String> env) throws IOException {
        this.env = env;
        this.home = home;
        this.localUser = localUser;
        for (Path path : paths) {
            files.add(read(path, path.startsWith("/etc/ssh") ? Path.of("/etc/ssh") : home.resolve(".ssh"), 0));
        }
    }

    private List<Line> read(Path file, Path base, int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw new IOException(file + ": Include is nested over the limit of " + MAX_DEPTH + " levels");
        }
        List<Line> lines = new ArrayList<>();
        int number = 0;
        for (String text : Files.isRegularFile(file) && Files.isReadable(file)
                ? new String(Files.readAllBytes(file), UTF_8).lines().toList()
                : List.<String>of()) {
            number++;
            Matcher line = LINE.matcher(text);
            if (!line.matches() || line.group(2).isEmpty()) {
                continue;
            }
            String keyword = line.group(1).toLowerCase(Locale.ROOT);
            List<String> words = WORD.matcher(line.group(2))
                    .results()
                    .map(MatchResult::group)
                    .takeWhile(word -> !word.startsWith("#"))
                    .map(SshConfig::unquoted)
                    .toList();
            List<List<Line>> included = new ArrayList<>();
            for (String pattern : keyword.equals("include") ? words : List.<String>of()) {
                for (Path match :
                        glob(base.resolve(pattern.startsWith("~/") ? home + pattern.substring(1) : pattern))) {
                    included.add(read(match, base, depth + 1));
                }
            }
            lines.add(new Line(keyword, line.group(2), words, included, file + ":" + number));
        }
        return lines;
    }

    private static String unquoted(String word) {
        return QUOTING.matcher(word)
                .replaceAll(part -> part.group(2) == null
                        ? "$1$3"
                        : Matcher.quoteReplacement(part.group(2).replaceAll("\\\\([\"'\\\\])", "$1")));
    }

    /** Java's own way to these would ask DNS, or is not in every runtime. */
    private static String localToken(String token) {
        try {
            if (token.equals("i")) {
                return Files.getAttribute(Path.of("/proc/self"), "unix:uid").toString();
            }
            String name =
                    Files.readAllLines(Path.of("/proc/sys/kernel/hostname")).get(0);
            return token.equals("L") ? name.replaceFirst("\\..*", "") : name;
        } catch (IOException e) {
            return "%" + token;
        }
    }

    private static List<Path> glob(Path pattern) throws IOException {
        Path parent = pattern.getParent();
        if (parent == null || !pattern.toString().matches(".*[*?].*")) {
            return List.of(pattern);
        }
        String name = pattern.getFileName().toString();
        List<Path> matches = new ArrayList<>();
        for (Path folder : glob(parent)) {
            try (Stream<Path> entries = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
                entries.filter(entry -> Glob.matches(name, entry.getFileName().toString()))
                        .filter(entry -> name.startsWith(".")
                                || !entry.getFileName().toString().startsWith("."))
                        .sorted()
                        .forEach(matches::add);
            }
        }
        return matches;
    }

    Settings settings(SshRequest request) throws TransportException {
        Settings settings = new Settings(request);
        for (List<Line> file : files) {
            settings.apply(file);
        }
        if (settings.wantsFinalPass) {
            settings.values.put("hostname", List.of(settings.hostname()));
            settings.finalPass = true;
            for (List<Line> file : files) {
                settings.apply(file);
            }
        }
        return settings;
    }

    /** The values for one host. The first that is met wins. */
    final class Settings {
        private final String alias;
        private final Map<String, List<String>> values = new HashMap<>();
        private boolean wantsFinalPass;
        private boolean finalPass;

        private Settings(SshRequest request) {
            alias = request.host();
            give("user", request.user());
            give("port", request.port());
            give("proxyjump", request.jump());
            give(
                    "identityfile",
                    request.keyFile() == null ? null : request.keyFile().replace("%", "%%"));
        }

        private void give(String keyword, @Nullable Object value) {
            if (value != null) {
                values.put(keyword, List.of(value.toString()));
            }
        }

        private void apply(List<Line> lines) throws TransportException {
            boolean active = true;
            for (Line line : lines) {
                String keyword = line.keyword();
                if (keyword.equals("host")) {
                    active = KnownHosts.matchesInCase(line.words(), finalPass ? hostname() : alias);
                } else if (keyword.equals("match")) {
                    active = matches(line);
                } else if (active && keyword.equals("include")) {
                    for (List<Line> file : line.included()) {
                        apply(file);
                    }
                } else if (active && REPEATABLE.contains(keyword)) {
                    values.put(
                            keyword,
                            Stream.concat(all(keyword).stream(), line.words().stream())
                                    .distinct()
                                    .toList());
                } else if (active && keyword.matches("proxyjump|proxycommand")) {
                    if (!values.containsKey("proxyjump") && !values.containsKey("proxycommand")) {
                        values.put(keyword, keyword.equals("proxyjump") ? line.words() : List.of(line.text()));
                    }
                } else if (active) {
                    values.putIfAbsent(keyword, line.words());
                }
            }
        }

        private boolean matches(Line line) throws TransportException {
            boolean all = true;
            Iterator<String> words = line.words().iterator();
            wantsFinalPass |= line.words().stream().anyMatch("final"::equalsIgnoreCase);
            while (all && words.hasNext()) {
                String[] word = words.next().split("=", 2);
                String criterion = word[0].replaceFirst("^!", "").toLowerCase(Locale.ROOT);
                boolean bare = criterion.matches("all|final|canonical");
                String argument = word.length > 1 ? word[1] : !bare && words.hasNext() ? words.next() : "";
                List<String> patterns = List.of(argument.split(","));

                boolean holds = switch (criterion) {
                    case "all" -> true;
                    case "final", "canonical" -> finalPass;
                    case "host" -> KnownHosts.matchesPatterns(patterns, hostname());
                    case "originalhost" -> KnownHosts.matchesPatterns(patterns, alias);
                    case "user" -> KnownHosts.matchesInCase(patterns, user());
                    case "localuser" -> KnownHosts.matchesInCase(patterns, localUser);
                    case "tagged" ->
                        KnownHosts.matchesPatterns(patterns, first("tag").orElse(""));
                    case "exec" -> LocalCommand.succeeds(command(argument));
                    // A guess could log in to another machine than ssh would.
                    default ->
                        throw new TransportException(
                                line.place() + ": checkrun cannot evaluate 'Match " + criterion + "'",
                                "Give checkrun a configuration without it, with --ssh-config FILE.");
                };
                all &= holds != word[0].startsWith("!");
            }
            return all;
        }

        List<String> all(String keyword) {
            return values.getOrDefault(keyword, List.of());
        }

        Optional<String> first(String keyword) {
            return all(keyword).stream().findFirst();
        }

        boolean isOn(String keyword) {
            return first(keyword).orElse("").matches("(?i)yes|true");
        }

        /** Empty where the value is "none". */
        Optional<String> enabled(String keyword) {
            return first(keyword).filter(value -> !value.equalsIgnoreCase("none"));
        }

        String hostname() {
            String name = first("hostname")
                    .map(text -> text.replace("%h", alias).replace("%%", "%"))
                    .orElse(alias);
            // An IPv6 address may end in an interface's name.
            return name.contains(":") ? name : name.toLowerCase(Locale.ROOT);
        }

        String user() {
            return first("user").orElse(localUser);
        }

        int port() throws TransportException {
            String port = first("port").orElse("22");
            if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 65_535) {
                throw new TransportException(
                        "ssh_config gives " + alias + " the port '" + port + "'", "Correct its Port line.");
            }
            return Integer.parseInt(port);
        }

        List<Path> paths(String keyword, String... defaults) {
            return (values.containsKey(keyword) ? all(keyword) : List.of(defaults))
                    .stream()
                            .filter(path -> !path.equalsIgnoreCase("none"))
                            .map(path -> VARIABLE.matcher(path)
                                    .replaceAll(name ->
                                            Matcher.quoteReplacement(env.getOrDefault(name.group(1), name.group())
                                                    .replace("%", "%%"))))
                            .map(path -> Path.of(expand(path.startsWith("~/") ? "%d" + path.substring(1) : path)))
                            .toList();
        }

        /** The user's own quoting stands around the tokens, so a name that a shell would act on is refused. */
        String command(String text) throws TransportException {
            if (Stream.of("%n", "%h", "%r", "%k")
                    .filter(text::contains)
                    .map(this::expand)
                    .anyMatch(name -> !name.matches("\\w[\\w.@:%-]*|::[\\w:.]*"))) {
                throw new TransportException(
                        "the name or user of " + alias + " cannot be put into a command of ssh_config",
                        "Correct it in the inventory.");
            }
            return expand(text);
        }

        String expand(String text) {
            Map<String, String> tokens = Map.of(
                    "%",
                    "%",
                    "d",
                    home.toString(),
                    "h",
                    hostname(),
                    "n",
                    alias,
                    "p",
                    first("port").orElse("22"),
                    "r",
                    user(),
                    "u",
                    localUser,
                    "k",
                    first("hostkeyalias").orElse(alias));
            return Pattern.compile("%(.)")
                    .matcher(text)
                    .replaceAll(token -> Matcher.quoteReplacement(
                            "ilL".contains(token.group(1))
                                    ? localToken(token.group(1))
                                    : tokens.getOrDefault(token.group(1), token.group())));
        }
    }
}
