package checkrun.engine;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fleet stages, on hosts that are all this machine and differ only in their variables. */
class FleetTest {
    private Cli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new Cli(folder);
    }

    /** A host's "-" leaves its fact unregistered. */
    private Ran compare(String keys, String values, String... flags) {
        String playbook = cli.file("p.yaml", """
                params: {v: {type: string}, kind: {type: string, default: x}}
                stages:
                  - id: learn
                    checks:
                      - {id: gate, expect: ["v != 'broken'"]}
                      - {id: fact, when: "v != '-'", run: 'true', register: {fact: v, sort: kind}}
                  - id: fleet
                    scope: fleet
                    checks: [{id: c, %s}]
                  - {id: later, checks: [{id: later, run: 'true'}]}
                """.formatted(keys));
        String[] hosts = values.split("; ");
        String inventory = cli.localHosts(IntStream.range(0, hosts.length)
                .mapToObj(i -> "h" + i + " v=" + hosts[i])
                .toArray(String[]::new));
        return cli.play(
                playbook,
                Stream.concat(Stream.of("-i", inventory), Stream.of(flags)).toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            same: host.facts.fact | a; a; a | passed passed passed
            same: host.facts.fact | a; b; a | passed failed passed
            same: host.facts.fact | a; b; a; c | passed failed passed failed
            same: host.facts.fact | a; b | failed failed
            same: host.facts.fact | a; b; a; b; c | failed failed failed failed failed
            same: host.facts.fact | a; a; - | passed passed unknown
            same: host.facts.fact | a; -; - | skipped unknown unknown
            same: host.facts.fact | -; - | warned warned
            same: host.facts.fact | a; broken; broken; a | passed blocked blocked passed
            same: host.facts.fact | a | skipped
            same: host.facts.fact, severity: warn | a; b; a | passed warned passed
            same: host.facts.fact, among: host.facts.sort | a; a; b kind=y; b kind=y; c kind=z | passed passed passed passed skipped
            same: v, among: host.facts.sort | a; a; - | passed passed unknown
            same: v, good: "'up'" | up; down | passed failed
            same: v, good: "'up'" | up; down; down | passed passed passed
            same: v, good: "'up'" | up; up; down; init | passed passed failed failed
            same: "to_map(v.split(',').map(k, [k, 1]))" | x,y; x,y; x; x,y,z; x,y | passed passed failed failed passed
            """)
    void theOddHostsAreNamed(String keys, String values, String statuses) {
        assertThat(String.join(" ", compare(keys, values).statuses(null, "c"))).isEqualTo(statuses);
    }

    @Test
    void aFindingSaysWhoHasWhatAndStopsOnlyTheOddHost() {
        Ran ran = compare("same: v, what: driver", "a; b; a").exits(1);
        assertThat(ran.findings(null)).isEqualTo("- | driver is b here, but a on 2 of 3 like hosts | a | b");
        assertThat(ran.statuses(null, "later")).containsExactly("passed", "blocked", "passed");
        assertThat(compare("same: v", "a; b").findings("h0"))
                .contains("c is a here, but b on h1; no majority says which is right");
    }

    @Test
    void oneWorkerIsEnough() {
        compare("same: v", "a; a; a", "--forks", "1").exits(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {id: s, checks: [{id: c, same: host.name}]} | 'same' needs a stage with 'scope: fleet'
            {id: s, scope: fleet, checks: [{id: c, run: x, among: host.name}]} | 'among' goes with 'same'
            {id: s, scope: fleet, checks: [{id: c, run: x, same: host.name}]} | 'same' and 'run' cannot
            {id: s, scope: fleet, checks: [{id: c, same: host.name}, {id: d, run: x}]} | checks without 'same' or 'outlier' come first
            """, quoteCharacter = '~')
    void aMisplacedComparisonIsRefused(String stage, String error) {
        assertThat(cli.play(cli.file("p.yaml", "stages: [" + stage + "]"))
                        .exits(2)
                        .err())
                .contains(error);
    }
}
