package checkrun.culprit;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Needs;
import checkrun.record.Ruling;
import checkrun.record.Status;
import checkrun.record.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
    private static List<String> hosts(int count) {
        return IntStream.range(0, count).mapToObj(i -> "n" + i).toList();
    }

    private static final class Fleet {
        final List<Trial> trials = new ArrayList<>();
        final List<Ruling> rulings;
        int rounds;

        Fleet(
                List<String> hosts,
                Pairing pairing,
                List<List<List<String>>> planned,
                BiPredicate<List<String>, Integer> fails) {
            BiConsumer<List<List<String>>, Boolean> run = (teams, isPlanned) -> {
                rounds++;
                assertThat(teams.stream().flatMap(List::stream)).doesNotHaveDuplicates();
                teams.forEach(team -> trials.add(new Trial(
                        "s",
                        rounds,
                        isPlanned,
                        team,
                        fails.test(team, rounds) ? Status.FAILED : Status.PASSED,
                        "c",
                        false,
                        List.of(),
                        null)));
            };
            planned.forEach(teams -> run.accept(teams, true));
            Search search = new Search(hosts, Set.of(), pairing, host -> "", rounds);
            for (List<List<String>> teams = search.next(trials); !teams.isEmpty(); teams = search.next(trials)) {
                run.accept(teams, false);
            }
            rulings = search.rulings("s", trials);
        }

        String blamed() {
            return rulings.stream()
                    .filter(ruling -> ruling.answer() != Ruling.Answer.CLEARED)
                    .map(ruling -> (ruling.host() == null ? "" : ruling.host() + " ")
                            + ruling.answer().label())
                    .collect(joining(", "));
        }
    }

    /** Each fault is hosts that fail when they all meet, as n1+n2; @2 limits it to a round, and /3 to teams of that size or more. */
    private static BiPredicate<List<String>, Integer> faults(String text) {
        return (team, round) -> Stream.of(text.split(" "))
                .anyMatch(fault -> team.containsAll(
                                List.of(fault.replaceFirst("[@/].*", "").split("\\+")))
                        && (!fault.contains("@") || fault.endsWith("@" + round))
                        && (!fault.contains("/") || team.size() >= Integer.parseInt(fault.replaceFirst(".*/", ""))));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "6; none; ''; 1",
                "6; n1; n1 node; 2",
                "8; n0 n1; n0 node, n1 node; 3",
                "6; n0+n1; n0 link, n1 link; 3",
                "6; n1@1; n0 flaky, n1 flaky; 3",
                "2; n1; n0 undetermined, n1 undetermined; 1",
                "4; n1 n2; fabric, n0 undetermined, n1 undetermined, n2 undetermined, n3 undetermined; 1",
                "3; n2; n2 node; 3",
                "3; n0; n0 node; 3",
                "3; n1; n1 node; 3",
                "5; n4; n4 node; 3",
                "8; n1@1 n1@2; n1 node; 2"
            })
    void pairs(int count, String faults, String blamed, int rounds) {
        Fleet fleet = new Fleet(
                hosts(count), Pairing.NEIGHBOURS, Pairing.NEIGHBOURS.rounds(hosts(count), host -> ""), faults(faults));
        assertThat(fleet.blamed()).isEqualTo(blamed);
        assertThat(fleet.rounds).isLessThanOrEqualTo(rounds);
    }

    @Test
    void aPartnerOfTwoBadNodesIsStillBelieved() {
        List<Trial> trials = Stream.of("n0 n1", "n2 n3", "n0 n4", "n2 n1")
                .map(pair ->
                        new Trial("s", 1, false, List.of(pair.split(" ")), Status.FAILED, "c", false, List.of(), null))
                .toList();
        assertThat(new Search(hosts(5), Set.of("n1", "n3", "n4"), Pairing.NEIGHBOURS, host -> "", 0)
                        .rulings("s", trials))
                .map(ruling -> ruling.answer().label())
                .containsExactly("node", "cleared", "node", "cleared", "cleared");
    }

    @Test
    void passesDoNotForgiveTwoFailures() {
        Pairing all = Pairing.parse("all", null);
        Fleet fleet = new Fleet(hosts(6), all, all.rounds(hosts(6), host -> ""), faults("n2@1 n2@2"));
        assertThat(fleet.blamed()).isEqualTo("n2 flaky");
        assertThat(fleet.rounds).isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 6, 7, 64})
    void allPairsMeetOnceInTheFewestRounds(int count) {
        List<List<List<String>>> rounds = Pairing.parse("all", null).rounds(hosts(count), host -> "");
        assertThat(rounds)
                .hasSize(count % 2 == 0 ? count - 1 : count)
                .allSatisfy(round ->
                        assertThat(round.stream().flatMap(List::stream)).doesNotHaveDuplicates());
        assertThat(rounds.stream().flatMap(List::stream).map(Set::copyOf))
                .hasSize(count * (count - 1) / 2)
                .doesNotHaveDuplicates();
    }

    @Test
    void aSeedGivesOneOrderAndLikeHardwareMeets() {
        Function<String, Object> order = text -> Pairing.parse(text, null).rounds(hosts(20), host -> "");
        assertThat(order.apply("random:7")).isEqualTo(order.apply("random:7")).isNotEqualTo(order.apply("random:8"));
        assertThat(Pairing.NEIGHBOURS.rounds(hosts(4), host -> host.matches("n[02]") ? "a" : "b"))
                .containsExactly(List.of(List.of("n0", "n2"), List.of("n1", "n3")));
    }

    @ParameterizedTest
    @CsvSource({"true,look at its switch's uplinks", "false,its switch is a likelier cause"})
    void aLabelNamesABadSwitch(boolean onlyUplink, String said) {
        Map<String, String> racks =
                hosts(16).stream().collect(toMap(host -> host, host -> "r" + Integer.parseInt(host.substring(1)) / 4));
        Pairing pairing = Pairing.parse("rack", label -> racks);
        Fleet fleet = new Fleet(
                hosts(16),
                pairing,
                pairing.rounds(hosts(16), host -> ""),
                (team, round) -> team.stream().anyMatch(host -> racks.get(host).equals("r1"))
                        && (!onlyUplink || pairing.crosses(team)));
        assertThat(fleet.blamed()).isEqualTo("switch, n4 link, n5 link, n6 link, n7 link");
        assertThat(fleet.rulings.get(0).reason()).contains("rack r1", said);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "16; 16; none; ''; 1",
                "1024; 1024; n700; n700 node; 13",
                "64; 8; n3 n4 n60; n3 node, n4 node, n60 node; 7",
                "9; 4; n8; n8 node; 7",
                "32; 32; n3+n29; n3 link, n29 link; 24",
                "16; 16; n5/3; n5 node; 12",
                "3; 3; n1; n1 node; 6"
            })
    void groupsAreBisectedAndTheRestPassTogether(int count, int size, String faults, String blamed, int rounds) {
        List<List<String>> groups = Pairing.NEIGHBOURS.groups(hosts(count), size, host -> "");
        Fleet fleet = new Fleet(hosts(count), Pairing.NEIGHBOURS, List.of(groups), faults(faults));
        assertThat(fleet.blamed()).isEqualTo(blamed);
        assertThat(fleet.rounds).isLessThanOrEqualTo(rounds);
        groups.stream()
                .map(group -> group.stream()
                        .filter(host -> !blamed.contains(host + " "))
                        .collect(toSet()))
                .forEach(rest -> assertThat(fleet.trials)
                        .anyMatch(trial -> !trial.wentWrong() && trial.members().containsAll(rest)));
    }

    @Test
    void aFaultOfScaleLeavesNobodyReady() {
        Fleet fleet =
                new Fleet(hosts(16), Pairing.NEIGHBOURS, List.of(List.of(hosts(16))), (team, round) -> team.size() > 8);
        assertThat(fleet.rulings).hasSize(16).allMatch(ruling -> ruling.answer() == Ruling.Answer.UNDETERMINED);
    }

    /** Whatever fails, and however erratically: the hosts that are called ready never failed without a blamed one. */
    @Test
    void noFailureIsExcusedWithoutSomebodyToBlame() {
        for (int seed = 0; seed < 1500; seed++) {
            Random random = new Random(seed);
            List<String> hosts = hosts(2 + random.nextInt(12));
            Pairing pairing = Pairing.parse(
                    List.of("neighbours", "all", "rack").get(seed % 3),
                    label -> hosts.stream().collect(toMap(host -> host, host -> "r" + random.nextInt(3))));
            double chance = random.nextDouble(0.6);
            Fleet fleet = new Fleet(
                    hosts,
                    pairing,
                    seed % 4 == 0
                            ? List.of(pairing.groups(hosts, 2 + random.nextInt(12), host -> ""))
                            : pairing.rounds(hosts, host -> ""),
                    (team, round) -> random.nextDouble() < chance);
            Set<String> cleared = fleet.rulings.stream()
                    .filter(ruling -> ruling.answer() == Ruling.Answer.CLEARED)
                    .map(Ruling::host)
                    .collect(toSet());
            assertThat(fleet.trials)
                    .as("seed " + seed)
                    .noneMatch(trial -> trial.wentWrong() && cleared.containsAll(trial.members()));
            assertThat(cleared)
                    .as("seed " + seed)
                    .allMatch(host -> fleet.trials.stream()
                            .anyMatch(trial ->
                                    !trial.wentWrong() && trial.members().contains(host)));
        }
    }

    @Test
    void steadyFaultsAmongAThousandAreAllFoundInThreeRounds() throws IOException {
        for (int percent : List.of(0, 2, 10)) {
            Tournament.Score score = Tournament.total(percent, List.of("bad", "slow"), Tournament::checkrun);
            assertThat(List.of(score.missed(), score.blamed())).containsOnly(0);
            assertThat(score.rounds()).isLessThanOrEqualTo(3);
        }
        assertThat(Needs.CHECKOUT.resolve("docs/culprits.md")).content().contains(Tournament.table());
    }
}
