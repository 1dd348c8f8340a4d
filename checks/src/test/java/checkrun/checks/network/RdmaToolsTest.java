package checkrun.checks.network;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import checkrun.checks.Corpus;
import checkrun.checks.parser.UnreadableException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** ibstat, ibv_devinfo and ib_write_bw: the captures, then synthetic forms that they lack. */
class RdmaToolsTest {
    private static final String HEADING = "#bytes #iterations BW peak[%1$s] BW average[%1$s] MsgRate[Mpps]\n";

    @TestFactory
    Stream<DynamicTest> everyCaptureGivesItsFacts() throws IOException {
        return Corpus.tests(
                Set.of("ibstat", "ibv_devinfo", "ib_write_bw"), (file, text) -> switch (file.split("/")[0]) {
                    case "ibstat" -> terms(Ibstat.parse(text));
                    case "ibv_devinfo" -> terms(IbvDevinfo.parse(text));
                    default -> terms(Perftest.parse(text));
                });
    }

    private static Map<String, Object> terms(Ibstat facts) {
        Map<String, List<String>> ports = facts.ports().stream()
                .collect(groupingBy(
                        port -> String.join(
                                "/",
                                port.state(),
                                port.physicalState(),
                                "" + port.rate().longValue(),
                                port.linkLayer()),
                        mapping(RdmaPort::device, toList())));
        return Map.of("ports", ports, "ibpanic", facts.panic() != null);
    }

    private static Map<String, Object> terms(IbvDevinfo facts) {
        return Map.copyOf(facts.ports().stream()
                .collect(groupingBy(
                        IbvDevinfo.Port::device,
                        mapping(port -> List.of(port.state(), "" + port.activeMtu(), port.linkLayer()), toList()))));
    }

    private static Map<String, Object> terms(Perftest facts) {
        Perftest.Row last = facts.rows().get(facts.rows().size() - 1);
        return Map.of(
                "unit", facts.unit(),
                "bidirectional", facts.bidirectional(),
                "linkType", facts.linkType(),
                "tables", facts.tables(),
                "rows", facts.rows().size(),
                "lastBytes", last.bytes(),
                "lastPeak", last.peak(),
                "lastAverage", last.average());
    }

    @ParameterizedTest
    @CsvSource({"Gb/sec, 1000", "MB/sec, 8.388608", "MiB/sec, 8.388608"})
    void bandwidthIsInGigabits(String unit, double expected) throws UnreadableException {
        assertThat(Perftest.parse(HEADING.formatted(unit) + "65536 9 0.00 1000.00 0.1 3.5\n")
                        .average())
                .isCloseTo(expected, Offset.offset(1e-9));
    }

    @Test
    void whatIsCutOffOrInAnotherUnitIsUnreadable() {
        Map.of(
                        HEADING.formatted("Gb/sec"),
                        "perftest",
                        HEADING.formatted("Gb/sec") + "65536 9 0.00 19.2",
                        "perftest",
                        HEADING.formatted("kB/sec") + "65536 9 0.00 19.2 0.1\n",
                        "perftest",
                        "CA 'a'\nPort 1:\nState: Active\nCA 'b'\n",
                        "ibstat",
                        "hca_id: a\nport: 1\n",
                        "ibv_devinfo")
                .forEach((text, parser) -> assertThatThrownBy(() -> Corpus.facts(parser, text))
                        .as(text)
                        .isInstanceOf(UnreadableException.class));
    }

    @Test
    void anOldPortHasAFractionalRateAndNoLinkLayer() throws UnreadableException {
        RdmaPort port = Ibstat.parse("CA 'a'\nPort 1:\nState: Initializing\nRate: 2.5 (SDR)\n")
                .ports()
                .get(0);
        assertThat(port).isEqualTo(new RdmaPort("a", 1, false, "Initializing", List.of(), null, null, 2.5, null, null));
    }
}
