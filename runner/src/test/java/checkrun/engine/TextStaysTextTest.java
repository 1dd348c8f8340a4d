package checkrun.engine;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.BeforeTry;

/** Host names, variables and tool output go through the whole product and a real shell, and come out as they were. */
class TextStaysTextTest {
    private static final String PLAYBOOK = """
            params: {v: {type: string}}
            stages:
              - id: s
                checks:
                  - id: run
                    run: printf '%s.' {{ v }}
                    register: {heard: "stdout.substring(0, size(stdout) - 1)"}
                  - {id: argv, argv: [printf, '%s.', "{{ v }}"]}
                  - {id: env, run: 'printf %s. "$V"', env: {V: "{{ v }}"}}
                  - {id: file, run: 'cat {{ workdir }}/f', files: {f: "{{ v }}."}}
                  - {id: output, run: "printf '%s.' {{ heard }}"}
                  - {id: item, loop: "[heard]", run: "printf '%s.' {{ item }}"}
                  - {id: address, run: "printf '%s.' {{ host.vars.v }}"}
                  - id: shown
                    run: printf 'error %s' {{ v }} >&2; exit 1
                    expect:
                      - {that: "false", say: "{{ v }}", device: "{{ v }}", observed: "{{ stderr }}", advice: "{{ v }}"}
                      - note: "{{ v }}"
            """;
    private static final Pattern ACTS_ON_A_TERMINAL = Pattern.compile("[\\p{Cc}\\u202A-\\u202E&&[^\\n\\t]]");

    private Path folder;
    private Cli cli;

    @BeforeTry
    void create() throws IOException {
        folder = Files.createTempDirectory(Files.createDirectories(Path.of("target/text")), "try")
                .toAbsolutePath();
        cli = new Cli(folder);
    }

    @Provide
    Arbitrary<String> awkward() {
        return Arbitraries.of(
                        "'",
                        "\"",
                        "$(touch MARK)",
                        "`touch MARK`",
                        "; touch MARK",
                        "\\",
                        "\n",
                        "\r",
                        " ",
                        "-",
                        "-oProxyCommand=",
                        "*",
                        "{{ 1 }}",
                        "${x}",
                        "<#if>",
                        "\033[2J",
                        "\033]0;title\007",
                        "\u009b2J",
                        "\u202e",
                        "卡",
                        "a",
                        "%s")
                .list()
                .ofMinSize(1)
                .ofMaxSize(7)
                .map(parts -> String.join("", parts));
    }

    private String marking(String text) {
        return text.replace("MARK", folder.resolve("mark").toString());
    }

    @Property(tries = 25, seed = "3")
    void aValueAndAToolsOutputReachEveryKindOfCommandAndNoTerminal(@ForAll("awkward") String text) throws IOException {
        String value = marking(text);
        Ran ran = cli.run("play", cli.file("p.yaml", PLAYBOOK), "-e", "v=" + value, "-v", "--log-dir", folder + "/runs")
                .exits(1);

        assertThat(ran.out() + ran.err()).contains("FAILED").doesNotContainPattern(ACTS_ON_A_TERMINAL);
        assertThat(folder.resolve("mark")).doesNotExist();
        List<String> printed = new ArrayList<>();
        try (Stream<Path> runs = Files.list(folder.resolve("runs"))) {
            for (String line : Files.readAllLines(runs.findFirst().orElseThrow().resolve("evidence.jsonl"))) {
                printed.add(new ObjectMapper().readTree(line).get("stdout").asText());
            }
        }
        assertThat(printed.subList(0, 7)).containsOnly(value + ".");
    }

    @Property(tries = 40, seed = "3")
    void aHostsNameAddressOrGroupIsRefusedOrStaysText(
            @ForAll("awkward") String text, @ForAll @IntRange(max = 3) int place) throws IOException {
        String value = marking(text);
        Map<String, Object> vars = new HashMap<>(Map.of("ansible_connection", "local"));
        vars.put(place == 1 ? "ansible_host" : "note", value);
        String name = place == 0 ? value : place == 2 ? value + "@node" : "node";
        String group = place == 3 ? value : "gpus";
        String inventory = cli.file(
                "hosts.json",
                JsonMapper.builder()
                        .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                        .build()
                        .writeValueAsString(Map.of(group, Map.of("hosts", Map.of(name, vars)))));
        String playbook = cli.checks("""
                - id: c
                  run: printf '%s.' {{ host.name }} {{ host.address }} {{ host.groups }}
                  expect:
                    - stdout == ([host.name, host.address] + host.groups).join('.') + '.'
                    - note: "{{ stdout }}"
                """);

        for (Ran ran :
                List.of(cli.run("play", playbook, "-i", inventory, "-v"), cli.run("inventory", "-i", inventory))) {
            assertThat(ran.code()).as(ran.out() + ran.err()).isIn(0, 2);
            assertThat(ran.out() + ran.err()).doesNotContainPattern(ACTS_ON_A_TERMINAL);
        }
        assertThat(folder.resolve("mark")).doesNotExist();
    }
}
