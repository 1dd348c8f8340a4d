package checkrun.playbook;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadPlaybookTest {
    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void setUp() {
        cli = new Cli(folder);
    }

    @Test
    void allErrorsComeAtOnceWithTheirPlacesAndNothingRuns() {
        String playbook = cli.file("p.yaml", """
                vars: {gpus_per_node: 8}
                stages:
                  - id: one
                    checks:
                      - {id: a, run: touch %s/ran}
                      - id: b
                        run: 'true'
                        timout: 5s
                        parse: mthreads-gmi/mtlnk
                        expect:
                          - size(out.gpus) == gpus_per_nod
                          - rc ==
                      - use: musa/pcei
                """.formatted(folder));
        Ran ran = cli.play(playbook, "-i", cli.file("h.txt", "good\nbad:port\n"), "--stages", "on")
                .exits(2);
        assertThat(ran.err().replace(folder + "/", "").lines())
                .hasSize(8)
                .contains(
                        "h.txt:2:1: 'bad:port' is not [user@]host[:port]",
                        "p.yaml:8:9: unknown key 'timout' in a check; did you mean 'timeout'?",
                        "p.yaml:9:16: unknown parser 'mthreads-gmi/mtlnk'; did you mean 'mthreads-gmi/mtlink'?",
                        "p.yaml:11:13: unknown name 'gpus_per_nod'; did you mean 'gpus_per_node'?",
                        "p.yaml:13:14: 'musa/pcei' is neither a file nor a built-in; did you mean 'musa/pcie'?",
                        "--stages: there is no stage 'on'; did you mean 'one'?")
                .anyMatch(line -> line.startsWith("p.yaml:12:13: in `rc ==`: Syntax error"));
        assertThat(ran.out()).isEmpty();
        assertThat(folder.resolve("ran")).doesNotExist();
        assertThat(folder.resolve(".local")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {run: x}                                  | a check needs an 'id'
            {id: a b, run: x}                         | an id is made of
            {id: c}                                   | needs 'run', 'argv', 'use' or 'expect'
            {id: c, run: ''}                          | 'run' is empty
            {id: c, run: x, argv: [x]}                | 'run' and 'argv' cannot be in one check
            {id: c, run: x, run: y}                   | 'run' is given twice
            {id: c, argv: x y}                        | must be a list
            {id: c, run: x, expect: []}               | 'expect' lists no criterion
            {id: c, run: x, expect: [out.a == 1]}     | 'out' exists only in the criteria of a check with 'parse'
            {id: c, run: 'x {{ stdout }}'}            | 'stdout' exists only once
            {id: c, run: 'x {{ peer.name }}'}         | 'peer' exists only in a stage with 'scope: pairs'
            {id: c, run: 'x {{ item }}'}              | 'item' exists only in a check with 'loop'
            {id: c, run: x, expect: [sise(stdout) > 0]} | unknown function 'sise'
            {id: c, run: x, expect: [{each: [1]}]}    | needs either 'that' or 'note'
            {id: c, run: x, expect: [!ok or true]} | leading '!'
            {id: c, run: x, expect: [! true]}         | leading '!'
            {id: c, run: x, timeout: {{ t }}}         | needs quotes
            {id: c, run: x, timeout: soon}            | expected a duration
            {id: c, run: x, timeout: 0}               | above zero
            {id: c, run: x, retries: many}            | expected a whole number
            {id: c, run: x, severity: warning}        | expected one of fail, warn
            {id: c, run: x, ok_codes: [256]}          | not an exit code
            {id: c, run: x, needs: [d]}               | there is no check 'd'
            {id: c, run: x, needs: [c]}               | must come before
            {id: c, run: x, side: both}               | needs a stage with 'scope: pairs'
            {id: c, run: x, files: {../f: x}}         | not a plain file name
            {id: c, run: x, env: {a-b: x}}            | cannot be the name of a shell variable
            {id: c, run: x, register: host}           | taken by checkrun
            {id: c, run: x, become: root}             | must be true or false
            {id: c, run: 'x "{{ host.name }}"'}       | inside double quotes
            {id: c, run: 'x {{ host.name'}            | is not closed
            {id: c, run: 'docker ps --format {{.ID}}'} | write \\{{ for a literal
            {id: c, run: x, parse: {name: regex, pattern: '('}} | missing closing )
            {use: musa/pcie, with: {gpus_per_nod: 4}} | did you mean 'gpus_per_node'?
            {use: musa/pcie, with: {gpus_per_node: all}} | expected a whole number
            {use: musa/copy}                          | 'engine' has no default
            {id: c, run: 'x {{ host.nmae }}'}         | 'host' has no 'nmae'; did you mean 'name'?
            {use: net/gid}                            | no earlier check registers it
            """)
    void aMistakeIsNamed(String check, String message) {
        assertThat(cli.play(cli.checks("- " + check)).exits(2).err())
                .contains(message)
                .containsPattern("\\.yaml:\\d+:\\d+: ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                        | the file is empty
            name: x                                   | the playbook has no checks
            stages: []                                | the playbook has no checks
            stages: [{id: s, checks: []}]             | stage 's' has no checks
            stages: [{id: s, scope: pair, checks: [{id: c, run: x}]}] | did you mean 'pairs'?
            stages: [{id: s, checks: [{id: c, run: x}, {id: c, run: y}]}] | there is already a check 'c'
            import: p.yaml                            | neither a file nor a built-in
            import: other.yaml                        | the imports form a circle
            '- hosts: all'                            | expected a playbook
            'stages: [a'                              | not valid YAML
            '\tname: x'                               | p.yaml:1:1: a tab has no set width
            'a: &a [*a]'                              | no earlier value has the anchor
            """)
    void aBrokenPlaybookIsExitTwo(String text, String message) {
        cli.file("other.yaml", "import: p.yaml");
        assertThat(cli.play(cli.file("p.yaml", text)).exits(2).err()).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -e min_busbv=100           | nothing in this playbook reads 'min_busbv'; did you mean 'min_busbw'?
            -e min_busbw=fast          | expected a number
            -e gid_index=3.5           | expected a whole number
            -e query_timeout=long      | expected a duration
            -e max_bytes=1TB           | expected a size
            -e pcie_speed_loss=ignore  | expected one of fail, warn
            -e step_factor=1           | expected 2 or more
            -e gpus_per_node=0         | expected 1 or more
            --stages pairs             | leave no checks for one host
            -e iface                   | expected NAME=VALUE
            -e @absent.yaml            | no such file
            -i absent.txt              | no such file
            -l nobody                  | no host or group matches
            --forks 0                  | 1 or more
            --stages gpu --skip-stages gpu | leave no checks
            --report htlm=x            | unknown format 'htlm'
            --report json=/absent/x    | there is no folder
            --container a --image b    | not both
            --image=-x                 | not a valid name
            --image a --pull sometimes | expected one of missing, always, never
            --host-keys no             | expected strict or accept-new
            -J a,b:port                | is not a jump host
            --ask-pass                 | no password was typed
            --fail-fats                | --fail-fast
            """)
    void aBadFlagIsExitTwo(String flags, String message) {
        assertThat(cli.play("preflight.yaml", flags.split(" ")).exits(2).err()).contains(message);
    }
}
