package checkrun.report;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Needs;
import checkrun.Schemas;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.input.Problems;
import checkrun.input.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GatesTest {
    private static final String CHECKS = """
            - {id: idle, expect: [{that: state != 'busy', in_use: 'true'}]}
            - id: links
              expect:
                - {that: state != 'bad', device: GPU 3, say: a link is down}
                - {that: state != 'odd', severity: unknown}
                - {that: state != 'weak', severity: warn}
            """;

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void setUp() {
        cli = new Cli(folder);
    }

    private Ran play(String states, String flags) {
        String[] each = states.split(" ");
        String hosts = cli.localHosts(IntStream.range(0, each.length)
                .mapToObj(i -> "n" + i + " state=" + each[i])
                .toArray(String[]::new));
        return cli.play(
                cli.checks(CHECKS), ("-i " + hosts + " " + flags).strip().split(" "));
    }

    private String waiver(String fields) {
        return "--waivers "
                + cli.file(
                        "w.yaml",
                        "waivers:\n  - {reason: on order, "
                                + fields.replace("TODAY", LocalDate.now().toString())
                                        .replace(
                                                "YESTERDAY",
                                                LocalDate.now().minusDays(1).toString())
                                + "}");
    }

    @ParameterizedTest
    @CsvSource({
        "ok ok bad, --min-ready 2, 0",
        "ok ok bad, --min-ready 3, 1",
        "ok ok bad, --min-ready 66%, 0",
        "ok ok bad, --min-ready 66.7%, 1",
        "ok odd, --min-ready 1, 0",
        "ok odd, --min-ready 100%, 3",
        "ok ok, --min-ready 3, 1",
        "bad, --min-ready 0.1%, 1",
        "ok weak, '', 0",
        "ok weak, --strict, 1",
        "ok weak, --strict --min-ready 1, 0",
        "ok weak, --strict --min-ready 2, 1",
        "ok busy, '', 1",
        "ok busy, --ignore-in-use, 0",
        "ok busy bad, --ignore-in-use, 1",
        "busy busy, --ignore-in-use, 1",
        "ok busy, --min-ready 100%, 1",
        "ok busy, --min-ready 100% --ignore-in-use, 0",
        "ok busy, --min-ready 2 --ignore-in-use, 1",
        "busy, --min-ready 50% --ignore-in-use, 1",
        "ok, --min-ready 0, 2",
        "ok, --min-ready 0%, 2",
        "ok, --min-ready 101%, 2",
        "ok, --min-ready most, 2",
        "ok, --min-ready 1 --checks idle, 2",
        "ok, --min-ready 1 --fail-fast, 2"
    })
    void theExitCodeFollowsTheGateInARunAndItsReplay(String states, String flags, int code) {
        Ran ran = play(states, flags).exits(code);
        if (code != 2) {
            assertThat(ran.json().at("/gate/met").asBoolean()).isEqualTo(code == 0);
            cli.run("replay", "last").exits(code);
            if (code != 0) {
                assertThat(cli.run("report", "last", "--report", "junit=-").out())
                        .containsPattern("<(failure|error) ");
            }
        }
    }

    @Test
    void aMetGateStillNamesTheBadAndTheBusy() {
        assertThat(play("ok bad busy", "--min-ready 50% --ignore-in-use")
                        .exits(0)
                        .json()
                        .get("status")
                        .asText())
                .isEqualTo("failed");
        assertThat(cli.run("report").out())
                .contains(
                        "GATE MET: 1 of 2 hosts ready, where the gate needs 1; failed: n1; in use, and not counted: n2.");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "bad; host: n0, check: links, expires: TODAY; 0; ''",
                        "odd; host: 'n*', check: links, expires: 2099/1/2; 0; ''",
                "bad; host: n0, check: links, device: GPU 3, expires: TODAY; 0; ''",
                        "bad; host: n0, check: links, device: GPU 4, expires: TODAY; 1; ''",
                "bad bad; host: n0, check: links, expires: TODAY; 1; ''",
                        "bad bad; host: [n0, n1], check: links, expires: TODAY; 0; ''",
                "bad; host: n0, check: links, expires: YESTERDAY; 1; no longer applies",
                        "bad; host: n9, check: links, expires: TODAY; 1; matches no host",
                "bad; host: n0, check: link, expires: TODAY; 1; did you mean",
                        "busy; host: n0, check: idle, expires: TODAY; 1; ''",
                "bad; host: n0, check: links; 2; needs 'expires'",
                        "bad; host: n0, check: links, expires: 2099-02-30; 2; no such day",
                "bad; host: n0, check: links, expires: 01/02/2099; 2; a date such as",
                        "bad; host: '', check: links, expires: TODAY; 2; needs 'host'",
                "bad; host: '!n9', check: links, expires: TODAY; 2; matches no host",
                        "bad; host: n0, check: links, device: '', expires: TODAY; 1; ''"
            })
    void aWaiverCoversOnlyWhatItNames(String states, String fields, int code, String said) {
        assertThat(play(states, waiver(fields)).exits(code).err()).contains(said);
    }

    @Test
    void aWaivedFindingStaysVisibleAndExpiresInAReplay() throws IOException {
        Ran ran = play("bad", "--strict " + waiver("host: n0, check: links, expires: 2099-01-01"))
                .exits(0);
        assertThat(ran.result("links").at("/findings/0/waiver").toString())
                .isEqualTo("{\"reason\":\"on order\",\"expires\":\"2099-01-01\",\"severity\":\"fail\"}");
        assertThat(Schemas.violations("result", ran.json())).isEmpty();
        assertThat(cli.run("report").out()).contains("a link is down", "waived until 2099-01-01: on order");
        for (String format : List.of("html", "markdown", "junit", "csv")) {
            assertThat(cli.run("report", "--report", format + "=-").out()).contains("a link is down", "on order");
        }
        Path header = ran.record().resolve("run.json");
        Files.writeString(header, Files.readString(header).replace("2099", "2020"));
        assertThat(cli.run("replay").exits(1).err()).contains("expired on 2020-01-01");
        Files.writeString(header, Files.readString(header).replace("2020", "soon"));
        assertThat(cli.run("replay").exits(2).err()).contains("run.json is damaged");
    }

    @Test
    void waivingOneDeviceHidesNoOtherBehindAStop() {
        String playbook = cli.checks(
                "- {id: c, expect: [{that: 'false', device: GPU 0, stop: true}, {that: 'false', device: GPU 1, say: too hot}]}");
        assertThat(cli.play(playbook).exits(1).findings(null)).doesNotContain("too hot");
        assertThat(cli.play(
                                playbook,
                                waiver("host: localhost, check: c, device: GPU 0, expires: TODAY")
                                        .split(" "))
                        .exits(1)
                        .findings(null))
                .contains("too hot");
    }

    @Test
    void noInputIsOverwritten() {
        String flags = waiver("host: n0, check: links, expires: TODAY");
        assertThat(play("ok", flags + " --report json=" + cli.path("w.yaml"))
                        .exits(2)
                        .err())
                .contains("an input of this run");
        play("ok", "").exits(0);
        cli.run("report", "--bundle", cli.path("b.zip")).exits(0);
        cli.run("report", cli.path("b.zip"), "--bundle", cli.path("b.zip"), "--mask")
                .exits(2);
        cli.run("report", "--template", cli.file("t", "x"), "--report", "template=" + cli.path("t"))
                .exits(2);
    }

    @Test
    void noWaiverLetsALoadRunOnABusyNodeOrPassUnrun() {
        String playbook = cli.checks("- {id: burn, load: true, run: touch " + folder + "/ran}");
        cli.play(
                        playbook,
                        ("-i " + cli.simulated("a busy") + " " + waiver("host: a, check: burn, expires: TODAY"))
                                .split(" "))
                .exits(1);
        cli.play(
                        playbook,
                        ("-e lock_dir=/proc/none " + waiver("host: localhost, check: burn, expires: TODAY")).split(" "))
                .exits(3);
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void theManualsWaiverFileWorks() throws IOException {
        String manual = Files.readString(Needs.CHECKOUT.resolve("docs/gates.md"))
                .split("```yaml\n")[1]
                .split("```")[0];
        assertThat(Schemas.violations(
                        "waivers",
                        YamlReader.read("", manual, new Problems())
                                .orElseThrow()
                                .data()))
                .isEmpty();
        assertThat(cli.play(
                                "preflight.yaml",
                                "-i",
                                cli.simulated("gpu-02 link-down"),
                                "--waivers",
                                cli.file("w.yaml", manual))
                        .exits(0)
                        .status("allreduce"))
                .isEqualTo("passed");
    }
}
