package checkrun.language;

import static java.util.stream.Collectors.joining;

import checkrun.input.Resources;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The phrases of one language. Each line of its files is English, a tab, and the translation. */
final class Phrasebook {
    private static final int DISTINCTIVE = 12;
    private static final int MAX_DEPTH = 4;

    /** @param weight how much of the English was recognised */
    private record Rendering(String text, int weight) {}

    private final Map<String, Phrase> phrases = new LinkedHashMap<>();
    private final List<Phrase> inRecords = new ArrayList<>();
    private final Map<String, String> known = new ConcurrentHashMap<>();

    Phrasebook(String folder) {
        for (String file : Resources.list(folder)) {
            Resources.text(folder + "/" + file)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("# "))
                    .forEach(line -> {
                        String[] sides = line.split("\t", 2);
                        Phrase phrase = Phrase.of(sides[0], sides[1]);
                        if (file.equals("reports.tsv")) {
                            phrases.put(sides[0], phrase);
                        } else {
                            phrases.putIfAbsent(sides[0], phrase);
                            inRecords.add(phrase);
                        }
                    });
        }
    }

    boolean has(String english) {
        return phrases.containsKey(english);
    }

    String say(String english, List<String> values) {
        Phrase phrase = phrases.get(english);
        return phrase == null
                ? Phrase.of(english, english).english(values)
                : phrase.translated(values, UnaryOperator.identity());
    }

    /** @param loosely whether phrases with few words of their own count */
    String translate(String text, boolean loosely) {
        return known.computeIfAbsent(
                loosely + text, key -> best(text, loosely, 0).text());
    }

    private Rendering best(String text, boolean loosely, int depth) {
        Rendering best = new Rendering(text, 0);
        for (Phrase phrase : depth < MAX_DEPTH ? inRecords : List.<Phrase>of()) {
            Optional<List<String>> holes = phrase.match(text);
            if (holes.isPresent()) {
                AtomicInteger weight = new AtomicInteger(phrase.weight());
                String translated = phrase.translated(holes.get(), hole -> inner(hole, depth, weight));
                if (weight.get() > best.weight() && (loosely || holes.get().isEmpty() || weight.get() >= DISTINCTIVE)) {
                    best = new Rendering(translated, weight.get());
                }
            }
        }
        return best;
    }

    /** A hole may hold one phrase, or a list of them. */
    private String inner(String text, int depth, AtomicInteger weight) {
        Rendering whole = best(text, true, depth + 1);
        List<Rendering> items = text.contains(", ")
                ? Stream.of(text.split(", ", 40))
                        .map(item -> best(item, true, depth + 1))
                        .toList()
                : List.of();
        int listed = items.stream().mapToInt(Rendering::weight).sum();
        weight.addAndGet(Math.max(listed, whole.weight()));
        return listed > whole.weight() ? items.stream().map(Rendering::text).collect(joining("、")) : whole.text();
    }
}
