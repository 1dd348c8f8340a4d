package checkrun.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Replaces identifiers by others of the same form, under a key that is never stored. */
final class Scrambler {
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern ADDRESS = Pattern.compile(
            String.join(
                    "|",
                    "(?<![\\d.])(?<v4>" + OCTET + "(?:\\." + OCTET + "){3})(?!\\.?\\d)",
                    "(?<![0-9a-f])(?<uuid>[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})",
                    "(?<=:ffff:)(?<=:0000:ffff:|::ffff:)(?<mapped>[0-9a-f]{1,4}:[0-9a-f]{1,4})(?![\\w:.])",
                    "(?<![0-9a-f])(?!0000:)(?<v6>[0-9a-f]{4}(?::[0-9a-f]{1,4}){7}|(?<!\\w)(?:[0-9a-f]{4}|f[cd][0-9a-f]?)(?::[0-9a-f]{1,4}){0,6}::(?:[0-9a-f]{1,4}(?::[0-9a-f]{1,4}){0,6})?)(?!\\w)",
                    "(?<![0-9a-f])(?<hardware>[0-9a-f]{2}(?::[0-9a-f]{2}){5,19}|[0-9a-f]{2}(?:-[0-9a-f]{2}){5}|[0-9a-f]{4}(?:\\.[0-9a-f]{4}){2}|(?!0000:)[0-9a-f]{4}(?::[0-9a-f]{4}){3})(?![\\w:])"),
            Pattern.CASE_INSENSITIVE);
    private static final Pattern VERSION =
            Pattern.compile("(?i)(version|_ver|\\bver|\\bfw|bios|driver|firmware)[\\s:=\"']*$");

    private final byte[] key = new byte[32];
    private final Map<String, String> known = new HashMap<>();

    Scrambler() {
        new SecureRandom().nextBytes(key);
    }

    String addresses(String text) {
        Matcher found = ADDRESS.matcher(text);
        return found.replaceAll(match -> {
            boolean version = found.group("v4") != null
                    && VERSION.matcher(text.substring(Math.max(0, found.start() - 60), found.start()))
                            .find();
            return version ? found.group() : known.computeIfAbsent(found.group(), same -> address(found));
        });
    }

    private String address(Matcher found) {
        String text = found.group();
        if (found.group("v4") != null) {
            long masked = ipv4(Stream.of(text.split("\\.", -1))
                    .mapToLong(Long::parseLong)
                    .reduce(0, (sum, octet) -> (sum << 8) | octet));
            return IntStream.of(24, 16, 8, 0)
                    .mapToObj(shift -> String.valueOf((masked >> shift) & 255))
                    .collect(joining("."));
        }
        if (found.group("mapped") != null) {
            // A RoCE GID holds the interface's address, and checks compare the two.
            long masked = ipv4(Stream.of(text.split(":", -1))
                    .mapToLong(group -> Long.parseLong(group, 16))
                    .reduce(0, (sum, group) -> (sum << 16) | group));
            return "%04x:%04x".formatted(masked >> 16, masked & 0xffff);
        }
        if (found.group("v6") != null) {
            // The first group tells a link-local address, and zeros an empty GID.
            return text.substring(0, text.indexOf(':'))
                    + Pattern.compile("[0-9a-fA-F]+")
                            .matcher(text.substring(text.indexOf(':')))
                            .replaceAll(group -> group.group().matches("0+") ? group.group() : like(group.group()));
        }
        return text.matches("[0:-]+|[fF:]+") ? text : like(text);
    }

    /** Two addresses share as long a prefix as before, so subnets stay subnets. Loopback, masks and the like stay. */
    private long ipv4(long address) {
        long first = address >> 24;
        if (first == 0 || first == 127 || first >= 224 || address >> 16 == 0xa9fe) {
            return address;
        }
        long flips = 1L << 23;
        for (int bit = 22; bit >= 0; bit--) {
            flips |= (digest(bit + "/" + (address >> (bit + 1)))[0] & 1L) << bit;
        }
        return address ^ flips;
    }

    /** Digits stay digits, and hexadecimal stays hexadecimal. */
    String like(String text) {
        byte[] noise = digest(text.toLowerCase(Locale.ROOT));
        StringBuilder other = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            String kind = Stream.of("0123456789", "abcdef", "ABCDEF", "ghijklmnopqrstuvwxyz", "GHIJKLMNOPQRSTUVWXYZ")
                    .filter(letters -> letters.indexOf(c) >= 0)
                    .findFirst()
                    .orElse(String.valueOf(c));
            other.append(kind.charAt(Byte.toUnsignedInt(noise[i % noise.length]) % kind.length()));
        }
        return other.toString();
    }

    private byte[] digest(String text) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-512");
            digest.update(key);
            return digest.digest(text.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
