package checkrun.profiling.recipe.communication;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.profiling.measure.Sample;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlowRankTest {
    @ParameterizedTest
    @CsvSource({
        "1 100 101, ''",
        "1 100 100 101, ''",
        "1 100 101 102, 0",
        "50 100 103 110, ''",
        "100 101 102 900, ''",
        "100 1 101 102 103 104 105 900, 1",
        "1 2 100 101 102 103 104 105 106 107 900, 0"
    })
    void onlyALowOutlierAmongFourValuesGetsAVote(String times, String places) {
        Sample sample = new Sample();
        Stream.of(times.split(" ")).forEach(time -> sample.add(0, Long.parseLong(time)));
        assertThat(SlowRank.outliers(sample).stream().map(String::valueOf).collect(joining()))
                .isEqualTo(places);
    }
}
