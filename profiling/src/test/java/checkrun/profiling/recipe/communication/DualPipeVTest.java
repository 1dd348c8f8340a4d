package checkrun.profiling.recipe.communication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DualPipeVTest {
    private static List<String> labels(int stages, int microBatches, int stage) {
        return DualPipeV.labels(stages, microBatches, stage).stream()
                .map(label -> label.name() + ":" + label.phase())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"1, 2, 0", "2, 5, 0", "2, 5, 1", "5, 12, 3"})
    void everyMicroBatchGoesBackwardOnce(int stages, int microBatches, int stage) {
        assertThat(Pattern.compile("(\\d+)[bB]")
                        .matcher(String.join(" ", labels(stages, microBatches, stage)))
                        .results()
                        .map(found -> Integer.valueOf(found.group(1))))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 2 * microBatches).boxed().toList());
    }

    @Test
    void theLabelsAreTheOriginals() throws IOException {
        Path file = Path.of(System.getProperty("corpus", ""), "profiles/expected/dualpipev_labels.tsv");
        assumeTrue(Files.exists(file), "no corpus: give -Dcorpus=DIR");
        assertThat(Files.readAllLines(file).stream().skip(1).map(line -> line.split("\t")))
                .isNotEmpty()
                .allSatisfy(cells -> assertThat(labels(
                                Integer.parseInt(cells[0]), Integer.parseInt(cells[1]), Integer.parseInt(cells[2])))
                        .containsExactly(cells[4].split(" ")));
    }
}
