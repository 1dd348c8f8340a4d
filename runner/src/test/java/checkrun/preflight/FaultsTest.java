package checkrun.preflight;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.faults.Afterwards;
import checkrun.input.Resources;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The real playbook against every simulated fault and healthy variant. The cases are in faults.csv. */
class FaultsTest {
    @TempDir
    Path folder;

    record Case(String host, String node, String stage, String status, String finding) {}

    private static List<Case> cases() {
        List<Case> cases = new ArrayList<>();
        for (String line : Resources.text("preflight/faults.csv")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .toList()) {
            String[] cells = line.split(" *; *", 4);
            cases.add(new Case("n" + cases.size(), cells[0], cells[1], cells[2], cells.length > 3 ? cells[3] : ""));
        }
        return cases;
    }

    @TestFactory
    Stream<DynamicTest> eachNodeIsJudgedRightly() {
        List<Case> cases =
                cases().stream().filter(c -> !c.stage().equals("pairs")).toList();
        Cli cli = new Cli(folder);
        String hosts =
                cli.simulated(cases.stream().map(c -> c.host() + " " + c.node()).toArray(String[]::new));
        Ran ran = play(cli, hosts);
        JsonNode verdict = ran.json();
        return Stream.concat(
                Afterwards.of(cli, ran),
                cases.stream().map(c -> DynamicTest.dynamicTest(c.node(), () -> verify(c, c.host(), verdict))));
    }

    @TestFactory
    Stream<DynamicTest> aFaultBetweenNodesFailsItsNodeAndNotThePartner() {
        List<Case> cases =
                cases().stream().filter(c -> c.stage().equals("pairs")).toList();
        Cli cli = new Cli(folder);
        Stream<String> faulty = cases.stream()
                .flatMap(c -> Stream.of(
                        c.host() + "a " + c.node().replaceFirst("\\S+", "healthy"), c.host() + "b " + c.node()));
        String hosts = cli.simulated(Stream.concat(Stream.of("good1 healthy", "good2 healthy"), faulty)
                .toArray(String[]::new));
        Ran ran = play(cli, hosts);
        assertThat(List.of(ran.host("good1"), ran.host("good2")))
                .allMatch(host -> host.get("ready").asBoolean());
        JsonNode verdict = ran.json();
        return Stream.concat(
                Afterwards.of(cli, ran),
                cases.stream()
                        .map(c -> DynamicTest.dynamicTest(c.node(), () -> {
                            assertThat(ran.host(c.host() + "a").get("ready").asBoolean())
                                    .as(ran.findings(c.host() + "a"))
                                    .isTrue();
                            verify(c, c.host() + "b", verdict);
                        })));
    }

    // These nodes differ on purpose.
    private static Ran play(Cli cli, String hosts) {
        String unlike = cli.file(
                "unlike.yaml",
                "{drift_collective: off, drift_nic_firmware: off, drift_qos: off, drift_ports: off, drift_mtu: off, min_peer_share: 0}");
        return cli.play("preflight.yaml", "-i", hosts, "--forks", "6", "-e", "@" + unlike)
                .exits(1);
    }

    private static void verify(Case expected, String name, JsonNode verdict) {
        JsonNode host = verdict.get("hosts")
                .valueStream()
                .filter(h -> h.get("name").asText().equals(name))
                .findFirst()
                .orElseThrow();
        List<JsonNode> results = verdict.get("results")
                .valueStream()
                .filter(r -> r.get("host").asText().equals(name))
                .toList();
        String findings = new Ran(0, "{\"results\": " + results + "}", "").findings(name);
        String about = expected.node() + ":\n" + findings;
        String status = expected.status().replace(" in use", "");
        boolean ready = status.equals("passed") || status.equals("warned");
        assertThat(host.get("status").asText()).as(about).isEqualTo(status);
        assertThat(host.get("ready").asBoolean()).as(about).isEqualTo(ready);
        assertThat(host.get("stopped_at").asText(null)).as(about).isEqualTo(ready ? null : expected.stage());
        assertThat(host.get("in_use").asBoolean())
                .as(about)
                .isEqualTo(expected.status().endsWith("in use"));
        assertThat(findings).as(about).contains(expected.finding());
        if (status.equals("failed")) {
            assertThat(findings)
                    .as(about)
                    .doesNotContain("could not be judged")
                    .doesNotContainPattern("<[a-z(][^>]*[.(\\[][^>]*>");
        }
        assertThat(results)
                .filteredOn(result -> !result.get("findings").isEmpty())
                .as(about)
                .allMatch(result -> result.hasNonNull("advice") && result.hasNonNull("repeat"));
        List<String> stages = verdict.get("stages").findValuesAsText("id");
        if (!ready) {
            assertThat(stages.subList(stages.indexOf(expected.stage()) + 1, stages.size()))
                    .as(about)
                    .allMatch(stage -> host.at("/stages/" + stage).asText().equals("blocked"));
        }
    }
}
