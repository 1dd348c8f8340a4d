package checkrun.faults;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.input.Problems;
import checkrun.input.Resources;
import checkrun.input.Source;
import checkrun.playbook.Playbook;
import checkrun.playbook.Stage;
import checkrun.playbook.load.PlaybookLoader;
import checkrun.record.Status;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * The built-in playbooks against simulated faults. Each file in resources/faults has rows of "kind; playbook; checks;
 * node; status; finding". Rows that share playbook and checks run together, beside their healthy twin.
 */
class FaultCasesTest {
    private static final Pattern PLACEHOLDER = Pattern.compile("<[a-z(][^>]*[.(\\[][^>]*>");
    private static final Map<String, Playbook> PLAYBOOKS = new HashMap<>();

    @TempDir
    Path folder;

    /**
     * @param kind its number in docs/detection.md, or "-"
     * @param checks those that run; the last is the one that is judged
     * @param node its faults, the vendor first, then any variables
     * @param finding part of "device | message | expected | observed"
     */
    record Case(String kind, String playbook, String checks, String node, String status, String finding) {
        String check() {
            return checks.substring(checks.lastIndexOf(',') + 1);
        }

        String vendor() {
            String first = node.split("[, ]")[0];
            return first.matches("nvidia|amd|hygon|ascend") ? first : "musa";
        }

        Case twin() {
            return new Case("-", playbook, checks, vendor(), "passed", "");
        }
    }

    /** -Dfaults=NAME keeps one file. */
    static List<Case> cases() {
        return Resources.list("faults").stream()
                .filter(file -> file.startsWith(System.getProperty("faults", "")))
                .flatMap(file -> Resources.text("faults/" + file).lines())
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> (line + ";").split(" *; *", 6))
                .map(cells ->
                        new Case(cells[0], cells[1], cells[2], cells[3], cells[4], cells[5].replaceFirst(";$", "")))
                .toList();
    }

    @TestFactory
    Stream<DynamicTest> eachFaultIsCaughtAndItsTwinPasses() {
        return cases().stream().collect(groupingBy(Case::twin, LinkedHashMap::new, toList())).entrySet().stream()
                .flatMap(group -> together(group.getKey(), group.getValue()));
    }

    private Stream<DynamicTest> together(Case usual, List<Case> rows) {
        // A check that applies only once a variable is set names its own twin, as the kind "twin".
        Case twin = rows.stream()
                .filter(row -> row.kind().equals("twin"))
                .findFirst()
                .orElse(usual);
        List<Case> faulty = rows.stream().filter(row -> !row.equals(twin)).toList();
        boolean partnered = needsOthers(twin);
        List<Case> hosts = new ArrayList<>(List.of(twin));
        if (partnered) {
            hosts.add(twin);
        }
        faulty.forEach(one -> hosts.addAll(partnered ? List.of(twin, one) : List.of(one)));
        Cli cli = new Cli(folder);
        Ran ran = cli.play(
                twin.playbook(),
                "--checks",
                twin.checks(),
                "--keep-going",
                "--forks",
                "4",
                "-i",
                cli.simulated(IntStream.range(0, hosts.size())
                        .mapToObj(i -> "n" + i + " " + hosts.get(i).node())
                        .toArray(String[]::new)));
        assertThat(ran.code()).as(ran.err()).isIn(0, 1, 3);
        List<JsonNode> results = ran.results(null, twin.check());
        return Stream.concat(
                Afterwards.of(cli, ran),
                IntStream.range(0, hosts.size())
                        .filter(i -> i == 0 || !partnered || (i > 2 && i % 2 == 1))
                        .mapToObj(i -> DynamicTest.dynamicTest(
                                twin.check() + ": " + hosts.get(i).node(),
                                () -> verify(hosts.get(i), "n" + i, results, ran))));
    }

    private static boolean needsOthers(Case twin) {
        return PLAYBOOKS
                .computeIfAbsent(
                        twin.playbook(),
                        name -> PlaybookLoader.load(
                                Source.builtIn("playbooks", name).orElseThrow(), List.of(), new Problems()))
                .stages()
                .stream()
                .filter(Stage::needsOthers)
                .flatMap(stage -> stage.checks().stream())
                .anyMatch(check -> check.id().equals(twin.check()));
    }

    private static void verify(Case expected, String host, List<JsonNode> all, Ran ran) {
        List<JsonNode> results = all.stream()
                .filter(result -> result.get("host").asText().equals(host)
                        && !result.get("excused").asBoolean())
                .toList();
        String findings = new Ran(0, "{\"results\": " + results + "}", "").findings(host);
        Supplier<String> about = () -> expected + "\n" + ran.findings(host);
        Status worst = results.stream()
                .map(result -> Status.valueOf(result.get("status").asText().toUpperCase(Locale.ROOT)))
                .reduce(Status.SKIPPED, Status::worse);
        assertThat(worst.label()).as(about).isEqualTo(expected.status().replace(" in use", ""));
        assertThat(findings).as(about).contains(expected.finding()).doesNotContainPattern(PLACEHOLDER);
        assertThat(results)
                .as(about)
                .allMatch(result -> result.get("findings").isEmpty() || result.hasNonNull("advice"), "has advice");
        assertThat(results.stream()
                        .flatMap(result -> result.findValues("in_use").stream())
                        .anyMatch(JsonNode::asBoolean))
                .as(about)
                .isEqualTo(expected.status().endsWith("in use"));
        if (worst == Status.FAILED) {
            assertThat(findings).as(about).doesNotContain("could not be judged");
        }
    }
}
