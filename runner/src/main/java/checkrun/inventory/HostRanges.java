package checkrun.inventory;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes out {@code gpu[001-016,020]}, as Slurm spells it, and {@code gpu[001:016]}, as Ansible does. */
final class HostRanges {
    static final int MAX_HOSTS = 100_000;

    private static final int MAX_NAME = 512;
    // Brackets around an IPv6 address are no range.
    private static final Pattern RANGE = Pattern.compile("\\[(?![^\\]]*::|(?:[0-9A-Fa-f]+:){7})([^\\[\\]]*)]");
    private static final Pattern SPAN =
            Pattern.compile("(\\d{1,9}|[A-Za-z])(?:[-:](\\d{1,9}|[A-Za-z])(?::([1-9]\\d{0,8}))?)?");

    private HostRanges() {}

    /** @throws IllegalArgumentException if a range is malformed, or stands for too many names */
    static List<String> expand(String pattern) {
        if (pattern.length() > MAX_HOSTS) {
            throw tooLong();
        }
        if (pattern.indexOf('[') < 0 && pattern.length() <= MAX_NAME) {
            return List.of(pattern);
        }
        List<String> names = List.of("");
        Matcher range = RANGE.matcher(pattern);
        int from = 0;
        while (range.find()) {
            String literal = pattern.substring(from, range.start());
            List<String> members = members(range.group(1));
            requireWithinLimit((long) names.size() * members.size());
            if (names.get(0).length() + literal.length() > MAX_NAME) {
                throw tooLong();
            }
            names = names.stream()
                    .flatMap(name -> members.stream().map(member -> name + literal + member))
                    .toList();
            from = range.end();
        }
        String tail = pattern.substring(from);
        if (names.get(0).length() + tail.length() > MAX_NAME) {
            throw tooLong();
        }
        return names.stream().map(name -> name + tail).toList();
    }

    /** Splits at the separators that are outside brackets. */
    static List<String> split(String text, String separators) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int from = 0;
        for (int i = 0; i <= text.length(); i++) {
            if (i == text.length() || (depth == 0 && separators.indexOf(text.charAt(i)) >= 0)) {
                parts.add(text.substring(from, i).strip());
                from = i + 1;
            } else if (text.charAt(i) == '[' || text.charAt(i) == ']') {
                depth += text.charAt(i) == '[' ? 1 : -1;
            }
        }
        parts.removeIf(String::isEmpty);
        return parts;
    }

    static void requireWithinLimit(long hosts) {
        if (hosts > MAX_HOSTS) {
            throw new IllegalArgumentException("this is over the limit of " + MAX_HOSTS + " hosts");
        }
    }

    private static IllegalArgumentException tooLong() {
        return new IllegalArgumentException("this name is over the limit of " + MAX_NAME + " characters");
    }

    private static List<String> members(String range) {
        List<String> members = new ArrayList<>();
        for (String part : range.split(",", -1)) {
            Matcher span = SPAN.matcher(part.replace(" ", ""));
            String first = span.matches() ? span.group(1) : "";
            String last = first.isEmpty() ? "" : requireNonNullElse(span.group(2), first);
            boolean numeric = first.matches("\\d+") && last.matches("\\d+");
            if (!numeric && !(first + last).matches("[a-z]{2}|[A-Z]{2}")) {
                throw new IllegalArgumentException("[" + range + "] is not a range such as [001-016,020] or [001:016]");
            }
            int low = numeric ? Integer.parseInt(first) : first.charAt(0);
            int high = numeric ? Integer.parseInt(last) : last.charAt(0);
            int step = span.group(3) == null ? 1 : Integer.parseInt(span.group(3));
            if (high < low) {
                throw new IllegalArgumentException("the range [" + range + "] runs backwards");
            }
            if (last.length() != first.length() && (last.matches("0\\d+") || last.length() < first.length())) {
                throw new IllegalArgumentException("the ends of [" + range + "] are padded differently");
            }
            requireWithinLimit(members.size() + (long) (high - low) / step + 1);
            for (int n = low; n <= high; n += step) {
                String digits = String.valueOf(n);
                members.add(
                        numeric
                                ? "0".repeat(Math.max(0, first.length() - digits.length())) + digits
                                : Character.toString(n));
            }
        }
        return members;
    }
}
