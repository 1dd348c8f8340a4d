package checkrun.engine;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Check files that use others, lists of checks, and the keys that shape a longer checklist. */
class ListsTest {
    private Cli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new Cli(folder);
        cli.file(
                "base.yaml",
                "{params: {word: {type: string, default: a}}, run: 'echo {{ word }}', let: {said: stdout.trim()}, expect: [said != 'bad']}");
        cli.file(
                "derived.yaml",
                "{use: base.yaml, params: {most: {type: integer, default: 3}}, let: {length: size(said)}, expect: [length <= most]}");
        cli.file("list.yaml", "checks: [{use: derived.yaml}, {id: plain, run: 'false'}]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~ | passed failed
            with: {word: bad} | failed failed
            with: {word: long} | failed failed
            with: {word: long}, severity: warn | warned warned
            when: 'false' | skipped skipped
            when: host.facts.absent | unknown unknown
            needs: [first] | blocked blocked
            needs: [first], when: 'false' | skipped skipped
            """)
    void aListsKeysApplyToEachMember(String keys, String statuses) {
        Ran ran = cli.play(cli.checks("- {id: first, run: 'false'}\n- {use: list.yaml, " + keys + "}"));
        assertThat(ran.status("derived") + " " + ran.status("plain")).isEqualTo(statuses);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {use: list.yaml, with: {wrod: a}} | did you mean 'word'
            {use: list.yaml, id: x} | 'id' cannot apply to a list
            {use: derived.yaml, run: x} | 'use' and 'run' cannot
            {use: circle.yaml} | in a circle
            {id: c, run: x, in_steps: true} | 'in_steps' goes with 'loop'
            """)
    void misuseIsRefused(String check, String error) {
        cli.file("circle.yaml", "use: other.yaml");
        cli.file("other.yaml", "use: circle.yaml");
        assertThat(cli.play(cli.checks("- " + check)).exits(2).err()).contains(error);
    }

    @Test
    void stepsStopAtTheFirstProblemAndAnAlwaysStageStillRuns() {
        Ran ran = cli.play(cli.file("p.yaml", """
                stages:
                  - {id: load, checks: [{id: step, loop: [1, 2, 3], in_steps: true, run: 'test {{ item }} != 2'}]}
                  - {id: more, checks: [{id: more, run: 'true'}]}
                  - {id: after, always: true, checks: [{id: log, run: 'true'}]}
                """)).exits(1);
        assertThat(ran.statuses(null, null)).containsExactly("passed", "failed", "blocked", "blocked", "passed");
    }

    @Test
    void shownFactsAreRecordedAndThoseOfAFailedCommandAreAbsent() {
        String playbook = cli.checks("""
                - {id: a, run: echo 1, show: {one: stdout.trim(), none: host.facts.x, cards: "[{'gpu': 0, 'temp': 41}]"}}
                - {id: b, run: echo 2; exit 1, severity: warn, show: {two: stdout}}
                - {id: c, expect: ["host.shown.one == '1' && !has(host.shown.two)"]}
                """);
        Ran ran = cli.play(playbook).exits(0);
        assertThat(ran.result("a").get("facts").toString()).startsWith("{\"one\":\"1\",\"none\":null,");
        assertThat(ran.result("b").get("facts").toString()).isEqualTo("{\"two\":null}");
        assertThat(cli.run("play", playbook, "-v").out()).contains("host       gpu  temp\nlocalhost  0    41\n");
    }

    @Test
    void namedChecksRunWithWhatTheyNeedAndNoHostIsReady() {
        String playbook =
                cli.checks("- {id: a, run: 'true'}\n- {id: b, run: 'false'}\n- {id: c, run: 'true', needs: [a]}");
        Ran ran = cli.play(playbook, "--checks", "c").exits(0);
        assertThat(ran.statuses(null, null)).containsExactly("passed", "skipped", "passed");
        assertThat(ran.host("localhost").get("ready").asBoolean()).isFalse();
        assertThat(cli.play(playbook, "--checks", "d").exits(2).err()).contains("there is no check 'd'");
    }
}
