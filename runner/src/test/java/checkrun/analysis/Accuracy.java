package checkrun.analysis;

import checkrun.cli.Cli;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Prints the hits and false alarms of docs/analyze.md, for lab/analyze-accuracy. */
public final class Accuracy {
    private static final int[][] SHAPES = {{1, 2, 1}, {1, 4, 1}, {1, 2, 2}, {2, 2, 2}, {2, 4, 2}, {4, 4, 2}};
    private static final List<String> FORMS = List.of("db", "text", "kineto");
    private static final Map<SyntheticJob.Fault, String> CAUSES = Map.of(
            SyntheticJob.Fault.COMPUTE,
            "compute",
            SyntheticJob.Fault.STALL,
            "host",
            SyntheticJob.Fault.FITFUL,
            "host",
            SyntheticJob.Fault.ONE_STALL,
            "host",
            SyntheticJob.Fault.EXPERTS,
            "experts");

    record Score(int jobs, int hits, int rightCauses, int falseAlarms, int undecided) {}

    private Accuracy() {}

    /** The arguments are an empty folder, the jobs for each cell, and the steps of each job. */
    public static void main(String[] arguments) throws IOException {
        System.out.println(
                "| Fault | Noise | Found | With the right cause | Jobs with a false alarm | Cannot tell |\n|---|---|---|---|---|---|");
        // A lowered clock is slow compute with one more reading.
        for (SyntheticJob.Fault fault : EnumSet.complementOf(EnumSet.of(SyntheticJob.Fault.CLOCK))) {
            for (double noise : new double[] {0.01, 0.03, 0.1}) {
                Score score = score(
                        Path.of(arguments[0]),
                        fault,
                        noise,
                        Integer.parseInt(arguments[1]),
                        Integer.parseInt(arguments[2]));
                System.out.printf(
                        "| %s | %.0f%% | %d of %d | %d | %d | %d |%n",
                        fault,
                        noise * 100,
                        score.hits(),
                        score.jobs(),
                        score.rightCauses(),
                        score.falseAlarms(),
                        score.undecided());
            }
        }
    }

    static Score score(Path folder, SyntheticJob.Fault fault, double noise, int jobs, int steps) throws IOException {
        int[] counts = new int[4];
        for (int seed = 0; seed < jobs; seed++) {
            int[] shape = SHAPES[seed % SHAPES.length];
            int culprit = new Random(seed * 7919L).nextInt(1 << 20) % (shape[0] * shape[1] * shape[2]);
            SyntheticJob job = new SyntheticJob(
                            shape[0], shape[1], shape[2], 10_000L * fault.ordinal() + (noise > 0.05 ? 5000 : 0) + seed)
                    .with(fault, 0.4, culprit);
            job.noise = noise;
            job.steps = steps;
            Path input = job.write(FORMS.get(seed / SHAPES.length % FORMS.size()), folder.resolve("job"));
            JsonNode verdict = new Cli(folder)
                    .run("analyze", "-d", input.toString(), "--json")
                    .json();
            Predicate<JsonNode> guilty =
                    each -> fault != SyntheticJob.Fault.NONE && each.get("rank").asInt() == culprit;
            Predicate<JsonNode> guiltyLink = each -> fault == SyntheticJob.Fault.LINK
                    && each.get("ranks").valueStream().anyMatch(rank -> rank.asInt() == culprit);
            boolean link = verdict.get("slow_links").valueStream().anyMatch(guiltyLink);
            counts[0] += link || verdict.get("slow_ranks").valueStream().anyMatch(guilty) ? 1 : 0;
            counts[1] += link
                            || verdict.get("slow_ranks")
                                    .valueStream()
                                    .anyMatch(guilty.and(each ->
                                            each.get("causes").get(0).asText().equals(CAUSES.get(fault))))
                    ? 1
                    : 0;
            counts[2] += verdict.get("slow_ranks").valueStream().allMatch(guilty)
                            && verdict.get("slow_links").valueStream().allMatch(guiltyLink)
                    ? 0
                    : 1;
            counts[3] += verdict.get("verdict").asText().equals("undecided") ? 1 : 0;
            try (Stream<Path> files = Files.walk(input)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
        return new Score(jobs, counts[0], counts[1], counts[2], counts[3]);
    }
}
