package checkrun.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import checkrun.checks.parser.UnreadableException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Real captures, published by others and kept outside this repository, must give the facts in their index. */
public final class Corpus {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Set<String> NOT_IN_THE_FILE = Set.of("note", "_note", "exitCode", "stream");

    /** Restates a parser's facts in the terms of the index. */
    public interface Terms {
        Map<String, Object> of(String file, String text) throws UnreadableException;
    }

    private Corpus() {}

    public static JsonNode facts(String parser, String text) throws UnreadableException {
        return JSON.valueToTree(Parsers.create(parser, Map.of()).facts(text, ""));
    }

    /** A test for each capture in these folders. */
    public static Stream<DynamicTest> tests(Set<String> tools, Terms terms) throws IOException {
        String corpus = System.getProperty("corpus", "");
        if (corpus.isEmpty()) {
            return Stream.of(DynamicTest.dynamicTest("corpus", () -> assumeTrue(false, "pass -Dcorpus=DIR")));
        }
        Path captures = Path.of(System.getProperty("checkout")).resolve(corpus).resolve("captures");
        List<String[]> rows = Files.readAllLines(captures.resolve("INDEX.tsv")).stream()
                .map(line -> line.split("\t"))
                .filter(row -> tools.contains(row[0].split("/")[0]))
                .toList();
        assertThat(rows.stream().map(row -> row[0].split("/")[0])).containsAll(tools);
        return rows.stream()
                .map(row -> DynamicTest.dynamicTest(row[0], () -> {
                    JsonNode actual = JSON.valueToTree(terms.of(row[0], Files.readString(captures.resolve(row[0]))));
                    for (Map.Entry<String, JsonNode> fact :
                            JSON.readTree(row[5]).properties()) {
                        if (!NOT_IN_THE_FILE.contains(fact.getKey())) {
                            JsonNode got = actual.path(fact.getKey());
                            assertThat(same(fact.getValue(), got))
                                    .as("%s %s: expected %s, got %s", row[0], fact.getKey(), fact.getValue(), got)
                                    .isTrue();
                        }
                    }
                }));
    }

    // In the index a scalar stands for "the same for every device".
    private static boolean same(JsonNode expected, JsonNode actual) {
        if (!expected.isArray() && actual.isArray()) {
            return !actual.isEmpty() && actual.valueStream().allMatch(item -> same(expected, item));
        }
        return expected.equals(
                (a, b) ->
                        a.isNumber() && b.isNumber() ? Double.compare(a.asDouble(), b.asDouble()) : a.equals(b) ? 0 : 1,
                actual);
    }
}
