package checkrun.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The values that nothing written may hold. */
public final class Secrets {
    private static final String MASK = "(secret)";
    private static final String ELLIPSIS = "...";
    private static final int SHORTEST_PART = 4;

    /** So much of a secret is masked wherever it stands: output is wrapped, cut and escaped in too many ways to list. */
    private static final int PIECE = 10;

    private final Set<String> inCommands = new HashSet<>();
    private final Set<String> pieces = new HashSet<>();
    private final Set<String> beginnings = new HashSet<>();
    private final Set<Integer> lengths = new HashSet<>();

    Secrets(Set<String> values) {
        for (String value : values) {
            List<String> parts = Stream.concat(
                            Stream.of(value),
                            value.lines().map(String::strip).filter(line -> line.length() >= SHORTEST_PART))
                    .toList();
            for (String part : parts) {
                List<String> spellings = spellings(part);
                spellings.forEach(this::learn);
                // Shorter text would be found in commands by chance.
                if (part.length() >= (part.strip().equals(value.strip()) ? SHORTEST_PART : PIECE)) {
                    inCommands.addAll(spellings);
                }
            }
        }
    }

    /** As it is, and as the shell, JSON, a URL, hexadecimal and Base64 spell it. */
    private static List<String> spellings(String value) {
        List<String> spellings = new ArrayList<>(List.of(value, value.replace("'", "'\\''")));
        if (value.length() < SHORTEST_PART) {
            return spellings;
        }
        byte[] bytes = value.getBytes(UTF_8);
        String inUrl = URLEncoder.encode(value, UTF_8);
        String hex = HexFormat.of().formatHex(bytes);
        spellings.addAll(List.of(
                value.replace("\\", "\\\\").replace("\"", "\\\""),
                inUrl,
                inUrl.replace("+", "%20"),
                hex,
                hex.toUpperCase(Locale.ROOT)));
        // Inside longer text it may begin at any of a group's three bytes; the digits at its ends depend on its
        // neighbours.
        for (int shift = 0; shift < 3; shift++) {
            byte[] shifted = new byte[shift + bytes.length];
            System.arraycopy(bytes, 0, shifted, shift, bytes.length);
            spellings.add(
                    Base64.getEncoder().encodeToString(shifted).substring((shift * 8 + 5) / 6, shifted.length * 8 / 6));
        }
        return spellings;
    }

    private void learn(String spelling) {
        int length = Math.min(PIECE, spelling.length());
        lengths.add(length);
        for (int i = 0; i + length <= spelling.length(); i++) {
            pieces.add(spelling.substring(i, i + length));
        }
        for (int end = SHORTEST_PART; end < length; end++) {
            beginnings.add(spelling.substring(0, end));
        }
    }

    public boolean appearIn(String text) {
        return inCommands.stream().anyMatch(text::contains);
    }

    public String mask(String text) {
        BitSet hidden = new BitSet();
        for (int length : lengths) {
            for (int i = 0; i + length <= text.length(); i++) {
                if (pieces.contains(text.substring(i, i + length))) {
                    hidden.set(i, i + length);
                }
            }
        }
        // Findings shorten long text, perhaps just after the start of a secret.
        for (int dots = pieces.isEmpty() ? -1 : text.indexOf(ELLIPSIS);
                dots >= 0;
                dots = text.indexOf(ELLIPSIS, dots + 1)) {
            for (int start = Math.max(0, dots - PIECE); start < dots; start++) {
                if (beginnings.contains(text.substring(start, dots))) {
                    hidden.set(start, dots);
                }
            }
        }
        StringBuilder masked = new StringBuilder();
        int from = 0;
        for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(from)) {
            masked.append(text, from, start).append(MASK);
            from = hidden.nextClearBit(start);
        }
        return from == 0 ? text : masked.append(text, from, text.length()).toString();
    }

    /** Masks every text in plain data. */
    public Object maskData(Object data) {
        if (data instanceof List<?> items) {
            return items.stream().map(this::maskData).toList();
        }
        if (data instanceof Map<?, ?> map) {
            Map<String, Object> masked = new LinkedHashMap<>();
            map.forEach((key, value) -> masked.put(mask(key.toString()), maskData(value)));
            return masked;
        }
        return data instanceof String text ? mask(text) : data;
    }
}
