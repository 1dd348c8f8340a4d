package checkrun.history;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.faults.Afterwards;
import checkrun.record.RunRecord;
import checkrun.report.Fleets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayTest {
    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void setUp() {
        cli = new Cli(folder);
    }

    private Ran replay(String... arguments) {
        return cli.run(Stream.concat(Stream.of("replay", "-o", "json"), Stream.of(arguments))
                .toArray(String[]::new));
    }

    @Test
    void aHigherFloorFailsWhoIsUnderItAndAnotherCommandIsUnknown() {
        Ran ran = replay(Fleets.faulty(), "-e", "min_busbw=150").exits(1);
        assertThat(ran.statuses("gpu-01", "alltoall")).containsExactly("failed");
        assertThat(ran.statuses("gpu-01", "allreduce")).containsExactly("passed");
        assertThat(ran.statuses("gpu-06", "pair-allreduce")).containsExactly("passed");
        assertThat(ran.json().get("simulated").asBoolean()).isTrue();

        assertThat(replay(Fleets.faulty(), "-e", "max_bytes=256M").findings("gpu-01"))
                .contains("its command would now differ");
        assertThat(replay(Fleets.faulty(), "-e", "mccl_env=MCCL_IB_TC=1").findings("gpu-01"))
                .contains("would now differ in the variable MCCL_IB_TC");
        assertThat(replay(Fleets.faulty(), "-e", "min_busbq=1").exits(2).err()).contains("did you mean 'min_busbw'");
    }

    @Test
    void aHostThatWouldNowGoOnIsNotReadyWithoutEvidence() {
        Ran ran = replay(Fleets.faulty(), "-e", "links_per_gpu=0");
        assertThat(ran.host("gpu-02").get("status").asText()).isEqualTo("unknown");
        assertThat(ran.findings("gpu-02")).contains("it was not run: the host stopped at stage links");
    }

    @Test
    void itTouchesNoHostNeedsNoFileAndIsNeverLast() throws IOException {
        String playbook = cli.checks("- {use: own.yaml, undo: echo undone >>" + folder + "/log}");
        cli.file(
                "own.yaml",
                "{params: {floor: {type: number, default: 1}}, run: 'echo ran >>" + folder
                        + "/log; echo 5', expect: [number(stdout) >= floor]}");
        String id =
                cli.play(playbook, "-e", "floor=6").exits(1).json().get("id").asText();
        Files.delete(folder.resolve("own.yaml"));
        cli.checks("- {id: other, run: 'true'}");

        assertThat(replay().exits(1).err()).contains("playbook.yaml: it has changed since the run");
        Ran lower = replay("last", "-e", "floor=5").exits(0);
        assertThat(replay(lower.record().toString())
                        .exits(0)
                        .json()
                        .get("replay_of")
                        .asText())
                .isEqualTo(id);
        assertThat(cli.run("replay", id).out()).contains("A replay of run " + id, "NOT READY (replay)");
        assertThat(cli.run("report", "last", "-o", "json").json().get("id").asText())
                .isEqualTo(id);
        assertThat(cli.read("log")).isEqualTo("ran\nundone\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "{id: c, run: sleep 0.3 && echo 5, expect: [number(stdout) == 5]}; passed",
                "{id: c, run: sleep 0.3 && echo 5, expect: [number(stdout) == 6]}; failed",
                "{id: c, run: echo 6, on_unknown: warn}; unknown",
                "{id: c, run: sleep 0.3 && echo 5, env: {A: b}}; unknown",
                "{id: c, run: sleep 0.3 && echo 5, files: {a: b}}; unknown",
                "{id: c, run: sleep 0.3 && echo 5, timeout: 100ms}; failed",
                "{id: c, run: sleep 0.3 && echo 5, loop: [1]}; unknown",
                "{id: new, run: sleep 0.3 && echo 5}; unknown"
            })
    void anotherPlaybookIsJudgedOnlyByTheSameCommands(String check, String status) {
        cli.play(cli.checks("- {id: c, run: sleep 0.3 && echo 5}")).exits(0);
        assertThat(replay("--playbook", cli.checks("- " + check))
                        .json()
                        .get("status")
                        .asText())
                .isEqualTo(status);
    }

    @Test
    void whatNoOutputShowsIsKept() {
        String playbook = cli.checks("""
                - {id: hang, run: sleep 9, timeout: 200ms, when: host.name == 'a'}
                - {id: flaky, run: '[ -e %1$s/once ] || ! touch %1$s/once', retries: 1, retry_delay: 1ms, when: host.name == 'b'}
                - {id: undone, run: 'true', undo: 'false', when: host.name == 'b'}
                - {id: server, run: 'echo up; sleep 0.2; exit 7', background: {ready: "stdout != ''"}, when: host.name == 'c'}
                - {id: client, run: 'sleep 1; echo {{ run.id }} {{ workdir }}', when: host.name == 'c'}
                - {id: locked, run: 'true', load: true, when: host.name == 'd'}

                """.formatted(folder));
        String hosts = cli.file(
                "h",
                "127.0.0.1:1\n"
                        + Stream.of("a", "b", "c", "d lock_dir=/proc/none")
                                .map(host -> host + " ansible_connection=local\n")
                                .collect(joining()));
        Ran ran = cli.play(playbook, "-i", hosts).exits(1);
        assertThat(ran.findings(null))
                .contains("refused", "hung", "the undo of", "exited with 7", "cannot take the node's lock");
        assertThat(Afterwards.results(replay().exits(1))).containsExactlyElementsOf(Afterwards.results(ran));
    }

    @Test
    void aPartialOrKilledRunNeverReplaysAsReady() throws IOException {
        String playbook = cli.checks("- {id: a, run: 'true'}\n- {id: b, run: 'true'}");
        cli.play(playbook, "--checks", "a").exits(0);
        assertThat(replay().exits(0).host("localhost").get("ready").asBoolean()).isFalse();
        Files.delete(cli.play(playbook).record().resolve("end.json"));
        assertThat(replay().exits(3).json().get("complete").asBoolean()).isFalse();
    }

    @Test
    void secretsStayOutAndDoNotSpoilIt() throws IOException {
        String playbook = cli.checks(
                "- {id: c, params: {token: {type: string, secret: true}}, env: {T: 'Bearer {{ token }}'}, run: 'echo $T', expect: [stdout.contains(token)]}");
        Path record = cli.play(playbook, "-e", "@" + cli.file("v.yaml", "token: hunter2-hunter2"))
                .exits(0)
                .record();
        replay().exits(0);
        for (String name : RunRecord.FILES) {
            assertThat(record.resolve(name)).content().doesNotContain("hunter2");
        }
    }
}
