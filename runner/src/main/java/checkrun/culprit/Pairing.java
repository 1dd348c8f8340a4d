package checkrun.culprit;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Who meets whom before any retest.
 *
 * @param labels by host, for {@code LABEL}
 */
public record Pairing(Kind kind, long seed, String label, Map<String, String> labels) {
    public static final Pairing NEIGHBOURS = new Pairing(Kind.NEIGHBOURS, 0, "", Map.of());

    public enum Kind {
        NEIGHBOURS,
        RANDOM,
        ALL,
        LABEL
    }

    /** @throws IllegalArgumentException if the seed is no number */
    public static Pairing parse(String text, Function<String, Map<String, String>> labelsOf) {
        if (text.matches("neighbou?rs")) {
            return NEIGHBOURS;
        }
        if (text.matches("all(-pairs)?")) {
            return new Pairing(Kind.ALL, 0, "", Map.of());
        }
        if (text.matches("(?s)random([:=].*)?")) {
            if (!text.matches("random([:=]\\d{1,18})?")) {
                throw new IllegalArgumentException("a seed is a whole number, as in random:7");
            }
            return new Pairing(
                    Kind.RANDOM,
                    text.equals("random") ? new Random().nextInt(1_000_000) : Long.parseLong(text.substring(7)),
                    "",
                    Map.of());
        }
        String name = text.replaceFirst("^label[:=]", "");
        return new Pairing(Kind.LABEL, 0, name, labelsOf.apply(name));
    }

    public String text() {
        return kind.name().toLowerCase(Locale.ROOT)
                + (kind == Kind.RANDOM ? ":" + seed : kind == Kind.LABEL ? ":" + label : "");
    }

    public String labelOf(String host) {
        return labels.getOrDefault(host, "");
    }

    /** Spreads the pairs over rounds in which no host is in two. */
    public static List<List<List<String>>> inRounds(List<List<String>> pairs) {
        List<List<List<String>>> rounds = new ArrayList<>();
        List<List<String>> left = pairs;
        while (!left.isEmpty()) {
            Set<String> taken = new HashSet<>();
            Map<Boolean, List<List<String>>> fits = left.stream()
                    .collect(partitioningBy(pair -> pair.stream().noneMatch(taken::contains) && taken.addAll(pair)));
            rounds.add(fits.getOrDefault(true, List.of()));
            left = fits.getOrDefault(false, List.of());
        }
        return rounds;
    }

    public boolean crosses(List<String> team) {
        return team.stream().map(this::labelOf).distinct().count() > 1;
    }

    /** Rounds of pairs that can run side by side. Like hardware meets first, so that its bandwidth can be compared. */
    public List<List<List<String>>> rounds(List<String> hosts, UnaryOperator<String> hardware) {
        List<List<List<String>>> rounds = switch (kind) {
            case NEIGHBOURS -> List.of(alike(hosts, hardware));
            case RANDOM -> List.of(alike(shuffled(hosts), hardware));
            case ALL -> everyPair(hosts);
            case LABEL ->
                List.of(
                        by(hosts, this::labelOf).stream()
                                .flatMap(same -> alike(same, hardware).stream())
                                .toList(),
                        across(hosts));
        };
        return rounds.stream().filter(round -> !round.isEmpty()).toList();
    }

    /** Groups of {@code size}; a single host that is left over joins the last. */
    public List<List<String>> groups(List<String> hosts, int size, UnaryOperator<String> hardware) {
        List<String> order = by(
                        kind == Kind.RANDOM ? shuffled(hosts) : hosts,
                        host -> hardware.apply(host) + "\n" + labelOf(host))
                .stream()
                .flatMap(List::stream)
                .toList();
        List<List<String>> groups = new ArrayList<>();
        int from = 0;
        while (order.size() - from >= 2) {
            int to = order.size() - from - 1 <= size ? order.size() : from + size;
            groups.add(order.subList(from, to));
            from = to;
        }
        return groups;
    }

    private List<String> shuffled(List<String> hosts) {
        List<String> order = new ArrayList<>(hosts);
        Collections.shuffle(order, new Random(seed));
        return order;
    }

    private static Collection<List<String>> by(List<String> hosts, UnaryOperator<String> key) {
        return hosts.stream()
                .collect(groupingBy(key, LinkedHashMap::new, toList()))
                .values();
    }

    private static List<List<String>> alike(List<String> hosts, UnaryOperator<String> hardware) {
        Collection<List<String>> kinds = by(hosts, hardware);
        // One that is left over waits for a proven partner, unless it is the only one of its kind.
        List<String> lone = kinds.stream()
                .filter(same -> same.size() == 1)
                .map(same -> same.get(0))
                .toList();
        return Stream.concat(kinds.stream(), Stream.of(lone))
                .flatMap(same -> IntStream.range(0, same.size() / 2).mapToObj(i -> same.subList(2 * i, 2 * i + 2)))
                .toList();
    }

    /** The circle method: one seat is fixed and the others turn. With an odd number the fixed seat is empty. */
    private static List<List<List<String>>> everyPair(List<String> hosts) {
        int turning = (hosts.size() - 1) | 1;
        return IntStream.range(0, turning)
                .mapToObj(round -> IntStream.rangeClosed(0, turning / 2)
                        .mapToObj(
                                i -> List.of((round + i) % turning, i == 0 ? turning : (round - i + turning) % turning))
                        .filter(seats -> Collections.max(seats) < hosts.size())
                        .map(seats -> seats.stream().sorted().map(hosts::get).toList())
                        .toList())
                .toList();
    }

    /** The largest label goes first, so that few are left over. Partners vary, so that one bad label drags down no other. */
    private List<List<String>> across(List<String> hosts) {
        List<String> waiting = shuffled(hosts);
        Map<String, Long> left = hosts.stream().collect(groupingBy(this::labelOf, TreeMap::new, counting()));
        List<List<String>> pairs = new ArrayList<>();
        while (left.size() > 1) {
            String largest = Collections.max(left.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
            List<String> pair = Stream.of(true, false)
                    .map(own -> waiting.stream()
                            .filter(host -> labelOf(host).equals(largest) == own)
                            .findFirst()
                            .orElseThrow())
                    .toList();
            waiting.removeAll(pair);
            pair.forEach(host ->
                    left.computeIfPresent(labelOf(host), (name, count) -> count > 1 ? Long.valueOf(count - 1) : null));
            pairs.add(pair);
        }
        return pairs;
    }
}
