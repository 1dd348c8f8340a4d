package checkrun.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** No output that ends before its evidence is complete gives a pass, even with exit code 0. */
class CutOutputTest {
    record Sample(Bench bench, String check, int complete) {
        @Override
        public String toString() {
            return check;
        }
    }

    private static List<Sample> samples;

    /** The evidence is complete at the end of the last match. */
    private static Sample sample(Bench bench, String check, String lastEvidence) {
        String text = bench.output(check);
        assertThat(bench.judge(check, text, 0).status().holds()).as(check).isTrue();
        return new Sample(
                bench,
                check,
                Pattern.compile(lastEvidence)
                        .matcher(text)
                        .results()
                        .mapToInt(MatchResult::end)
                        .max()
                        .orElseThrow());
    }

    @Provide
    Arbitrary<Sample> healthyOutput() throws IOException {
        if (samples == null) {
            Bench known = new Bench("healthy");
            Bench tools = new Bench("no-sysfs,process-query-fails");
            Bench foreign =
                    new Bench("musainfo-other-layout,copy-other-layout,mtlink-other-layout,collective-other-layout");
            samples = List.of(
                    sample(known, "query", "Total +: +\\d+MiB"),
                    sample(known, "list", "\\)"),
                    sample(known, "idle", "found\n-{10}"),
                    sample(tools, "idle", "processes\n-{10}"),
                    sample(known, "musa-info", "free: +[\\d.]+ GB"),
                    sample(known, "runtime", "1{40}\""),
                    sample(known, "copy-tdm", "SUCCESS"),
                    sample(known, "mtlink", "LINK UP"),
                    sample(known, "pcie", "end"),
                    sample(tools, "pcie#2", "Width x16"),
                    sample(known, "interface", "inet 198.18.0.2/16"),
                    sample(known, "rdma", "end"),
                    sample(tools, "rdma#2", "bond0 \\(Up\\)"),
                    sample(known, "gid", "end"),
                    sample(tools, "gid#2", "198.18.0.2\tv2"),
                    sample(known, "bond", "Aggregator ID: 1"),
                    sample(known, "alltoall", "bandwidth +: [\\d.]+ "),
                    sample(known, "allreduce", "bandwidth +: [\\d.]+ "),
                    sample(foreign, "musa-info", "pciBusID"),
                    sample(foreign, "copy-ce", "SUCCESS"),
                    sample(foreign, "mtlink", "LINK UP"),
                    sample(foreign, "allreduce", "bandwidth = [\\d.]+ "));
        }
        return Arbitraries.of(samples);
    }

    /** Half of the cuts fall in the last 200 characters, where a parser is most easily satisfied. */
    @Provide
    Arbitrary<Integer> shortfall() {
        return Arbitraries.oneOf(
                Arbitraries.integers().between(0, 200), Arbitraries.integers().between(0, 10_000));
    }

    @Property(tries = 8000, seed = "62216")
    void cutOutputNeverPasses(@ForAll("healthyOutput") Sample sample, @ForAll("shortfall") int shortfall) {
        String cut = sample.bench()
                .output(sample.check())
                .substring(0, sample.complete() - 1 - shortfall % sample.complete());
        assertThat(sample.bench().judge(sample.check(), cut, 0).status().isProblem())
                .as("%s ending:%n%s", sample, cut)
                .isTrue();
    }
}
