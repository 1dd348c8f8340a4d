package checkrun.transport.ssh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import checkrun.text.Glob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** OpenSSH's known_hosts files, read only. JSch's own reader ignores wildcards and misjudges keys on other ports. */
public final class KnownHosts {
    record Entry(boolean revoked, String hosts, String type, String key, String place) {}

    private final List<Entry> entries = new ArrayList<>();
    private final Path first;

    /** @param first the file to which a user should add keys */
    public KnownHosts(Path first) {
        this.first = first;
    }

    /** A file that does not exist is taken as empty. */
    public void read(Path file) throws IOException {
        List<String> lines = Files.exists(file) ? Files.readAllLines(file, ISO_8859_1) : List.of();
        for (int i = 0; i < lines.size(); i++) {
            List<String> words = List.of(lines.get(i).strip().split("\\s+", -1));
            boolean revoked = words.get(0).equals("@revoked");
            int at = revoked ? 1 : 0;
            if (words.size() >= at + 3
                    && !words.get(at).startsWith("#")
                    && !words.get(at).startsWith("@")) {
                entries.add(
                        new Entry(revoked, words.get(at), words.get(at + 1), words.get(at + 2), file + ":" + (i + 1)));
            }
        }
    }

    Path file() {
        return first;
    }

    List<Entry> entriesFor(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return entries.stream().filter(entry -> matches(entry.hosts(), lower)).toList();
    }

    private static boolean matches(String hosts, String name) {
        if (hosts.startsWith("|1|")) {
            return matchesHash(hosts.split("\\|", -1), name);
        }
        List<String> hits = Stream.of(hosts.toLowerCase(Locale.ROOT).split(","))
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
