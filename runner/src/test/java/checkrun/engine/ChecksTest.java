package checkrun.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The keys of a check, through the command line and a real shell. */
class ChecksTest {
    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void setUp() {
        cli = new Cli(folder);
    }

    private Ran play(String checks, String... flags) {
        return cli.play(cli.checks(checks.replace("DIR", folder.toString())), flags);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            passed  | run: 'true'
            failed  | run: exit 5
            passed  | run: exit 5, ok_codes: [5], expect: [rc == 5]
            unknown | run: no-such-tool
            unknown | argv: [/dev/null]
            failed  | run: 'if then'
            failed  | run: 'kill -9 $$'
            warned  | run: exit 1, severity: warn
            unknown | run: no-such-tool, severity: warn
            warned  | run: no-such-tool, on_unknown: warn
            failed  | run: exit 1, on_unknown: warn
            failed  | run: exit 1, severity: '{{ host.facts.nothing }}'
            unknown | run: 'echo {{ host.facts.nothing }}', on_unknown: '{{ host.facts.nothing }}'
            failed  | expect: [{that: 'false', severity: '{{ host.facts.nothing }}'}]
            unknown | run: 'echo {}', parse: json, register: {v: out.v}
            unknown | run: 'echo {}', parse: json, metrics: {v: out.v}
            unknown | first_of: [{run: 'echo {}', usable: 'false'}, {run: echo prose}], parse: json, expect: ['false']
            passed  | run: 'trap "exit 0" INT; kill -INT $$; exit 1'
            skipped | run: no-such-tool, skip_if: rc == 127
            skipped | run: exit 1, when: 1 > 2
            unknown | run: 'true', when: host.facts.nothing
            failed  | run: sleep 60, timeout: 200ms
            passed  | run: 'echo a; echo b >&2', expect: ["stdout == 'a\\\\n' && stderr == 'b\\\\n'"]
            passed  | run: 'cat; echo $LC_ALL', expect: ["stdout == 'C\\\\n'"]
            passed  | run: 'echo $A', env: {A: 010}, expect: ["stdout.trim() == '010'"]
            passed  | argv: [echo, 'a\\nb', '$HOME'], expect: ['stdout == "a\\\\nb $HOME\\n"']
            passed  | run: 'cat {{ workdir }}/f', files: {f: "x'$y"}, expect: ['stdout == "x''$y"']
            passed  | run: 'echo ''\\{{.Id}}''', expect: ["stdout.startsWith('{{.Id}}')"]
            passed  | run: '{{ raw("exit 3") }}', ok_codes: 3
            passed  | expect: [10 >= 0.9 * 10, 7 / 2 == 3, 1 + 0.5 == 1.5, 3 == 3.0]
            unknown | expect: [1.0 / 0 > 5]
            unknown | expect: ['"text"']
            unknown | run: echo a=1, parse: kv, expect: [out.b == '1']
            unknown | run: echo a=0, parse: kv, expect: [out.a != 0]
            failed  | run: echo a=0, parse: kv, expect: [number(out.a) != 0]
            unknown | run: echo a=N/A, parse: kv, expect: [number(out.a) < 1]
            unknown | run: 'true', parse: json, expect: ['true']
            unknown | run: 'echo []', parse: json, expect: [{each: out, that: item > 0}]
            passed  | run: 'echo []', parse: json, expect: [{each: out, that: item > 0, allow_empty: true}]
            unknown | run: 'true', loop: []
            skipped | run: 'true', loop: [], allow_empty: true
            passed  | run: head -c 5000000 /dev/zero
            unknown | run: head -c 5000000 /dev/zero, expect: ["!stdout.contains('ERROR')"]
            passed  | first_of: [{run: no-such-tool}, {run: exit 1}, {run: echo x}], expect: [stdout.trim() == 'x']
            failed  | first_of: [{run: echo y}, {run: echo x}], expect: [stdout.trim() == 'x']
            passed  | first_of: [{run: echo y, usable: 'false'}, {run: echo x}], expect: [stdout.trim() == 'x']
            unknown | first_of: [{run: no-such-tool}, {run: exit 1}]
            failed  | run: exit 3, background: {ready: "stdout != ''"}
            failed  | run: 'true', background: {ready: "stdout != ''"}
            failed  | run: sleep 60, background: {ready: "stdout != ''", timeout: 300ms}
            passed  | run: 'true', load: true
            """)
    void aCheckGetsItsStatus(String status, String check) {
        Ran ran = play("- {id: c, " + check + "}", "-e", "lock_dir=" + folder);
        assertThat(ran.status("c")).as(ran.findings(null)).isEqualTo(status);
        ran.exits(Map.of("passed", 0, "warned", 0, "failed", 1, "unknown", 3, "skipped", 3)
                .get(status));
    }

    @Test
    void aFindingNamesTheDeviceWithExpectedAndObserved() {
        Ran ran = play("""
                - id: c
                  run: |
                    echo '{"gpus": [{"index": 2, "down": 0}, {"index": 3, "down": 2}], "free": 4}'
                  parse: json
                  metrics: {free: out.free, cards: {value: size(out.gpus), unit: cards}}
                  expect:
                    - {each: out.gpus, as: gpu, that: gpu.down == 0, say: "GPU {{ gpu.index }} has {{ gpu.down }} links down"}
                    - size(out.gpus) > 0 && out.free >= 0.9 * 10
                    - 8 <= size(out.gpus)
                  advice: Reseat it.
                """).exits(1);
        assertThat(ran.findings(null).lines())
                .containsExactly(
                        "GPU 3 | GPU 3 has 2 links down | 0 | 2",
                        "- | `size(out.gpus) > 0 && out.free >= 0.9 * 10` does not hold | >= 9 | 4",
                        "- | `8 <= size(out.gpus)` does not hold | >= 8 | 2");
        assertThat(ran.result("c").get("metrics").toString())
                .isEqualTo(
                        "[{\"name\":\"free\",\"value\":4,\"unit\":null},{\"name\":\"cards\",\"value\":2,\"unit\":\"cards\"}]");
        assertThat(ran.result("c").get("advice").asText()).isEqualTo("Reseat it.");
    }

    @Test
    void loopsRegisterAListAndLaterChecksReadIt() {
        Ran ran = play("""
                - {id: each, run: 'echo {{ item }}', loop: [a, b, c], when: "item != 'b'", register: said}
                - {id: unused, run: 'echo x', when: 'false', register: said}
                - {id: sum, expect: ["said.map(r, r.stdout.trim()) == ['a', 'c']", size(host.facts.said) == 2]}
                """).exits(0);
        assertThat(ran.results(null, "each"))
                .map(result ->
                        result.get("item").asText() + " " + result.get("status").asText())
                .containsExactly("a passed", "b skipped", "c passed");
    }

    @Test
    void retriesStopAtTheFirstPassAndKeepEveryAttemptsEvidence() throws IOException {
        Ran ran = play("- {id: c, run: 'echo >> DIR/n; [ $(wc -l < DIR/n) = 3 ]', retries: 5, retry_delay: 10ms}")
                .exits(0);
        assertThat(ran.result("c").get("attempt").asInt()).isEqualTo(3);
        assertThat(Files.readAllLines(ran.record().resolve("evidence.jsonl"))).hasSize(3);
    }

    @Test
    void undosRunLastFirstEvenAfterAFailureAndTheWorkFolderGoes() throws IOException {
        Ran ran = play("""
                - {id: a, run: 'echo {{ workdir }} > DIR/work; stat -c %a {{ workdir }}', undo: echo a >> DIR/log, expect: [stdout.trim() == '700']}
                - {id: b, run: sleep 60, timeout: 100ms, undo: echo b >> DIR/log}
                - {id: c, run: 'true', undo: exit 7}
                """).exits(1);
        assertThat(ran.status("a")).isEqualTo("passed");
        assertThat(folder.resolve("log")).hasContent("b\na");
        assertThat(Path.of(Files.readString(folder.resolve("work")).strip())).doesNotExist();
        assertThat(ran.findings(null)).contains("the undo of c exited with 7");
    }

    @Test
    void aServerRunsUntilItsStageEnds() {
        cli.play(cli.file("p.yaml", """
                stages:
                  - id: one
                    checks:
                      - id: server
                        run: echo $$ > DIR/pid; sleep 0.3; printf Waiting; exec sleep 60
                        background: {ready: "stdout.contains('Waiting')", timeout: 30s}
                      - {id: alive, run: 'kill -0 $(cat DIR/pid)', expect: ["stdout == ''"]}
                  - id: two
                    checks:
                      - {id: gone, run: 'grep -v " Z " /proc/$(cat DIR/pid)/stat', ok_codes: [1, 2], expect: [rc != 0]}
                """.replace("DIR", folder.toString()))).exits(0);
    }

    @Test
    void aServerThatCrashesFailsItsStage() {
        Ran ran = play("""
                - {id: server, run: 'echo up; until [ -e DIR/go ]; do sleep 0.1; done; exit 9', background: {ready: "stdout != ''"}}
                - {id: client, run: touch DIR/go; sleep 3}
                """).exits(1);
        assertThat(ran.findings(null)).contains("the server of server exited with 9");
    }

    @Test
    void aHostToWhichNoCheckAppliedIsNotReady() {
        String playbook = cli.checks("- {id: c, run: 'true', when: host.name == 'a'}");
        Ran ran = cli.run("play", playbook, "-i", cli.localHosts("a", "b")).exits(0);
        assertThat(ran.out())
                .containsPattern("b +skipped +no")
                .endsWith("1 of 2 hosts passed; no check applied to b.\n");
    }

    @Test
    void textFromAHostOrAnInventoryIsNeverEvaluated() {
        Ran ran = play("""
                - {id: a, run: 'printf %s {{ text }}', register: first, expect: [stdout == text]}
                - {id: b, run: 'printf %s {{ first.stdout }}', expect: [{that: stdout == '', say: '{{ stdout }}'}]}
                """, "-i", cli.localHosts("h text='{{ 6 * 7 }} $(touch " + folder + "/hit) 卡'"));
        assertThat(ran.status("a")).isEqualTo("passed");
        assertThat(ran.findings(null)).contains("{{ 6 * 7 }} $(touch", "卡");
        assertThat(folder.resolve("hit")).doesNotExist();
    }

    @Test
    void aHostsEscapesDoNotReachTheTerminal() {
        Ran ran = cli.run(
                "play",
                cli.checks(
                        "- {id: c, run: 'printf \"\\033]0;x\\007\\033[2J\"', expect: [{that: stdout == '', say: '{{ stdout }}'}]}"));
        assertThat(ran.exits(1).out()).contains("\\x1b]0;x\\x07").doesNotContain("\033");
    }

    @Test
    void theCommandToRepeatWorksAfterTheRun() throws IOException, InterruptedException {
        Ran ran =
                play("- {id: c, run: 'cat {{ workdir }}/f; echo \"$A\"; rm -r {{ workdir }}', files: {f: \"it's\\n\"}, env: {A: a b}}")
                        .exits(0);
        Process again =
                new ProcessBuilder("sh", "-c", ran.result("c").get("repeat").asText()).start();
        assertThat(new String(again.getInputStream().readAllBytes(), UTF_8)).isEqualTo("it's\na b\n");
        assertThat(again.waitFor()).isZero();
    }
}
