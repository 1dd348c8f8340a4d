package checkrun.plan;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VariablesTest {
    private Cli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new Cli(folder);
        cli.file("checks/show.yaml", """
                params:
                  level: {type: string, default: library}
                run: echo {{ level }}
                expect: ["stdout != ''"]
                """);
    }

    private static List<String> commands(Ran ran) {
        return ran.exits(0).json().get("results").findValuesAsText("command");
    }

    @Test
    void eachLevelWinsOverTheOneBefore() {
        String check = "stages: [{id: s, checks: [{use: checks/show.yaml}]}]\n";
        assertThat(commands(cli.play(cli.file("p.yaml", check)))).containsExactly("echo library");
        String playbook = cli.file("p.yaml", check + "vars: {level: playbook}");
        String hosts = cli.file("i.yaml", """
                all:
                  vars: {ansible_connection: local}
                  hosts: {a: }
                  children:
                    rack:
                      vars: {level: group}
                      hosts: {b: , c: {level: 1.10}}
                """);
        assertThat(commands(cli.play(playbook, "-i", hosts)))
                .containsExactly("echo playbook", "echo group", "echo 1.10");
        assertThat(commands(cli.play(playbook, "-i", hosts, "-e", "@" + cli.file("v.yaml", "level: file"))))
                .containsOnly("echo file");
        assertThat(commands(cli.play(playbook, "-i", hosts, "-l", "rack,!b", "-e", "level=010")))
                .containsExactly("echo 010");
    }

    @Test
    void withBindsAParameterToAVariableAndHidesItsOwnName() {
        String playbook = cli.file("p.yaml", """
                vars: {site: a, greeting: "{{ site }} {{ host.name }}"}
                stages: [{id: s, checks: [{use: checks/show.yaml, with: {level: "{{ greeting }}"}}]}]
                """);
        assertThat(commands(cli.play(playbook, "-e", "site=b"))).containsExactly("echo 'b localhost'");
        assertThat(cli.play(playbook, "-e", "level=x").exits(2).err())
                .contains("nothing in this playbook reads 'level'");
    }

    @Test
    void anOverrideIsReadLikeTheValueThatItReplaces() {
        String playbook = cli.file("p.yaml", """
                vars: {n: 1, on: true, names: [], version: v1}
                stages: [{id: s, checks: [{id: c, expect: ["n == 2.5 && !on && names == ['a', 'b'] && version == '1.10'"]}]}]
                """);
        cli.play(playbook, "-e", "n=2.5", "-e", "on=no", "-e", "names=a,b", "-e", "version=1.10")
                .exits(0);
        assertThat(cli.play(playbook, "-e", "n=two").exits(2).err()).contains("expected a number");
    }

    @Test
    void aNameThatCelKeepsForATypeIsRefusedAndUnsafeTextIsNoTemplate() {
        String stages = "\nstages: [{id: s, checks: [{id: c, run: 'echo {{ v }}'}]}]";
        assertThat(cli.play(cli.file("p.yaml", "vars: {list: 1, v: 2}" + stages))
                        .exits(2)
                        .err())
                .contains("'list' is a type");
        assertThat(commands(cli.play(cli.file("p.yaml", "vars: {v: !unsafe '{{ 1 }}'}" + stages))))
                .containsExactly("echo '{{ 1 }}'");
    }

    @Test
    void yamlsTrapsKeepWhatWasWritten() {
        String playbook = cli.file("p.yaml", """
                vars: {a: no, b: 010, c: 1.10, d: 1:30}
                stages:
                  - id: s
                    checks:
                      - {id: line, run: 'echo {{ a }} {{ b }} {{ c }} {{ d }}', expect: [c > 1.05]}
                      - {id: text, expect: ["'v' + string(c) == 'v1.10'", "[2.5].map(c, string(c)) == ['2.5']"]}
                      - {id: words, argv: [sh, -c, 'echo $0 $C', '{{ c }}'], env: {C: '{{ c }}'}, expect: [stdout.trim() == '1.10 1.10']}
                """);
        assertThat(commands(cli.play(playbook).exits(0)).get(0)).isEqualTo("echo no 010 1.10 1:30");
    }

    @Test
    void fullWidthPunctuationIsMendedInKeysAndKeptInValues() {
        String playbook = cli.file("p.yaml", """
                ```yaml
                stages：
                  -\u3000id：s
                    checks:
                \u00A0     - id:\u00A0c
                        run: |
                          echo 注意：a
                          GPU：b 2>/dev/null || true
                        timeout：5s
                ```
                """);
        assertThat(commands(cli.play(playbook))).containsExactly("echo 注意：a\nGPU：b 2>/dev/null || true");
    }

    @Test
    void jinjaIsAnErrorOnlyWhereItsValueIsNeeded() {
        String hosts = cli.file("i.yaml", """
                all:
                  vars: {ansible_connection: local, unused: "{{ lookup('env', 'X') }}", level: "{{ other }}"}
                  hosts: {a: , b: {ansible_port: "{{ port }}"}}
                """);
        String playbook = cli.file("p.yaml", "stages: [{id: s, checks: [{use: checks/show.yaml}]}]");
        assertThat(cli.play(playbook, "-i", hosts).exits(2).err())
                .contains("'level' is needed", "'ansible_port' is needed")
                .doesNotContain("unused");
        cli.play(playbook, "-i", hosts, "-l", "a", "-e", "level=x").exits(0);
        assertThat(cli.run("inventory", "-i", hosts, "-o", "json")
                        .exits(0)
                        .json()
                        .at("/hosts/0/vars/level")
                        .asText())
                .isEqualTo("{{ other }}");
    }

    @Test
    void slotsSetGpusPerNodeAndANearMissWarns() {
        String playbook = cli.file(
                "p.yaml",
                "vars: {gpus_per_node: 8}\nstages: [{id: s, checks: [{id: c, run: 'echo {{ gpus_per_node }}'}]}]");
        Ran ran = cli.play(playbook, "-i", cli.localHosts("a slots=4", "b gpus_per_nod=2 rack=r1"));
        assertThat(commands(ran)).containsExactly("echo 4", "echo 8");
        assertThat(ran.err())
                .contains("hosts.txt:2:3: nothing reads 'gpus_per_nod'; did you mean 'gpus_per_node'?")
                .doesNotContain("rack");
    }

    @Test
    void aVariableThatOneHostLacksOrThatNeedsItselfIsAnInputError() {
        String playbook = cli.checks("- {id: c, run: 'echo {{ rack }}'}");
        assertThat(cli.play(playbook, "-i", cli.localHosts("a rack=1", "b"))
                        .exits(2)
                        .err())
                .contains("'rack' has no value for b");
        String circular = cli.file(
                "p.yaml", "vars: {a: '{{ b }}', b: '{{ a }}'}\nstages: [{id: s, checks: [{id: c, expect: [a == 1]}]}]");
        assertThat(cli.play(circular).exits(2).err()).contains("in terms of itself");
    }

    @Test
    void aSitePlaybookImportsTheBuiltInUnderItsOwnNameAndAddsToIt() throws IOException {
        cli.file("musa/query.yaml", "run: exit 1");
        String site = cli.file("preflight.yaml", """
                import: preflight.yaml
                vars: {min_busbw: 120}
                stages: [{id: site, checks: [{id: own, expect: [size(gpu.gpus) == 8]}]}]
                """);
        Ran ran =
                cli.play(site, "-i", cli.simulated("a healthy"), "--keep-going").exits(1);
        assertThat(List.of("query", "alltoall", "allreduce", "own"))
                .map(ran::status)
                .containsExactly("passed", "failed", "passed", "passed");
        assertThat(Files.readString(ran.record().resolve("run.json")))
                .contains(site, "builtin:playbooks/preflight.yaml", "builtin:library/musa/query.yaml")
                .containsPattern("\"sha256\": \"[0-9a-f]{64}\"");
    }
}
