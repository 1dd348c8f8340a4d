package checkrun.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import checkrun.cli.Cli;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every case of the corpus, and compares with what msprof-analyze wrote. {@link Departures} has the exceptions. */
class CorpusTest {
    private static final Path PROFILES = Path.of(System.getProperty("corpus", ""), "profiles");
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Map<String, String> IN_COPIES = Map.of(
            "StepTaskInfo", "SELECT * FROM StepTaskInfo",
            "opConnectionId",
                    "SELECT opId, value AS opName, opConnectionId FROM COMMUNICATION_OP JOIN STRING_IDS ON id = opName WHERE opConnectionId IS NOT NULL",
            "COMMUNICATION_OP", """
                    SELECT opId, n.value AS opName, startNs, endNs, connectionId, g.value AS groupName, relay, retry, dataType, algType, count, t.value AS opType
                    FROM COMMUNICATION_OP JOIN STRING_IDS n ON n.id = opName JOIN STRING_IDS g ON g.id = groupName JOIN STRING_IDS t ON t.id = opType""");

    @TempDir
    Path folder;

    @BeforeAll
    static void needsTheCorpus() {
        assumeTrue(Files.exists(PROFILES.resolve("expected/RUNS.tsv")), "no corpus: give -Dcorpus=DIR");
    }

    static Stream<Arguments> runs() throws IOException {
        return Files.readAllLines(PROFILES.resolve("expected/RUNS.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t"))
                .map(cells -> Arguments.of(cells[0], cells[1], cells[2], cells[6]));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("runs")
    void writesWhatTheOriginalWrites(String name, String input, String flags, String outputs) throws IOException {
        Path profiles = input.endsWith("(without *.db)")
                ? withoutDatabases(PROFILES.resolve(input.split(" ")[0]))
                : PROFILES.resolve(input);
        Stream<String> words = Arrays.stream(flags.split(" "))
                .map(word -> word.contains("/") ? PROFILES.resolve(word).toString() : word);
        new Cli(folder)
                .run(Stream.concat(Stream.of("analyze", "-d", profiles.toString(), "-o", folder.toString()), words)
                        .toArray(String[]::new))
                .exits(name.equals("real/db_2rank_level0/cluster_time_summary") ? 3 : 0);
        Map<String, Supplier<Object>> written = written(new Outputs(folder), flags.contains("pp_chart"));
        List<String> expected = outputs.equals("none")
                ? List.of()
                : List.of(outputs.replaceAll("\\(\\d+\\)", "").split(" "));
        assertThat(written.keySet()).containsExactlyInAnyOrderElementsOf(expected);
        for (String file : expected) {
            Path reference = PROFILES.resolve("expected").resolve(name).resolve(file);
            if (file.endsWith(".json")) {
                compare(file, JSON.readTree(reference.toFile()), (JsonNode)
                        written.get(file).get());
            } else {
                compare(name + "/" + file, Outputs.csv(reference), (List<Map<String, String>>)
                        written.get(file).get());
            }
        }
    }

    private Path withoutDatabases(Path profiles) throws IOException {
        for (Path file : Outputs.files(profiles)) {
            if (!file.toString().endsWith(".db")) {
                Path copy = folder.resolve("input").resolve(profiles.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        return folder.resolve("input");
    }

    private static Map<String, Supplier<Object>> written(Outputs outputs, boolean chart) {
        Map<String, Supplier<Object>> written = new HashMap<>();
        outputs.tables().forEach(table -> written.put(table + ".csv", () -> outputs.table(table)));
        written.remove("ComputationalOperatorMaskingByRank.csv");
        for (Path file : Outputs.files(outputs.root())) {
            Path inside = outputs.root().relativize(file);
            String name = file.getFileName().toString().replaceFirst("\\d{14}", "TIMESTAMP");
            String prefix = inside.getNameCount() > 2 ? inside.getName(1) + "." : "";
            if (name.endsWith(".csv")) {
                written.put(prefix + name, () -> Outputs.csv(file));
            } else if (name.matches("(cluster_)?communication.*\\.json")) {
                written.put(name, () -> read(file));
            } else if (name.startsWith("ascend_pytorch_profiler")) {
                String table = chart
                        ? "StepTaskInfo"
                        : inside.startsWith("P2PPairing") ? "opConnectionId" : "COMMUNICATION_OP";
                written.put(prefix + table + ".csv", () -> Outputs.query(file, IN_COPIES.get(table)));
            }
        }
        return written;
    }

    private static JsonNode read(Path file) {
        try {
            return JSON.readTree(file.toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void compare(String name, List<Map<String, String>> expected, List<Map<String, String>> actual) {
        assertThat(actual.get(0).keySet())
                .as(name)
                .containsExactlyElementsOf(expected.get(0).keySet());
        Departures.apply(name, expected, actual);
        assertThat(actual.size()).as(name).isEqualTo(expected.size());
        List<Map<String, String>> unmatched = new ArrayList<>();
        for (Map<String, String> row : expected) {
            actual.stream()
                    .filter(other -> row.keySet().stream()
                            .allMatch(column ->
                                    agree(row.get(column), other.get(column), Departures.slack(name, column))))
                    .findFirst()
                    .ifPresentOrElse(actual::remove, () -> unmatched.add(row));
        }
        assertThat(unmatched.stream().limit(4))
                .as(() -> name + ": " + unmatched.size() + " rows, against "
                        + actual.stream().limit(4).toList())
                .isEmpty();
    }

    private static boolean agree(String one, String other, double slack) {
        if (one.equals(other)) {
            return true;
        }
        try {
            double value = Double.parseDouble(one);
            // Nanosecond timestamps agree digit for digit, or not at all.
            return Math.abs(value) < 1e17
                    && Math.abs(value - Double.parseDouble(other))
                            <= slack + (Math.abs(value) > 1e14 ? 0.25 : 1e-9 * Math.max(1, Math.abs(value)));
        } catch (NumberFormatException e) {
            return false;
        }
    }

    private static void compare(String path, JsonNode expected, JsonNode actual) {
        if (expected instanceof ObjectNode) {
            assertThat(actual.fieldNames())
                    .toIterable()
                    .as(path)
                    .containsExactlyInAnyOrderElementsOf(
                            expected.propertyStream().map(Map.Entry::getKey).toList());
            expected.forEachEntry((key, value) -> compare(path + "/" + key, value, actual.get(key)));
        } else if (expected.isArray() && !expected.path(0).isNumber()) {
            assertThat(actual).as(path).containsExactlyInAnyOrderElementsOf(expected);
        } else if (expected.isArray()) {
            assertThat(actual).as(path).hasSameSizeAs(expected);
            IntStream.range(0, expected.size()).forEach(i -> compare(path, expected.get(i), actual.get(i)));
        } else {
            assertThat(agree(expected.asText(), actual.asText(), 0))
                    .as("%s: %s against %s", path, expected, actual)
                    .isTrue();
        }
    }

    private JsonNode verdict(String input) {
        return new Cli(folder)
                .run("analyze", "-d", PROFILES.resolve(input).toString(), "-o", folder.toString(), "--json")
                .exits(0)
                .json();
    }

    @Test
    void namesThePlantedFaults() {
        JsonNode verdict = verdict("synthetic/faulty_8rank");
        assertThat(verdict.get("slow_ranks")
                        .valueStream()
                        .map(each -> each.get("rank") + " " + each.get("host").asText() + " "
                                + each.get("cause").asText() + " " + each.get("steps")))
                .containsExactly("5 synthetic-1 slow compute, lowered clock [10,11]", "2 synthetic-0 host stall [11]");
        assertThat(verdict.get("slow_links").findValuesAsText("collective")).containsExactly("hcom_allReduce__909_4_1");
    }

    @ParameterizedTest
    @CsvSource({
        "synthetic/healthy_8rank, none, ''",
        "real/pp2dp2_4rank, none, ''",
        "real/db_2rank_level0, none, ''",
        "real/db_2rank_level1, undecided, ''",
        "real/db_2rank_level2, undecided, ''",
        "real/text_2rank_level2, undecided, ''",
        "fixture/text_2023, undecided, ''",
        "kineto/nccl_metadata, undecided, ''",
        "synthetic/wide_104rank, slow, 77"
    })
    void namesNobodyElse(String input, String outcome, String ranks) {
        JsonNode verdict = verdict(input);
        assertThat(verdict.get("verdict").asText()).isEqualTo(outcome);
        assertThat(String.join(",", verdict.get("slow_ranks").findValuesAsText("rank")))
                .isEqualTo(ranks);
        assertThat(verdict.get("slow_links")).isEmpty();
    }

    @Test
    void twoRealRanksOfDifferentRunsAreRefused() throws IOException {
        Path input = Files.createDirectories(folder.resolve("input"));
        Files.createSymbolicLink(
                input.resolve("a_ascend_pt"), PROFILES.resolve("real/db_2rank_level1/rank0_ascend_pt"));
        Files.createSymbolicLink(
                input.resolve("b_ascend_pt"), PROFILES.resolve("real/db_2rank_level2/rank1_ascend_pt"));
        assertThat(new Cli(folder)
                        .run("analyze", "-d", input.toString())
                        .exits(2)
                        .err())
                .contains("a_ascend_pt", "b_ascend_pt", "different runs");
    }
}
