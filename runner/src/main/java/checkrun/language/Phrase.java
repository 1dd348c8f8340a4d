package checkrun.language;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * English text with holes, and its translation, in which {2} is the second hole's text and {2*} that text translated.
 *
 * @param literals what stands around the holes
 */
record Phrase(List<String> literals, String translation) {
    private static final Pattern HOLE = Pattern.compile("\\{(\\d+)(\\*?)}");

    static Phrase of(String english, String translation) {
        return new Phrase(List.of(english.split("\\{}", -1)), translation);
    }

    int weight() {
        return literals.stream().mapToInt(String::length).sum();
    }

    /** The holes' text, each as short as it can be. */
    Optional<List<String>> match(String text) {
        String last = literals.get(literals.size() - 1);
        if (literals.size() == 1
                || text.length() < weight()
                || !text.startsWith(literals.get(0))
                || !text.endsWith(last)) {
            return text.equals(last) && literals.size() == 1 ? Optional.of(List.of()) : Optional.empty();
        }
        List<String> holes = new ArrayList<>();
        int from = literals.get(0).length();
        int end = text.length() - last.length();
        for (String literal : literals.subList(1, literals.size() - 1)) {
            int at = text.indexOf(literal, from);
            if (at < 0 || at + literal.length() > end) {
                return Optional.empty();
            }
            holes.add(text.substring(from, at));
            from = at + literal.length();
        }
        holes.add(text.substring(from, end));
        return Optional.of(holes);
    }

    String english(List<String> holes) {
        return IntStream.range(0, literals.size())
                .mapToObj(i -> literals.get(i) + (i < literals.size() - 1 ? holes.get(i) : ""))
                .collect(joining());
    }

    String translated(List<String> holes, UnaryOperator<String> inner) {
        return HOLE.matcher(translation).replaceAll(hole -> {
            String text = holes.get(Integer.parseInt(hole.group(1)) - 1);
            return Matcher.quoteReplacement(hole.group(2).isEmpty() ? text : inner.apply(text));
        });
    }
}
