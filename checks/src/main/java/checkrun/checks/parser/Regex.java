package checkrun.checks.parser;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** A user's regular expression, in RE2's syntax, with a bounded cost. */
public final class Regex {
    private static final int MAX_SIZE = 10_000;
    private static final int MAX_DEPTH = 50;
    private static final int MAX_MATCHES = 250_000;
    private static final java.util.regex.Pattern PART = java.util.regex.Pattern.compile(
            "(?s)\\\\Q.*?(?:\\\\E|$)|\\\\[xpP]\\{[^}]*+}|\\\\.|\\[\\^?]?(?:\\[:\\w+:]|\\\\.|[^]])*+]"
                    + "|\\{(?:\\d++,)?(?<times>\\d{1,4}),?}|.");

    private final Pattern pattern;

    /** A search went past a limit, so its answer is not known. */
    public static final class TooCostlyException extends RuntimeException {
        private TooCostlyException(String limit) {
            super("the regular expression's search is over " + limit, null, false, false);
        }
    }

    /**
     * @param byLines whether {@code ^} and {@code $} match at each line
     * @throws IllegalArgumentException if it is malformed or too large
     */
    public Regex(String source, boolean byLines) {
        if (source.length() > MAX_SIZE || size(source) > MAX_SIZE) {
            throw new IllegalArgumentException(
                    "with its repeats written out, the regular expression is over the limit of " + MAX_SIZE
                            + " characters");
        }
        try {
            pattern = Pattern.compile(source, byLines ? Pattern.MULTILINE : 0);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    // RE2/J writes repeats out, and has no limit of its own: ((a{999}){999}){999} would fill the heap.
    private static long size(String source) {
        Deque<Long> opened = new ArrayDeque<>();
        long size = 0;
        long last = 0;
        java.util.regex.Matcher part = PART.matcher(source);
        while (size <= MAX_SIZE && part.find()) {
            if (part.group("times") != null) {
                long repeated = last * Math.max(1, Long.parseLong(part.group("times")));
                size += repeated - last;
                last = repeated;
                continue;
            }
            if (part.group().equals("(")) {
                opened.push(size);
            }
            if (opened.size() > MAX_DEPTH) {
                throw new IllegalArgumentException(
                        "the regular expression is over the limit of " + MAX_DEPTH + " levels");
            }
            size += part.group().startsWith("\\Q") ? part.group().length() : 1;
            last = part.group().equals(")") && !opened.isEmpty() ? size - opened.pop() : 1;
        }
        return size;
    }

    public Set<String> groupNames() {
        return pattern.namedGroups().keySet();
    }

    /** @throws TooCostlyException past a limit */
    public boolean isFoundIn(String text) {
        return pattern.matcher(new Metered(text)).find();
    }

    /** @throws TooCostlyException past a limit */
    public <T> List<T> findAll(String text, Function<Matcher, T> read) {
        List<T> found = new ArrayList<>();
        Matcher matcher = pattern.matcher(new Metered(text));
        while (matcher.find()) {
            if (found.size() == MAX_MATCHES) {
                throw new TooCostlyException("the limit of " + MAX_MATCHES + " matches");
            }
            found.add(read.apply(matcher));
        }
        return found;
    }

    /** One search is linear in the text, but its factor is the pattern's size, and each match may start another. */
    private static final class Metered implements CharSequence {
        private final String text;
        private final Effort effort = new Effort();
        private int reads;

        Metered(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (++reads % 1024 == 0 && effort.isSpent()) {
                throw new TooCostlyException(Effort.LIMIT);
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
