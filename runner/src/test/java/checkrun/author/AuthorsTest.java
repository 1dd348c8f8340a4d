package checkrun.author;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Needs;
import checkrun.Schemas;
import checkrun.checks.Parsers;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.input.Problems;
import checkrun.input.Resources;
import checkrun.input.YamlReader;
import checkrun.report.Listings;
import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class AuthorsTest {
    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void setUp() {
        cli = new Cli(folder);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            quoteCharacter = '~',
            value = {
                "run: tool || true # always exits 0",
                "run: echo fine # always exits 0",
                "run: tool | tail -1 # a pipeline",
                "argv: ['true'] # always exits 0",
                "run: tool, expect: ['true'] # always holds",
                "run: tool, expect: [1 < 2] # always holds",
                "run: tool, expect: [size(stdout) >= 0] # always holds",
                "run: tool, expect: [rc == rc] # always holds",
                "run: tool, when: 'false' # never true",
                "expect: [{note: hello}] # neither a command",
                "run: tool, params: {floor: {default: 1}} # never reads 'floor'",
                "run: tool, let: {x: rc} # never reads 'x'",
                "run: tool, parse: perftest, expect: ['!has(out.averge)'] # did you mean 'average'",
                "run: tool # ",
                "run: tool | grep -q ok # ",
                "run: tool || true, expect: [stdout == 'ok'] # ",
                "run: tool || true, register: said # ",
                "run: 'tool || exit 1; true' # ",
                "run: tool && true # "
            })
    void lintFindsWhatCannotFail(String keys, String warning) {
        Ran ran = cli.run("lint", cli.checks("- {id: c, " + keys + "}")).exits(warning == null ? 0 : 1);
        assertThat(ran.out())
                .matches(warning == null ? "" : ".*playbook.yaml:4:\\d+: .*" + Pattern.quote(warning) + ".*\n");
    }

    @Test
    void lintFindsUnusedVariablesAndEveryLoadError() {
        assertThat(cli.run("lint", cli.file("a.yaml", "import: preflight.yaml\nvars: {min_busbq: 100, min_busbw: 3}"))
                        .exits(1)
                        .out()
                        .lines())
                .singleElement()
                .asString()
                .contains("nothing reads the variable 'min_busbq'; did you mean 'min_busbw'");
        assertThat(cli.run("lint", cli.checks("- {id: c, run: x, timeot: 3s}\n- {id: d, expect: [nobody > 1]}"))
                        .exits(2)
                        .err())
                .contains("'timeout'", "unknown name 'nobody'");
        cli.run(
                        "lint",
                        cli.file(
                                "b.yaml",
                                "params: {pool: {type: string}}\nvars: {p: '/{{ pool }}'}\nstages: [{id: s, checks: [{id: c, argv: [ls, '{{ p }}']}]}]"))
                .exits(0);
    }

    static Stream<String> builtIn() {
        return Resources.list("playbooks").stream().filter(name -> !name.contains("/"));
    }

    @ParameterizedTest
    @MethodSource("builtIn")
    void builtInsPassLintAndTheSchema(String name) {
        cli.run("lint", name).exits(0);
        assertThat(Schemas.violations("playbook", yaml(Resources.text("playbooks/" + name))))
                .isEmpty();
    }

    private static Object yaml(String text) {
        return YamlReader.read("", text, new Problems()).orElseThrow().data();
    }

    @Test
    void theSchemaTakesTheLibraryAndNoMistake() {
        List<Object> checks = Resources.list("library").stream()
                .map(file -> (Map<?, ?>) yaml(Resources.text("library/" + file)))
                .<Object>flatMap(
                        file -> file.get("checks") instanceof List<?> members ? members.stream() : Stream.of(file))
                .toList();
        assertThat(Schemas.violations("playbook", Map.of("stages", List.of(Map.of("id", "s", "checks", checks)))))
                .isEmpty();
        assertThat(Schemas.violations("playbook", yaml("stages: [{id: s, checks: [{id: c, runs: x}]}]")))
                .isNotEmpty();
        assertThat(cli.run("schema", "playbook")
                        .json()
                        .at("/definitions/parser/enum")
                        .valueStream()
                        .map(JsonNode::asText))
                .containsExactlyInAnyOrderElementsOf(Parsers.names());
    }

    @ParameterizedTest
    @CsvSource({
        "'',PlaybookLoader,KEYS",
        "/definitions/stage,PlaybookLoader,STAGE_KEYS",
        "/definitions/check,CheckReader,KEYS",
        "/definitions/source,ActionReader,SOURCE_KEYS",
        "/definitions/criterion/anyOf/1,CriteriaReader,EXPECTATION_KEYS",
        "/definitions/params/additionalProperties,Parameters,KEYS"
    })
    void theSchemaHasTheLoadersKeys(String path, String reader, String constant) throws ReflectiveOperationException {
        Field keys = Class.forName("checkrun.playbook.load." + reader).getDeclaredField(constant);
        keys.setAccessible(true);
        assertThat(cli.run("schema", "playbook").json().at(path + "/properties").properties().stream()
                        .map(Map.Entry::getKey)
                        .collect(toSet()))
                .isEqualTo(keys.get(null));
    }

    @Test
    void listAndExplainDescribeTheLibrary() {
        assertThat(cli.run("list").exits(0).out())
                .contains("preflight.yaml", "musa/mtlink", "host/lists/cheap", "nvidia-smi/query");
        assertThat(cli.run("list", "parsers", "mtlink").out())
                .containsPattern("out.gpus\\[].links\\[].state +text")
                .containsPattern("out.error +text")
                .doesNotContain("nvidia");
        assertThat(Library.parsers()).allMatch(parser -> !parser.facts().isEmpty());
        assertThat(cli.run("explain", "musa/mtlink").exits(0).out())
                .contains(
                        "mthreads-gmi mtlink -s",
                        "for each gpu of out.gpus: gpu.links_down == 0",
                        "links_per_gpu (integer) = 14",
                        "reseat the card");
        assertThat(cli.run("explain", "collective/allreduce").exits(0).out())
                .contains("From preflight.yaml", "program (string) = all_reduce_perf");
        assertThat(cli.run("explain", "mtlnk").exits(2).err()).contains("did you mean 'mtlink'");
        assertThat(Listings.render("explain.ftl", Library.checks())).contains("nvidia-smi -q");
    }

    @Test
    void theCheckReferenceIsTheLibrarys() {
        assertThat(Needs.CHECKOUT.resolve("docs/checks.md"))
                .as("run: checkrun list checks -o markdown >docs/checks.md")
                .content()
                .isEqualTo(cli.run("list", "checks", "-o", "markdown").exits(0).out());
    }

    @Test
    void initAsksOnlyOnATerminalAndNeverOverwrites() {
        assertThat(cli.feed("unasked\n", "init", cli.path("a")).exits(0).err()).doesNotContain("[bond0]");
        cli.run("lint", cli.path("a/site.yaml"), "-i", cli.path("a/hosts.txt")).exits(0);
        String uncommented = cli.read("a/site.yaml").replaceAll("(?m)^# (?=stages:|  )|(?<=^  )# (?=min_)", "");
        assertThat(uncommented).contains("\nstages:", "\n  min_busbw");
        cli.run("lint", cli.file("all.yaml", uncommented)).exits(0);

        assertThat(cli.onTerminal()
                        .feed("gpu[01,03]，10.0.0.9\nintel\nNVIDIA\n\nib0\n", "init", cli.path("b"))
                        .exits(0)
                        .err())
                .contains("That does not fit");
        assertThat(cli.read("b/site.yaml")).contains("import: preflight-nvidia.yaml", "gpus_per_node: 8", "ib0");
        assertThat(cli.run("inventory", "-i", cli.path("b/hosts.txt"), "-o", "json")
                        .json()
                        .findValuesAsText("name"))
                .containsExactly("gpu01", "gpu03", "10.0.0.9");

        cli.file("b/site.yaml", "mine");
        assertThat(cli.run("init", cli.path("b")).exits(0).out())
                .contains("kept")
                .doesNotContain("wrote");
        assertThat(cli.read("b/site.yaml")).isEqualTo("mine");
    }
}
