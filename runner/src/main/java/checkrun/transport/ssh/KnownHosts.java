package checkrun.transport.ssh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import checkrun.text.Glob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** One of OpenSSH's known_hosts files. JSch's own reader ignores wildcards and misjudges keys on other ports. */
final class KnownHosts {
    static final String REVOKED = "@revoked";
    static final String AUTHORITY = "@cert-authority";

    /** @param marker empty for a plain key */
    record Entry(String marker, String hosts, String key, Path file, int line) {}

    private final Path file;
    private final List<Entry> entries = new CopyOnWriteArrayList<>();

    /** A file that does not exist is taken as empty. */
    KnownHosts(Path file) throws IOException {
        this(file, Files.exists(file) ? Files.readAllLines(file, ISO_8859_1) : List.of());
    }

    private KnownHosts(Path file, List<String> lines) {
        this.file = file;
        List<Entry> read = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            List<String> words = List.of(lines.get(i).strip().split("\\s+", -1));
            int at = words.get(0).startsWith("@") ? 1 : 0;
            if (words.size() >= at + 3 && !words.get(0).startsWith("#")) {
                read.add(new Entry(at == 0 ? "" : words.get(0), words.get(at), words.get(at + 2), file, i + 1));
            }
        }
        entries.addAll(read);
    }

    /** The file of RevokedHostKeys: a public key a line, for all hosts. */
    static KnownHosts revoking(Path file) throws IOException {
        String text = Files.readString(file, ISO_8859_1);
        if (text.startsWith("SSHKRL")) {
            throw new IOException("a binary list");
        }
        return new KnownHosts(
                file,
                text.lines()
                        .map(line -> line.strip().startsWith("#") ? line : REVOKED + " * " + line)
                        .toList());
    }

    Path file() {
        return file;
    }

    List<Entry> entriesFor(String name) {
        return entries.stream()
                .filter(entry -> entry.hosts().startsWith("|1|")
                        ? matchesHash(entry.hosts().split("\\|", -1), name.toLowerCase(Locale.ROOT))
                        : matchesPatterns(List.of(entry.hosts().split(",")), name))
                .toList();
    }

    synchronized void add(String name, String type, String key) throws IOException {
        Files.createDirectories(
                file.toAbsolutePath().getParent(),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        String before = Files.isRegularFile(file) ? Files.readString(file, ISO_8859_1) : "";
        String line = (before.isEmpty() || before.endsWith("\n") ? "" : "\n") + name + " " + type + " " + key + "\n";
        Files.writeString(file, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        entries.add(new Entry("", name, key, file, (int) before.lines().count() + 1));
    }

    static boolean matchesPatterns(List<String> patterns, String name) {
        return matchesInCase(
                patterns.stream()
                        .map(pattern -> pattern.toLowerCase(Locale.ROOT))
                        .toList(),
                name.toLowerCase(Locale.ROOT));
    }

    /** OpenSSH's rule, here and in ssh_config: some pattern matches, and no negated one does. */
    static boolean matchesInCase(List<String> patterns, String name) {
        List<String> hits = patterns.stream()
                .filter(pattern -> Glob.matches(pattern.startsWith("!") ? pattern.substring(1) : pattern, name))
                .toList();
        return !hits.isEmpty() && hits.stream().noneMatch(pattern -> pattern.startsWith("!"));
    }

    private static boolean matchesHash(String[] parts, String name) {
        try {
            Mac mac = Mac.getInstance("HmacSHA1");
            mac.init(new SecretKeySpec(Base64.getDecoder().decode(parts[2]), "HmacSHA1"));
            return parts.length == 4
                    && Base64.getEncoder()
                            .encodeToString(mac.doFinal(name.getBytes(UTF_8)))
                            .equals(parts[3]);
        } catch (IllegalArgumentException e) {
            return false;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
