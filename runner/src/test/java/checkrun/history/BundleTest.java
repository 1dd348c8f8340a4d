package checkrun.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Needs;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.faults.Afterwards;
import checkrun.record.Json;
import checkrun.report.Fleets;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BundleTest {
    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void setUp() {
        cli = new Cli(folder);
    }

    private String contents(String zip) throws IOException {
        try (ZipFile file = new ZipFile(zip)) {
            StringBuilder all = new StringBuilder();
            for (ZipEntry entry : Collections.list(file.entries())) {
                all.append(new String(file.getInputStream(entry).readAllBytes(), UTF_8));
            }
            return all.toString();
        }
    }

    @ParameterizedTest
    @CsvSource({"b.zip,gpu-02,1", "b.tar.gz,gpu-06,0", "b,gpu-0[1-6],1"})
    void someHostsReplayOnAnotherMachine(String name, String limit, int code) {
        cli.run("report", Fleets.faulty(), "--limit", limit, "--bundle", cli.path(name))
                .exits(0);
        Ran there = new Cli(folder.resolve("elsewhere"))
                .run("replay", cli.path(name), "-o", "json")
                .exits(code);
        assertThat(Afterwards.results(there))
                .containsExactlyElementsOf(
                        Afterwards.results(cli.run("report", Fleets.faulty(), "-l", limit, "-o", "json")));
    }

    @Test
    void anAnswerThatTookOtherHostsDoesNotSurviveAChange() {
        cli.run("report", Fleets.faulty(), "--limit", "gpu-06", "--bundle", cli.path("b.zip"))
                .exits(0);
        assertThat(cli.run("replay", cli.path("b.zip"), "-e", "min_pair_busbw=999", "-o", "json")
                        .exits(3)
                        .status("pair-allreduce"))
                .isEqualTo("unknown");
    }

    @Test
    void maskingHidesNamesAddressesAndSerials() throws IOException {
        cli.play("preflight-nvidia.yaml", "-i", cli.simulated("rack7-a.corp.example.org nvidia", "rack7-b nvidia"))
                .exits(0);
        List<String> secrets = List.of(
                "rack7",
                "corp.example",
                "198.18.0.2",
                "c612:0002",
                "0000000013",
                "GPU-00000000-0000-0000-0000-000000000003");
        cli.run("report", "--bundle", cli.path("plain.zip")).exits(0);
        assertThat(contents(cli.path("plain.zip"))).contains(secrets);

        assertThat(cli.run("report", "--bundle", cli.path("b.zip"), "--mask")
                        .exits(0)
                        .err())
                .contains("rack7-b is host-2")
                .doesNotContain("warning");
        assertThat(contents(cli.path("b.zip"))).doesNotContain(secrets);
        cli.run("replay", cli.path("b.zip")).exits(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "10.1.2.3",
                "2001:db8::17:2",
                "b8:ce:f6:01:02:03",
                "b8ce:f603:0001:0203",
                "fe80:0000:0000:0000:bace:f6ff:fe01:0203",
                "::ffff:10.1.2.3",
                "Node GUID: 0xb8cef60300010203",
                "Serial Number : 1654923001234",
                "\"serial\": \"AB12345-X\"",
                "NODE7-bmc",
                "主机node7故障",
                "序列号：AB12345678",
                "0c-42-a1-3b-55-66",
                "0c42.a13b.5566",
                "\u001b[1mnode7",
                "Acme Ltd"
            })
    void eachKindOfIdentifierIsMaskedAndNothingElse(String text) throws IOException {
        String kept =
                "0000:3b:00.0 at 12:30:45, driver 535.104.05, Version: 8.0.0.1, 127.0.0.1 255.255.0.0 node70 std::abc";
        cli.play(
                        cli.checks("- {id: c, argv: [cat, " + cli.file("out", text + "\n" + kept) + "]}"),
                        "-i",
                        cli.localHosts("node7"))
                .exits(0);
        cli.run("report", "--bundle", cli.path("b.zip"), "--mask-text", "Acme Ltd")
                .exits(0);
        assertThat(contents(cli.path("b.zip")))
                .contains(kept)
                .doesNotContain(text.replaceFirst(".*: (0x|\")?|\u001b", "").replace("\"", ""));
    }

    @Test
    void aNameThatIsAlsoAWordIsWarnedOf() {
        cli.play(cli.checks("- {id: c, run: echo big, expect: [size(stdout) == 4]}"), "-i", cli.localHosts("big"))
                .exits(0);
        assertThat(cli.run("report", "--bundle", cli.path("b.zip"), "--mask")
                        .exits(0)
                        .err())
                .contains("masking changed text");
    }

    @Test
    void outputThatAParserDoesNotKnowSaysHowToSendIt() {
        assertThat(cli.play(cli.checks("- {id: c, run: echo odd, parse: ibstat}"))
                        .exits(3)
                        .findings(null))
                .contains("checkrun report --bundle");
    }

    @Test
    void aDamagedOrForeignBundleIsBadInput() throws IOException {
        cli.run("report", Fleets.faulty(), "--bundle", cli.path("b.tgz")).exits(0);
        Files.write(folder.resolve("cut"), Arrays.copyOf(Files.readAllBytes(folder.resolve("b.tgz")), 9000));
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("foreign")))) {
            zip.putNextEntry(new ZipEntry("../../../../../../.." + folder + "/escaped"));
        }
        for (String file :
                List.of(cli.path("cut"), cli.path("foreign"), cli.file("text", "hello"), folder.toString())) {
            assertThat(cli.run("replay", file).exits(2).err()).contains("cannot read the run");
        }
        assertThat(folder.resolve("escaped")).doesNotExist();
    }

    /** The fixture was written by the first release, from simulated nodes. Never write it again. */
    @Test
    void formatOneOpensWhole() throws IOException {
        String bundle = Needs.CHECKOUT
                .resolve("runner/src/test/resources/record/format-1.zip")
                .toString();
        JsonNode then;
        try (ZipFile zip = new ZipFile(bundle)) {
            then = Json.read(
                    new String(
                            zip.getInputStream(zip.stream()
                                            .filter(entry -> entry.getName().endsWith("/result.json"))
                                            .findFirst()
                                            .orElseThrow())
                                    .readAllBytes(),
                            UTF_8),
                    JsonNode.class);
        }
        holdsAllOf(cli.run("report", bundle, "-o", "json").exits(0).json(), ((ObjectNode) then).without("record"));
        Ran replayed = cli.run("replay", bundle, "-o", "json").exits(1);
        assertThat(replayed.json().get("hosts").findValuesAsText("status"))
                .containsExactly("passed", "warned", "failed", "failed", "passed", "passed");
        assertThat(cli.run("report", bundle, "--report", "html=-").exits(0).out())
                .contains("LINK DOWN", "waived until");
    }

    private static void holdsAllOf(JsonNode now, JsonNode then) {
        if (then.isObject()) {
            then.properties().forEach(field -> holdsAllOf(now.path(field.getKey()), field.getValue()));
        } else if (then.isArray()) {
            assertThat(now).hasSameSizeAs(then);
            IntStream.range(0, then.size()).forEach(i -> holdsAllOf(now.get(i), then.get(i)));
        } else {
            assertThat(now.toString()).isEqualTo(then.toString());
        }
    }
}
