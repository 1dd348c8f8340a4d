package checkrun.faults;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Needs;
import checkrun.input.Resources;
import checkrun.simulation.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** docs/detection.md may claim only what a case in resources/faults shows. */
class DetectionTableTest {
    private static final Map<String, String> VENDORS = new TreeMap<>(
            Map.of("nvidia", "NVIDIA", "musa", "Moore Threads", "amd", "AMD", "hygon", "Hygon", "ascend", "Ascend"));

    @Test
    void eachKindHasTheChecksAndVendorsOfItsCases() throws IOException {
        List<String[]> rows = Files.readAllLines(Needs.CHECKOUT.resolve("docs/detection.md")).stream()
                .filter(line -> line.matches("\\| \\d+ .*"))
                .map(line -> line.substring(2).split(" *\\| *"))
                .toList();
        assertThat(rows).hasSize(46);
        for (String[] row : rows) {
            List<FaultCasesTest.Case> caught = FaultCasesTest.cases().stream()
                    .filter(one -> one.kind().equals(row[0]) && one.status().matches("failed.*|warned|unknown"))
                    .toList();
            assertThat(caught).as(row[1]).isNotEmpty();
            assertThat(row[2])
                    .as(row[1])
                    .isEqualTo(caught.stream()
                            .map(one -> "`" + one.check() + "`")
                            .distinct()
                            .sorted()
                            .collect(joining(", ")));
            if (!row[3].startsWith("any")) {
                assertThat(row[3])
                        .as(row[1])
                        .isEqualTo(caught.stream()
                                .map(one -> VENDORS.get(one.vendor()))
                                .distinct()
                                .sorted()
                                .collect(joining(", ")));
            }
        }
    }

    @Test
    void everySimulatedFaultHasACase() {
        Stream<String> nodes = Stream.concat(
                FaultCasesTest.cases().stream().map(FaultCasesTest.Case::node),
                Resources.text("preflight/faults.csv").lines().map(line -> line.split(";")[0]));
        Set<String> tested =
                nodes.flatMap(node -> Stream.of(node.split(" ")[0].split(","))).collect(toCollection(HashSet::new));
        // These have tests of their own.
        tested.addAll(
                List.of("duplicate-address", "busy-later", "no-accelerator", "no-huge-pages", "numa-calls-filtered"));
        // CulpritsTest has these.
        tested.addAll(
                List.of("node-slow", "node-slow-once", "pair-degraded", "bad-path", "uplink-down", "fails-in-groups"));
        assertThat(Simulation.knownFaults()).isSubsetOf(tested);
    }
}
