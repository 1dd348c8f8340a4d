package checkrun.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.input.BadInputException;
import checkrun.input.Problems;
import checkrun.input.Resources;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** checkrun collect, on this machine and on simulated nodes. */
class CollectTest {
    @TempDir
    Path folder;

    private Cli cli() {
        return new Cli(folder);
    }

    private Ran collect(List<String> hosts, String... flags) {
        return cli().run(Stream.concat(
                        Stream.of("collect", "-f", cli().simulated(hosts.toArray(String[]::new))), Stream.of(flags))
                .toArray(String[]::new));
    }

    private String baseline(String settings) {
        return cli().file("edited.yaml", "format: 1\nsettings:\n" + settings.indent(2));
    }

    private static String value(Ran ran, String host, String name) {
        return ran.results(host, null).stream()
                .map(result -> result.get("facts"))
                .filter(facts -> facts.has(name))
                .findFirst()
                .orElseThrow()
                .get(name)
                .asText(null);
    }

    @Test
    void thisMachineIsListed() throws IOException {
        Ran ran = cli().run("collect", "--json").exits(0);
        assertThat(value(ran, "localhost", "kernel.release"))
                .isEqualTo(
                        Files.readString(Path.of("/proc/sys/kernel/osrelease")).strip());
        assertThat(ran.json().get("settings").findValuesAsText("name"))
                .allMatch(name -> ran.out().contains("\"" + name + "\": "), "is shown by a check");
    }

    @Test
    void aFleetShowsWhatDiffersFirstAndMarksTheRest() {
        String table = collect(List.of(
                        "a healthy",
                        "b healthy",
                        "c kernel-differs,governor-powersave,no-dmi,gmi-hangs query_timeout=1s"))
                .exits(0)
                .out();
        assertThat(table).startsWith("Differs between hosts");
        assertThat(table.substring(0, table.indexOf("Other settings")))
                .containsPattern("kernel.release +5.15.0-105-generic +\\[a, b]\n +5.15.0-119-generic +\\[c]")
                .containsPattern("! +powersave +<- recommended: performance")
                .containsPattern("\\(absent\\) +\\[c]")
                .doesNotContain("system.hostname", "kernel.cmdline", "gpu.driver");
        assertThat(table)
                .containsPattern("\\(unreadable\\) +\\[c]")
                .contains("c: the command hung", "LISTED (simulated): 3 of 3 hosts");
    }

    @Test
    void eachVendorsCardsAreListed() {
        List<String> vendors = List.of("musa", "nvidia", "amd", "hygon", "ascend");
        Ran ran = collect(vendors.stream().map(name -> name + " " + name).toList(), "--json");
        for (String vendor : vendors) {
            assertThat(value(ran.exits(0), vendor, "gpu.vendor")).isEqualTo(vendor);
            assertThat(value(ran, vendor, "gpu.count")).isEqualTo("8");
            assertThat(value(ran, vendor, "gpu.driver")).containsPattern("^\\d+\\.\\d+");
            assertThat(value(ran, vendor, "rdma.pfc")).isEqualTo("0,0,0,0,1,0,0,0");
        }
    }

    @Test
    void aHostThatCannotBeReadIsNotListed() {
        assertThat(cli().run("collect", "-e", "sysroot=" + folder.resolve("nothing"))
                        .exits(3)
                        .out())
                .contains("NOT ALL LISTED");
    }

    @Test
    void aSavedBaselineGatesOtherNodes() throws IOException {
        Path saved = folder.resolve("good.yaml");
        collect(List.of("good healthy"), "--save-baseline", saved.toString()).exits(0);
        assertThat(Files.readString(saved))
                .contains("system.bios: \"2.10\"", "kernel.cmdline: \"ro iommu=pt\"")
                .doesNotContain("hostname", "UUID");
        Ran ran = collect(
                        List.of(
                                "odd system-bios-differs",
                                "twin healthy",
                                "small host-memory-lost",
                                "mute gmi-error",
                                "hidden no-dmi",
                                "short gpu-missing"),
                        "--against",
                        saved.toString(),
                        "--json")
                .exits(1);
        assertThat(ran.json()
                        .get("hosts")
                        .valueStream()
                        .map(host -> host.get("status").asText()))
                .containsExactly("failed", "passed", "failed", "unknown", "unknown", "failed");
        assertThat(ran.findings("odd")).isEqualTo("system.bios | system.bios is 2.1, and should be 2.10 | 2.10 | 2.1");
    }

    @Test
    void nothingIsSavedFromAHalfReadHostOrAFleetThatDisagrees() {
        Path saved = folder.resolve("good.yaml");
        assertThat(collect(List.of("a gmi-error"), "--save-baseline", saved.toString())
                        .exits(3)
                        .err())
                .contains("could not be read: gpu.count");
        assertThat(collect(List.of("a healthy", "b kernel-differs"), "--save-baseline", saved.toString())
                        .exits(1)
                        .err())
                .contains("disagree on kernel.release;");
        assertThat(saved).doesNotExist();
    }

    @Test
    void aFileIsReplacedOnlyByForce() {
        String saved = cli().file("good.yaml", "mine");
        assertThat(collect(List.of("a healthy"), "--save-baseline", saved)
                        .exits(2)
                        .err())
                .contains("--force");
        assertThat(Path.of(saved)).hasContent("mine");
        collect(List.of("a healthy", "b healthy"), "--save-baseline", saved, "--force")
                .exits(0);
        assertThat(Path.of(saved)).content().contains("Saved from simulated a and 1 more");
    }

    /** The fixture is never edited: every later version must open it. */
    @Test
    void aBaselineOfFormatOneStillOpens() {
        String file = cli().file("old.yaml", Resources.text("baseline/format-1.yaml"));
        Ran ran = collect(
                        List.of("a healthy", "b system-bios-differs,memlock-low,clock-unsynchronised"),
                        "--against",
                        file,
                        "--json")
                .exits(1);
        assertThat(ran.statuses("a", "baseline")).as(ran.findings("a")).containsExactly("passed");
        assertThat(ran.results("b", "baseline").get(0).findValuesAsText("device"))
                .containsExactlyInAnyOrder("system.bios", "limits.locked_kib", "clock.synchronised");
    }

    @Test
    void handWrittenValuesKeepTheirSpelling() {
        String file = baseline("""
                system.bios: 2.1
                iommu.enabled: no
                gpu.count: 010
                kernel.release: {min: 5.16}
                gpu.bios: {max: 4.3.5}
                limits.locked_kib: {max: 64}
                gpu.driver: {min: 3.2.10, max: 3}""");
        assertThat(collect(List.of("a healthy"), "--against", file, "--json")
                        .exits(1)
                        .results("a", "baseline")
                        .get(0)
                        .findValuesAsText("expected"))
                .containsExactly("2.1", "no", "010", "at least 5.16", "at most 4.3.5", "at most 64");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "cpu.govenor: performance | did you mean 'cpu.governor'",
                "cpu.governor: | needs a value",
                "cpu.governor: [] | no alternative",
                "gpu.count: {minimum: 8} | unknown key 'minimum'",
                "gpu.count: {min: eight} | must be a number",
                "gpu.count: {} | needs min or max",
                "'# none' | names no setting"
            })
    void aMistakeIsAnErrorAndNoPass(String line, String message) {
        assertThat(cli().run("collect", "--against", baseline(line)).exits(2).err())
                .contains("edited.yaml:", message);
    }

    @Test
    void whatIsWrittenIsReadBack() throws BadInputException {
        Catalogue catalogue = Catalogue.builtIn();
        Problems problems = new Problems();
        BaselineReader reader = new BaselineReader(catalogue.settings().keySet(), problems);
        assertThat(reader.read(Path.of(cli().file(
                                "r.yaml",
                                cli().run("collect", "--baseline").exits(0).out()))))
                .contains(catalogue.recommended());
        Baseline odd =
                new Baseline(Map.of("system.os", List.of(new Baseline.Exact("麒麟： \"V10\" \\ $1 #{{ x }}\u007f\n!"))));
        assertThat(reader.read(Path.of(cli().file("o.yaml", odd.yaml("a\nb"))))).contains(odd);
        problems.throwIfAny();
    }

    @Test
    void thePlaybookAloneIsAGate() {
        String hosts = cli().simulated(
                        "a healthy",
                        "b governor-powersave",
                        "vm virtual-machine",
                        "typo healthy settings='{cpu.govenor: x}'",
                        "point healthy settings='{system.bios: 2.10}'");
        Ran ran = cli().play("collect", "-i", hosts, "-e", "baseline_gate=true").exits(1);
        assertThat(ran.statuses(null, "baseline"))
                .as(ran.findings(null))
                .containsExactly("passed", "failed", "passed", "unknown", "unknown");
    }

    /** The configuration spaces are synthetic: AER at 0x100, which leads to ACS at 0x148. */
    @Test
    void accessControlIsReadFromTheConfigurationOfSwitchPorts() throws IOException {
        Path devices = Files.createDirectories(folder.resolve("root/sys/bus/pci/devices"));
        cli().file("root/sys/devices/up/class", "0x060400\n");
        for (String port : List.of("a", "b", "c")) {
            Path bridge = Path.of(cli().file("root/sys/devices/up/" + port + "/class", "0x060400\n"))
                    .getParent();
            ByteBuffer config = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);
            config.putInt(0x100, 0x14820001)
                    .putInt(0x148, 0x0001000d)
                    .putInt(0x14c, port.equals("b") ? 0x001d005f : 0x0000005f);
            Files.write(bridge.resolve("config"), config.array());
            Files.createSymbolicLink(devices.resolve(port), bridge);
        }
        String[] flags = {"--checks", "acs-settings", "-e", "sysroot=" + folder.resolve("root")};
        assertThat(value(cli().play("collect", flags), "localhost", "pci.acs")).isEqualTo("off (2), on (1)");
        Files.write(devices.resolve("b/config"), new byte[64]);
        assertThat(value(cli().play("collect", flags), "localhost", "pci.acs")).isNull();
    }
}
