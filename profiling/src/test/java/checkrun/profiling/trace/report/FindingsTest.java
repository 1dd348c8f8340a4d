package checkrun.profiling.trace.report;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.profiling.measure.Span;
import checkrun.profiling.trace.record.Kind;
import checkrun.profiling.trace.record.Slice;
import checkrun.profiling.trace.record.Statistics;
import checkrun.profiling.trace.record.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FindingsTest {
    private static final long SECOND = 1_000_000_000;
    private static final Map<String, String> FRAMES = Map.of(
            "backward",
            "backward (torch/autograd/__init__.py)",
            "barrier",
            "barrier (torch/distributed/distributed_c10d.py)");

    private static List<String> titles(List<Tally> tallies) {
        return Findings.in(new Statistics(
                        1,
                        0,
                        100 * SECOND,
                        "full",
                        0,
                        List.of(),
                        tallies.stream()
                                .map(tally -> tally.summary(Span.of(0, 100 * SECOND), new Tally.Detail(10, 10)))
                                .toList()))
                .stream()
                .map(Finding::title)
                .toList();
    }

    private static Tally rank(int rank) {
        return new Tally(new Statistics.Identity(rank, "", rank, "python", rank, true, 2));
    }

    /** Each rank's main thread is given as the percentages of its functions, as in "forward=40+backward=60". */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            forward=40+backward=60 forward=45+backward=55                     | ''
            backward=100 save=100                                             | Rank 1 (pid 1) is stuck in save
            forward=20+backward=80 forward=80+backward=20                     | Rank 1 (pid 1) differs from its peers: forward
            backward=100 backward=100 save=100 save=100                       | Rank 2 (pid 2) is stuck in save;Rank 3 (pid 3) is stuck in save
            backward=100 barrier=100 backward=100                             | Rank 1 (pid 1) is stuck in barrier
            forward=90+barrier=10 forward=30+barrier=70 forward=90+barrier=10 | ''
            item=100 save=100                                                 | The ranks are in different places
            barrier=100 barrier=100 barrier=100                               | No rank moved
            """)
    void theRankThatTheOthersWaitForIsNamed(String ranks, String expected) {
        List<Tally> tallies = new ArrayList<>();
        for (String functions : ranks.split(" ")) {
            Tally tally = rank(tallies.size());
            Stream.of(functions.split("\\+"))
                    .map(part -> part.split("="))
                    .forEach(part -> tally.stacks()
                            .wall(
                                    "main",
                                    true,
                                    List.of("train", FRAMES.getOrDefault(part[0], part[0])),
                                    Long.parseLong(part[1]) * SECOND));
            tallies.add(tally);
        }
        assertThat(String.join(";", titles(tallies)).replaceAll(" \\(torch.*?\\)", ""))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"0, No rank moved", "100, Hot function: item"})
    void ranksThatSpinHangUnlessPythonRuns(long withGil, String first) {
        List<Tally> tallies = List.of(rank(0), rank(1));
        tallies.forEach(tally -> {
            tally.stacks().wall("main", true, List.of("item"), 100 * SECOND);
            tally.stacks().cpu("main", List.of("item"), 100 * SECOND);
            tally.stacks().gil("main", List.of("item"), withGil, withGil * SECOND);
        });
        assertThat(titles(tallies)).first().isEqualTo(first);
    }

    @Test
    void aGpuIsNotIdleOnceItsEventsWereCutOff() {
        Tally tally = rank(0);
        tally.add(new Slice(0, "stream", Kind.KERNEL, "gemm", 0, 30 * SECOND, 0, 0));
        assertThat(titles(List.of(tally))).containsExactly("The GPU is often idle");
        tally.endsEarly();
        assertThat(titles(List.of(tally))).isEmpty();
    }

    @Test
    void threadsThatOnlyTheSchedulersEventsSawCrowdTheCores() {
        Tally tally = rank(0);
        IntStream.range(0, 6)
                .forEach(thread -> tally.add(Slice.onThread(
                        0, "t" + thread, thread < 2 ? Kind.ON_CPU : Kind.RUN_QUEUE, "", 0, 100 * SECOND)));
        assertThat(titles(List.of(tally))).containsExactly("Too many threads for the cores");
    }

    @Test
    void twoBusyThreadsCompeteForTheLock() {
        Tally tally = rank(0);
        Stream.of("main", "logger").forEach(thread -> tally.stacks().gil(thread, List.of("work"), 1, 45 * SECOND));
        assertThat(titles(List.of(tally))).containsExactly("Threads compete for the GIL");
    }
}
