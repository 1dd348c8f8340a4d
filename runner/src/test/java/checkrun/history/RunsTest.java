package checkrun.history;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.record.RunRecord;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunsTest {
    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void setUp() {
        cli = new Cli(folder);
    }

    private Path run(String command) {
        return cli.play(cli.checks("- {id: c, run: '" + command + "'}")).record();
    }

    @Test
    void runsAreFoundInOrderAndADamagedOneHidesNoFailure() throws IOException {
        assertThat(cli.run("report").exits(2).err()).contains("there is no run 'last'");
        List<Path> runs = List.of(run("true"), run("true"), run("false"));
        assertThat(cli.run("runs", "-o", "json").json().findValuesAsText("status"))
                .containsExactly("failed", "passed", "passed");
        assertThat(cli.run("report", "last~2", "-o", "json").record()).isEqualTo(runs.get(0));
        assertThat(cli.run("report", runs.get(1).getFileName().toString(), "-o", "json")
                        .record())
                .isEqualTo(runs.get(1));
        assertThat(cli.run("report", "2").exits(2).err()).contains("begins the ids of 3 runs");

        Files.writeString(runs.get(2).resolve("results.jsonl"), "");
        assertThat(cli.run("report").exits(2).err()).contains("has 0 of the run's 1 results");
        Files.writeString(runs.get(2).resolve("run.json"), "{}");
        assertThat(cli.run("report").exits(2).err()).contains("run.json is damaged");
        Files.writeString(runs.get(2).resolve("run.json"), "{\"format\": 2, \"hosts\": 7}");
        assertThat(cli.run("replay").exits(2).err()).contains("a later checkrun");
        assertThat(cli.run("runs").exits(0).out()).contains("damaged");
    }

    @Test
    void pruningTakesOnlyWhatWasAsked() throws IOException {
        Path old = Files.move(run("true"), folder.resolve(".local/state/checkrun/runs/20200101-000000-abcdef"));
        Path going = run("true");
        Files.delete(going.resolve("end.json"));
        Path annotated = run("true");
        Files.writeString(annotated.resolve("notes.txt"), "mine");
        Path newest = run("true");
        cli.run("replay").exits(0);

        cli.run("runs", "prune").exits(2);
        assertThat(cli.run("runs", "prune", "--keep", "1", "--dry-run").out().lines())
                .hasSize(2);
        assertThat(cli.run("runs", "prune", "--older-than", "30d").exits(0).out())
                .isEqualTo("removed " + old.getFileName() + "\n");
        cli.run("runs", "prune", "--keep", "1").exits(0);
        assertThat(old).doesNotExist();
        assertThat(annotated.toFile().list()).containsExactly("notes.txt");
        assertThat(List.of(going, newest)).allMatch(RunRecord::isAt);
    }

    @Test
    void diffNamesVerdictsVersionsCardsAndMetrics() {
        String playbook = cli.file("p.yaml", """
                stages:
                  - id: s
                    checks:
                      - use: nvidia/query
                      - {id: rate, expect: [gbps > 50], show: {firmware: fw}, metrics: {rate: {value: gbps, unit: GB/s}}}
                """);
        cli.play(
                        playbook,
                        "-i",
                        cli.simulated("a nvidia gbps=100 fw=v1", "b nvidia gbps=100 fw=v1", "c nvidia gbps=100 fw=v1"))
                .exits(0);
        assertThat(cli.run("diff", "last", "last").exits(0).out()).contains("Nothing has changed", "(simulated)");
        // A simulated node's serial numbers follow from its place in the inventory.
        cli.play(
                        playbook,
                        "-i",
                        cli.simulated(
                                "a nvidia gbps=98 fw=v2",
                                "c nvidia gbps=40 fw=v1",
                                "d nvidia gbps=100 fw=v1",
                                "b nvidia gbps=100 fw=v1"))
                .exits(1);

        String out = cli.run("diff", "last~1", "last").exits(0).out().replaceAll(" +", " ");
        assertThat(out)
                .contains(
                        "c verdict passed, ready -> failed, not ready",
                        "d verdict (absent) -> passed",
                        "a firmware v1 -> v2",
                        "c rate rate (GB/s) 100 -> 40 (-60.0%)",
                        "(swapped)",
                        "(moved from b ")
                .doesNotContain("-> 98");
        JsonNode fine =
                cli.run("diff", "last~1", "--threshold", "1", "-o", "json").json();
        assertThat(fine.get("metrics")).hasSize(2);
        assertThat(fine.get("cards").findValuesAsText("host")).hasSize(16).doesNotContain("a");
    }
}
