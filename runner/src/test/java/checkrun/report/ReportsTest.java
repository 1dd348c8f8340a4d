package checkrun.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Needs;
import checkrun.Schemas;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;

class ReportsTest {
    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void setUp() {
        cli = new Cli(folder);
    }

    private String report(String run, String format, String... flags) {
        return cli.run(Stream.concat(Stream.of("report", run, "--report", format + "=-"), Stream.of(flags))
                        .toArray(String[]::new))
                .exits(0)
                .out();
    }

    private static String xpath(String xml, String path) throws Exception {
        Document document = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(xml.getBytes(UTF_8)));
        return XPathFactory.newInstance().newXPath().evaluate(path, document);
    }

    @ParameterizedTest
    @ValueSource(strings = {"html", "markdown", "junit", "json", "csv", "prometheus", "hostfile", "env"})
    void aReportIsTheSameAtOnceAndLaterAndSaysSimulated(String format) throws IOException {
        Path file = Path.of(cli.file("old", "old"));
        Path reader = Files.createLink(folder.resolve("reader"), file);
        cli.play(
                        cli.checks("- {id: c, run: 'false'}"),
                        "-i",
                        cli.simulated("a healthy"),
                        "--report",
                        format + "=" + file)
                .exits(1);

        assertThat(cli.read("old"))
                .isEqualTo(report("last", format))
                .containsPattern("simulated\\)|simulated\": true|\"simulated\",|simulated\\{.*} 1|# simulated");
        assertThat(reader).as("replaced, and not rewritten").hasContent("old");
    }

    @ParameterizedTest
    @CsvSource({
        "html=DIR/no/x,there is no folder",
        "html=DIR,is a folder",
        "html=/proc/x,cannot write",
        "htm=DIR/x,did you mean 'html'",
        "html,expected FORMAT=PATH",
        "csv=DIR/a,two reports",
        "hostfile=DIR/hosts.txt,an input of this run",
        "template=DIR/x,needs --template"
    })
    void aBadReportIsFoundBeforeTheRun(String report, String error) {
        Ran ran = cli.play(
                cli.checks("- {id: c, run: touch " + folder + "/ran}"),
                "-i",
                cli.localHosts("a"),
                "--report",
                "json=" + cli.path("a"),
                "--report",
                report.replace("DIR", folder.toString()));
        assertThat(ran.exits(2).err()).contains(error);
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void markdownIsTheAcceptanceTable() {
        assertThat(report(Fleets.faulty(), "markdown"))
                .contains(
                        "| Check | Pass criterion | Result | Problems |",
                        "/ mtlink | Every MTLink is up | **failed 1**, blocked 1, passed 4",
                        "## Hosts in use\n",
                        "`mthreads-gmi mtlink -s`");
        assertThat(report(Fleets.faulty(), "markdown", "--lang", "zh"))
                .contains("| 检查项 | 通过标准 |", "所有 MTLink 均正常", "GPU 3 有 2 条链路断开");
        assertThat(report(Fleets.hostile(cli), "markdown"))
                .contains("显卡", "=cmd\\|")
                .doesNotContain("<img", "[a](", "@all", "\u001b", "\nsecond line");
    }

    @Test
    void junitHasAnErrorForWhateverCouldNotBeChecked() throws Exception {
        cli.play(
                        cli.checks("- {id: c, run: no-such-tool}\n- {id: l, run: 'false', loop: [1, 2]}"),
                        "-i",
                        cli.file("h", "127.0.0.1:1\nhere ansible_connection=local\n"))
                .exits(1);
        String xml = report("last", "junit");
        assertThat(
                        xpath(
                                xml,
                                "concat(/*/@tests, ' ', /*/@failures, ' ', /*/@errors, ' ', count(//testcase), ' ', count(//failure), ' ', count(//error))"))
                .isEqualTo("6 2 2 6 2 2");
        assertThat(xpath(xml, "//testcase[@classname='127_0_0_1.s']/error/@type"))
                .isEqualTo("unreachable");
        assertThat(xpath(xml, "count(//testcase[@name = preceding::testcase/@name])"))
                .isEqualTo("0");
        assertThat(xpath(report(Fleets.hostile(cli), "junit"), "//failure"))
                .contains("<img src=x", "]]>", "显卡", "second line");
    }

    @Test
    void aKilledRunGivesNoHostAndNoGreenReport() throws Exception {
        Path record = cli.play(cli.checks("- {id: c, run: 'true'}"), "-i", cli.localHosts("a slots=4"))
                .exits(0)
                .record();
        assertThat(report("last", "hostfile")).isEqualTo("a slots=4\n");
        Files.delete(record.resolve("end.json"));

        assertThat(report("last", "hostfile")).isEmpty();
        assertThat(xpath(report("last", "junit"), "//error/@message")).isEqualTo("the run was cut short");
        assertThat(report("last", "prometheus"))
                .containsPattern("gate_met\\{.*} 0")
                .containsPattern("host_ready\\{.*} 0");
        assertThat(List.of(report("last", "html"), report("last", "markdown"), report("last", "csv")))
                .allMatch(text -> text.contains("cut short"));
    }

    @Test
    void theJsonFollowsItsSchemaWhichNamesEveryField() {
        JsonNode result = cli.run("report", Fleets.faulty(), "-o", "json").json();
        assertThat(Schemas.violations("result", result)).isEmpty();
        assertThat(Schemas.violations("result", Map.of("format", 1))).isNotEmpty();
        JsonNode schema = cli.run("schema", "result").json();
        Map.of(
                        "",
                        result,
                        "/definitions/host",
                        result.at("/hosts/0"),
                        "/definitions/result",
                        result.at("/results/0"),
                        "/properties/gate",
                        result.get("gate"))
                .forEach((path, object) -> assertThat(
                                schema.at(path + "/properties").fieldNames())
                        .toIterable()
                        .containsExactlyInAnyOrderElementsOf(object::fieldNames));
    }

    @Test
    void noCellIsAFormula() throws IOException {
        String text = report(Fleets.hostile(cli), "csv");
        assertThat(text).startsWith("\uFEFFhost,");
        List<CSVRecord> rows = CSVFormat.RFC4180
                .builder()
                .setHeader()
                .get()
                .parse(new StringReader(text.substring(1)))
                .getRecords();
        assertThat(rows).singleElement().satisfies(row -> {
            assertThat(row.get("message")).startsWith("'=cmd").contains("显卡", "\nsecond line");
            assertThat(row.toList()).noneMatch(cell -> cell.matches("(?s)\\s*[-=+@].*"));
        });
    }

    @Test
    void promtoolAcceptsTheMetrics() throws Exception {
        for (String run : List.of(Fleets.faulty(), Fleets.hostile(cli))) {
            cli.run("report", run, "--report", "prometheus=" + cli.path("m.prom"))
                    .exits(0);
            Process promtool = new ProcessBuilder(Needs.program("promtool"), "check", "metrics")
                    .redirectInput(new File(cli.path("m.prom")))
                    .redirectErrorStream(true)
                    .start();
            assertThat(promtool.getInputStream()).isEmpty();
            assertThat(promtool.waitFor()).isZero();
        }
        assertThat(report(Fleets.faulty(), "prometheus").lines())
                .contains(
                        "checkrun_measurement{playbook=\"Moore Threads preflight\",host=\"gpu-02\",check=\"mtlink\",name=\"links_up\",unit=\"links\"} 110")
                .doesNotHaveDuplicates();
    }

    @Test
    void launchFilesHoldTheReadyHostsAsTested() throws Exception {
        assertThat(report(Fleets.faulty(), "hostfile")).isEqualTo("# simulated\ngpu-01 slots=8\ngpu-06 slots=8\n");
        assertThat(report(Fleets.faulty(), "hostfile", "--hostfile-by", "address"))
                .isEqualTo("# simulated\n198.18.0.2 slots=8\n198.18.0.7 slots=8\n");

        String note = cli.file("note.yaml", "mccl_env: {MCCL_NOTE: \"a b; $(exit 1)'\"}");
        cli.play(
                        "preflight.yaml",
                        "-i",
                        cli.simulated("a healthy", "b gid-elsewhere gid_index=1"),
                        "-e",
                        "@" + note,
                        "--report",
                        "env=" + cli.path("env"))
                .exits(0);
        for (List<String> host : List.of(List.of("a", "3"), List.of("b", "1"))) {
            Process shell = new ProcessBuilder(
                            "sh", "-c", "hostname() { echo $0; }; . \"$1\"; env", host.get(0), cli.path("env"))
                    .start();
            assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8).lines())
                    .contains("MCCL_IB_GID_INDEX=" + host.get(1), "MCCL_NOTE=a b; $(exit 1)'", "MCCL_DEBUG=WARN");
        }

        cli.play(cli.checks("- {id: c, run: 'true'}\n- {id: d, run: 'true'}"), "--checks", "c")
                .exits(0);
        assertThat(report("last", "hostfile")).isEmpty();
    }

    @Test
    void theManualsTemplateWorksAndUsersTextStaysText() throws IOException {
        String manual = Files.readString(Needs.CHECKOUT.resolve("docs/reports.md"))
                .split("```ftl\n")[1]
                .split("```")[0];
        assertThat(cli.run("report", Fleets.faulty(), "--template", cli.file("t.ftl", manual))
                        .exits(0)
                        .out())
                .startsWith("NOT READY (simulated): 2 of 6")
                .contains("mtlink: GPU 3 has 2 links", "(gpu-02)");
        assertThat(cli.run(
                                "report",
                                Fleets.hostile(cli),
                                "--template",
                                cli.file(
                                        "t.html",
                                        "${causes[0].message} ${run.hosts[0].ready} ${checks[0].counts.failed} ${facts?keys[0]}"))
                        .exits(0)
                        .out())
                .contains("&lt;img", "${7*7}")
                .endsWith("false 1 10.0.0.1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<#include 'secret.txt'>",
                "<#include 'DIR/secret.txt'>",
                "<#include '/templates/phrases.ftl'>",
                "${'freemarker.template.utility.Execute'?new()('cat DIR/secret.txt')}",
                "${run?api.getClass()}",
                "${run.class.name}",
                "${.locale_object.class}",
                "<#macro m><@m/></#macro><@m/>",
                "<#list>"
            })
    void aTemplateReachesNoFileAndNoClass(String template) {
        cli.file("secret.txt", "hidden");
        Ran ran = cli.run(
                "report", Fleets.faulty(), "--template", cli.file("t.ftl", template.replace("DIR", folder.toString())));
        assertThat(ran.code()).isIn(2, 4);
        assertThat(ran.out()).isEmpty();
        assertThat(ran.err()).contains("t.ftl:").doesNotContain("hidden", "\tat ");
    }

    @Test
    void likeFindingsAreOneCause() {
        cli.play(
                        cli.checks(
                                "- {id: c, expect: [{that: 'false', say: 'GID 3 is empty on {{ host.name }} port {{ host.index }}'}, {that: host.index > 0, say: another thing}]}"),
                        "-i",
                        cli.localHosts("east", "west", "north"))
                .exits(1);
        assertThat(report("last", "html")).contains("3 hosts: GID 3 is empty on … port …", "1 host: another thing");
    }
}
