package checkrun.history;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives each name and serial number one stand-in, so that whatever agreed before masking still agrees. */
final class Pseudonyms {
    private static final Pattern LABELLED = Pattern.compile(
            "(?im)(?:serial(?:[ _]?(?:number|num|no\\.?))?|\\bS/?N|unique[ _]?id|\\bPDI|die[ _]?id|guid|序列号)\"?[ \\t]*[:=：][ \\t]*\"?(?:0x)?([0-9A-Za-z][0-9A-Za-z-]{4,63}(?: [0-9A-F]{8}){0,7})(?![\\w:])");
    // Chinese is written without spaces, and a colour code ends in a letter.
    private static final String LETTERS = "[\\p{L}\\d&&[^\\p{IsHan}]]++";
    private static final String COLOUR = "\\x1B\\[[\\d;]*m";
    private static final Pattern WORD = Pattern.compile(COLOUR + "|" + LETTERS + "(?:[._-]++" + LETTERS + ")*+");
    private static final Pattern JOINT = Pattern.compile("[._-]+|$");
    private static final int MAX_PARTS = 16;

    private final Scrambler scrambler = new Scrambler();
    private final Map<String, String> words = new HashMap<>();
    private final Map<String, String> texts =
            new TreeMap<>(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    /** An inventory's name. */
    void host(String name, int number) {
        learn(name, "host-" + number);
    }

    /** Another name of a machine. */
    void machine(String name) {
        learn(name, "machine-" + (words.size() + 1));
    }

    private void learn(String name, String standIn) {
        String bare = name.replaceFirst("^.*@", "")
                .replaceFirst("^([^:]+):\\d+$", "$1")
                .toLowerCase(Locale.ROOT);
        if (bare.matches(".*\\p{IsHan}.*")) {
            texts.putIfAbsent(name, standIn);
        }
        // Addresses keep their form, and a bare number cannot be told from a measurement.
        if (!WORD.matcher(bare).matches() || bare.matches("localhost(\\..*)?|[\\d.]+")) {
            return;
        }
        String[] parts = bare.split("\\.", 2);
        words.putIfAbsent(parts[0], standIn);
        if (parts.length == 2) {
            String domain = "site-" + scrambler.like(parts[1]).replaceAll("[^a-z0-9]", "") + ".example";
            words.putIfAbsent(bare, words.get(parts[0]) + "." + domain);
            if (parts[1].contains(".")) {
                words.putIfAbsent(parts[1], domain);
            }
        }
    }

    void text(String text) {
        texts.putIfAbsent(text, "masked-" + (texts.size() + 1));
    }

    void serial(String serial) {
        if (serial.length() < 5 || !serial.matches(".*[1-9].*")) {
            return;
        }
        if (WORD.matcher(serial).matches()) {
            words.putIfAbsent(serial.toLowerCase(Locale.ROOT), scrambler.like(serial));
            words.putIfAbsent("0x" + serial.toLowerCase(Locale.ROOT), "0x" + scrambler.like(serial));
        } else {
            texts.putIfAbsent(serial, scrambler.like(serial));
        }
    }

    void findSerials(String output) {
        LABELLED.matcher(output.replaceAll(COLOUR, "")).results().forEach(found -> serial(found.group(1)));
    }

    String mask(String text) {
        String masked = text;
        for (Map.Entry<String, String> known : texts.entrySet()) {
            masked = masked.replace(known.getKey(), known.getValue());
        }
        return WORD.matcher(scrambler.addresses(masked))
                .replaceAll(word -> Matcher.quoteReplacement(maskWord(word.group())));
    }

    /** A name may be a part of a longer word, as in gpu-01.log or gpu-01-bmc. The longest wins. */
    private String maskWord(String word) {
        List<MatchResult> joints = JOINT.matcher(word).results().toList();
        StringBuilder masked = new StringBuilder();
        int from = 0;
        int first = 0;
        while (first < joints.size()) {
            int last = Math.min(joints.size() - 1, first + MAX_PARTS);
            while (last > first && standIn(word, from, joints.get(last).start()) == null) {
                last--;
            }
            int end = joints.get(last).start();
            masked.append(requireNonNullElse(standIn(word, from, end), word.substring(from, end)))
                    .append(joints.get(last).group());
            from = joints.get(last).end();
            first = last + 1;
        }
        return masked.toString();
    }

    private @Nullable String standIn(String word, int from, int to) {
        return words.get(word.substring(from, to).toLowerCase(Locale.ROOT));
    }
}
