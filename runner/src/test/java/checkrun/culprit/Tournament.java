package checkrun.culprit;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import checkrun.record.Ruling;
import checkrun.record.Status;
import checkrun.record.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A fleet in which only the outcome of each pair test is simulated. The search and the rulings are the product's. */
public final class Tournament {
    private static final int NODES = 1024;
    private static final int SEEDS = 20;

    record Score(int faulty, int missed, int blamed, int rounds) {
        Score plus(Score other) {
            return new Score(
                    faulty + other.faulty,
                    missed + other.missed,
                    blamed + other.blamed,
                    Math.max(rounds, other.rounds));
        }
    }

    private final Random random;
    private final List<String> hosts =
            IntStream.range(0, NODES).mapToObj(i -> "n" + i).toList();
    private final Map<String, Double> speeds = new HashMap<>();
    private final Set<String> flaky = new HashSet<>();

    /** The kinds take turns: a bad node always fails, a slow one reaches 30 to 60%, and a flaky one fails every other time. */
    Tournament(long seed, int percent, List<String> kinds) {
        random = new Random(seed * 101 + percent);
        List<String> order = new ArrayList<>(hosts);
        Collections.shuffle(order, random);
        for (int i = 0; i < NODES * percent / 100; i++) {
            switch (kinds.get(i % kinds.size())) {
                case "bad" -> speeds.put(order.get(i), 0.0);
                case "slow" -> speeds.put(order.get(i), random.nextDouble(0.3, 0.6));
                default -> flaky.add(order.get(i));
            }
        }
    }

    /** Zero if the test fails. */
    private double measure(List<String> pair) {
        double speed = pair.stream()
                .mapToDouble(host -> flaky.contains(host) && random.nextBoolean() ? 0 : speeds.getOrDefault(host, 1.0))
                .min()
                .orElseThrow();
        return speed * (1 + 0.03 * random.nextGaussian());
    }

    private Score score(Set<String> notReady, int rounds) {
        Set<String> faulty = new HashSet<>(speeds.keySet());
        faulty.addAll(flaky);
        return new Score(
                faulty.size(),
                (int) faulty.stream().filter(host -> !notReady.contains(host)).count(),
                (int) notReady.stream().filter(host -> !faulty.contains(host)).count(),
                rounds);
    }

    Score checkrun() {
        Search search = new Search(hosts, Set.of(), Pairing.NEIGHBOURS, host -> "", 1);
        Medians medians = new Medians();
        List<Trial> trials = new ArrayList<>();
        int round = 0;
        for (List<List<String>> pairs =
                        Pairing.NEIGHBOURS.rounds(hosts, host -> "").get(0);
                !pairs.isEmpty();
                pairs = search.next(trials)) {
            List<Double> rates = pairs.stream().map(this::measure).toList();
            if (++round == 1) {
                rates.stream().filter(rate -> rate > 0).forEach(rate -> medians.add("", rate));
            }
            for (int i = 0; i < pairs.size(); i++) {
                boolean wrong =
                        rates.get(i) < 0.7 * medians.of("").orElseThrow().value();
                trials.add(new Trial(
                        "s",
                        round,
                        round == 1,
                        pairs.get(i),
                        wrong ? Status.FAILED : Status.PASSED,
                        wrong ? "c" : null,
                        wrong && rates.get(i) > 0,
                        List.of(),
                        null));
            }
        }
        return score(
                search.rulings("s", trials).stream()
                        .filter(ruling -> ruling.host() != null && ruling.answer() != Ruling.Answer.CLEARED)
                        .map(Ruling::host)
                        .collect(toSet()),
                round);
    }

    /** Neighbours, then the fastest with the slowest. One pass clears a node, and over twice the median time is a straggler. */
    Score dlrover() {
        Map<String, Double> best = new HashMap<>();
        Consumer<List<String>> test = pair -> {
            double time = 1 / measure(pair);
            pair.forEach(host -> best.merge(host, time, Math::min));
        };
        IntStream.range(0, NODES / 2).forEach(i -> test.accept(hosts.subList(2 * i, 2 * i + 2)));
        List<String> sorted = hosts.stream().sorted(comparing(best::get)).toList();
        IntStream.range(0, NODES / 2).forEach(i -> test.accept(List.of(sorted.get(i), sorted.get(NODES - 1 - i))));
        double median = best.values().stream().sorted().toList().get(NODES / 2);
        return score(hosts.stream().filter(host -> best.get(host) > 2 * median).collect(toSet()), 2);
    }

    static Score total(int percent, List<String> kinds, Function<Tournament, Score> rule) {
        return IntStream.range(0, SEEDS)
                .mapToObj(seed -> rule.apply(new Tournament(seed, percent, kinds)))
                .reduce(Score::plus)
                .orElseThrow();
    }

    static String table() {
        StringBuilder table = new StringBuilder(
                "| Faults | Share | Faulty | Missed | Wrongly blamed | Rounds | DLRover: missed | DLRover: wrongly blamed |\n|---|---|---|---|---|---|---|---|\n");
        for (List<String> kinds : List.of(List.of("bad", "slow"), List.of("bad", "slow", "flaky"))) {
            for (int percent : kinds.size() == 2 ? List.of(0, 1, 5, 10) : List.of(1, 5, 10)) {
                Score ours = total(percent, kinds, Tournament::checkrun);
                Score theirs = total(percent, kinds, Tournament::dlrover);
                table.append("| %s | %d%% | %d | %d | %d | %d | %d | %d |\n"
                        .formatted(
                                String.join(", ", kinds),
                                percent,
                                ours.faulty(),
                                ours.missed(),
                                ours.blamed(),
                                ours.rounds(),
                                theirs.missed(),
                                theirs.blamed()));
            }
        }
        return table.toString();
    }

    public static void main(String[] arguments) {
        System.out.print(table());
    }
}
