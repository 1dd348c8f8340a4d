package checkrun.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import checkrun.Needs;
import checkrun.record.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Synthetic layouts unlike the simulator's, since the first real node may print any of them. */
class LayoutsTest {
    private static Bench bench;

    @BeforeAll
    static void setUp() throws IOException {
        bench = new Bench("no-sysfs");
    }

    /** Repeats the text for each card, with $g its index, and any part in braces for each link, with $l its index. */
    private static String perCard(String layout) {
        String perLink = Pattern.compile("(?s)\\{(.*)}")
                .matcher(layout.replace("\\n", "\n"))
                .replaceAll(link -> Matcher.quoteReplacement(IntStream.range(0, 14)
                        .mapToObj(l -> link.group(1).replace("$l", "" + l))
                        .collect(joining())));
        return IntStream.range(0, 8)
                .mapToObj(g -> perLink.replace("$g", "" + g))
                .collect(joining());
    }

    private static String lastReplaced(String text, String old, String replacement) {
        int at = text.lastIndexOf(old);
        return text.substring(0, at) + replacement + text.substring(at + old.length());
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            mtlink;    warned; LINK UP;  LINK DOWN; GPU$g{ Port$l LINK UP\\n}
            mtlink;    warned; LINK UP;  LINK DOWN; Device $g\\n{  Link $l: LINK UP\\n}
            mtlink;    warned; LINK UP;  LINK DOWN; GPU $g : MTT S5000\\n{  port $l -> LINK UP\\n}
            mtlink;    warned; LINK UP;  DEGRADED;  GPU $g : MTT S5000\\n{  Link $l: LINK UP }\\n
            mtlink;    warned; LINK UP;  LINK DOWN; {GPU $g : Link $l: LINK UP\\n}
            mtlink;    warned; LINK UP;  LINK DOWN; GPU $g : MTT S5000\\n{  Link $l:\\n    State: LINK UP\\n}
            mtlink;    passed; LINK UP;  LINK DOWN; GPU $g: MTT S5000\\n{  Link $l: 56 GB/s LINK UP\\n  Link $l: remote GPU 1\\n}
            mtlink;    passed; LINK UP;  LINK UP (downgraded); GPU $g : S5000\\n{Link $l: LINK UP\\n}
            mtlink;    warned; LINK UP;  LINK DOWN; GPU $g : S5000\\n{Link $l: LINK UP\\n  GPU 7 : S5000\\n}
            mtlink;    passed; : no;     : yes;     GPU $g : S5000\\n{Link $l: LINK UP (downgraded: no)\\n}
            copy-ce;   passed; ok;       FAILED;    ====device $g D2H ok====\\n====device $g SUCCESS====\\n
            copy-ce;   passed; : 0;      : 3;       ====device $g SUCCESS====\\nERRORS: 0\\n
            musa-info; warned; pciBusID; bus;       Device $g:\\n  pciBusID: 4$g\\n
            musa-info; warned; pciBusID; bus;       device# $g\\npciBusID = 0x4$g\\n
            musa-info; warned; pciBusID; bus;       device# $g\\npciBusID: 0x4$g\\nfree memory: 79 GB\\n
            copy-ce;   warned; SUCCESS;  FAILURE;   Test on GPU[$g]: SUCCESS\\n
            copy-ce;   warned; SUCCESS;  UNSUCCESSFUL; device $g: copying\\nresult SUCCESS, FAILED: 0\\n
            copy-ce;   passed; SUCCESS;  FAILED;    device $g errors 0\\n====device $g SUCCESS====\\n
            """)
    void aHealthyNodeIsAcceptedAndOneBadTokenFails(
            String check, String status, String good, String bad, String layout) {
        String healthy = perCard(layout);
        assertThat(bench.status(check, healthy)).isEqualTo(status);
        assertThat(bench.status(check, lastReplaced(healthy, good, bad))).isEqualTo("failed");
        assertThat(bench.judge(check, healthy, 1).status()).isEqualTo(Status.FAILED);
    }

    @Test
    void aCardWithoutARowIsNotIdle() {
        assertThat(bench.status("idle", bench.output("idle").replaceFirst("(?m)^3 .*", "3 ERR!")))
                .isEqualTo("unknown");
    }

    @Test
    void aDeviationThatIsNoNumberIsAWrongValue() {
        assertThat(bench.status(
                        "allreduce",
                        bench.output("allreduce").replace("#wrong", "error").replace("152.4  0", "152.4  nan")))
                .isEqualTo("failed");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "mlx5_1 port 1 ==> eth2 (Down); failed",
                "mlx5_1 port 1 ==> eth9 (Down); passed",
                "mlx5_1 port 1 ==>  (Down); passed"
            })
    void aDeviceUnderABondMemberIsNoSpare(String row, String status) {
        assertThat(bench.status("rdma#2", "mlx5_0 port 1 ==> bond0 (Up)\n" + row + "\n"))
                .isEqualTo(status);
    }

    @Test
    void aStandbysDeviceIsASpare() throws IOException {
        assertThat(new Bench("no-sysfs,bond-standby-down")
                        .status("rdma#2", "mlx5_0 port 1 ==> eth1 (Up)\nmlx5_1 port 1 ==> eth2 (Down)\n"))
                .isEqualTo("passed");
    }

    @Test
    void aLinkLocalAddressIsNotTheTrainingAddress() {
        String text = bench.output("interface")
                .replace("    inet 198.18", "    inet 169.254.3.4/16 scope link bond0\n    inet 198.18");
        assertThat(bench.judge("interface", text, 0).registered.get("iface").toString())
                .contains("subnet=198.18.0.2/16");
    }

    @Test
    void aSummaryLineDoesNotStandInForACard() {
        String seven = perCard("====device $g SUCCESS====\\n").replace("====device 3 SUCCESS====\n", "");
        assertThat(bench.status("copy-ce", seven + "ALL TESTS SUCCESS\n")).isEqualTo("failed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            warned; 8388608 91.2 88.0\\nOut of bounds values: 0\\nAvg bus bandwidth: 120.5\\n
            warned; Avg bus bandwidth (GB/s) 120.5\\n
            warned; '# size count type time algbw busbw #wrong\\n8M 1 fp32 1us 2 3 0 0\\n# Avg bus bandwidth : 120\\n'
            failed; Out of bounds values: 2\\nAvg bus bandwidth: 120.5\\n
            failed; Out of bounds values: some\\nAvg bus bandwidth: 120.5\\n
            failed; ERROR rank 3\\nAvg bus bandwidth: 120.5\\n
            warned; ORTE_ERROR_LOG: unpack failed in file show_help.c\\nAvg bus bandwidth: 120.5\\n
            failed; ORTE_ERROR_LOG: unreachable in file oob_tcp.c\\nAvg bus bandwidth: 120.5\\n
            failed; MCCL WARN x\\nAvg bus bandwidth: 120.5\\n
            failed; Avg bus bandwidth: 9.9\\n
            failed; Avg bus bandwidth: -nan\\n
            failed; Avg bus bandwidth: N/A\\n
            failed; Out of bounds values on rank 0 : 512\\nAvg bus bandwidth: 120.5\\n
            failed; Out of bounds values on rank 0 : many\\nAvg bus bandwidth: 120.5\\n
            failed; Avg bus bandwidth : 850.2 MB/s\\n
            failed; Avg bus bandwidth (Gb/s): 64\\n
            failed; Avg bus bandwidth : 850.2 M
            failed; Avg bus bandwidth (80M to 128M): 0.002\\n
            failed; Avg bus bandwidth: 120\\nAvg bus bandwidth: 3\\n
            warned; Avg bus bandwidth (8 ranks): 150.2\\n
            warned; Avg bus bandwidth (out-of-place) : 437.9 (min: 1)\\nAvg bus bandwidth (in-place) : 430\\n
            warned; Avg bus bandwidth : 150200 MB/s\\n
            failed; Out of bounds values is 512\\nAvg bus bandwidth is 120.5\\n
            warned; Out of bounds values is 0\\nAvg bus bandwidth is 120.5\\n
            failed; all done\\n
            """)
    void aCollectiveInAnotherLayoutIsJudgedByItsTokens(String status, String text) {
        assertThat(bench.status("allreduce", text.replace("\\n", "\n"))).isEqualTo(status);
    }

    @Test
    void whatCanBeReadOfACollectiveStillCounts() {
        String noRanks = bench.output("allreduce").replace("Rank", "Process");
        assertThat(bench.status("allreduce", noRanks)).isEqualTo("warned");
        assertThat(bench.status("allreduce", noRanks.replaceFirst("152.4  0\n", "152.4  7\n")))
                .isEqualTo("failed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "query",
                "list",
                "idle",
                "musa-info",
                "runtime",
                "copy-ce",
                "mtlink",
                "pcie",
                "pcie#2",
                "interface",
                "rdma",
                "rdma#2",
                "gid",
                "gid#2",
                "bond",
                "allreduce"
            })
    void noCheckPassesWithoutItsTool(String check) {
        assertThat(bench.judge(check, "", 127).status()).isEqualTo(Status.UNKNOWN);
        assertThat(List.of("", "N/A\n", "Usage: tool [options]\n"))
                .allMatch(text -> bench.judge(check, text, 0).status().isProblem());
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            allreduce, nccl-tests/v2.17-allreduce-h100x8.log, passed
            alltoall,  nccl-tests/v2.17-alltoall-h100x8.log, passed
            allreduce, rccl-tests/allreduce-mi350x8.log, passed
            allreduce, nccl-tests/old-allreduce-a100x8.log, failed
            allreduce, nccl-tests/old-allgather-out-of-bounds-failed.log, failed
            allreduce, nccl-tests/two-singleton-jobs-info-interleaved.log, failed
            alltoall,  nccl-tests/v2.17-alltoall-network-failure.log, failed
            allreduce, mccl/init-failure-wrong-library-excerpt.txt, failed
            idle, mthreads-gmi/table-s5000x8-gmi2.4.1-idle.txt, passed
            idle, mthreads-gmi/table-s4000x8-gmi1.14.0-one-card-x8-transcribed.txt, passed
            idle, mthreads-gmi/table-s5000x8-gmi2.3.2-process-query-failed-transcribed-excerpt.txt, passed
            idle, mthreads-gmi/table-s80-gmi1.14.0-busy.txt, failed
            idle, mthreads-gmi/table-s4000-gmi1.12.2-used-exceeds-total-excerpt.txt, failed
            idle, mthreads-gmi/table-cf-s5000x1-gmi2.3.2.txt, unknown
            query, mthreads-gmi/error-mtml-init.txt, failed
            mtlink, mthreads-gmi/mtlink-status-not-available.txt, failed
            mtlink, mthreads-gmi/mtlink-errors-s5000x1.txt, failed
            musa-info, musaInfo/error-801-not-supported-transcribed.txt, failed
            runtime, musa_runtime_version/2.1.0-two-blocks.txt, passed
            rdma#2, ibdev2netdev/12-ports-two-on-bond0.txt, passed
            rdma#2, ibdev2netdev/lag-bonds-spares-down.txt, passed
            rdma#2, ibdev2netdev/roce-names-two-down.txt, failed
            bond, bonding/lacp-split-aggregators.txt, failed
            bond, bonding/lacp-slave-down-churned.txt, failed
            """)
    void realCapturesGetACarefulOperatorsVerdict(String check, String capture, String status) throws IOException {
        String corpus = System.getProperty("corpus", "");
        assumeTrue(!corpus.isEmpty(), "pass -Dcorpus=DIR");
        assertThat(bench.status(
                        check,
                        Files.readString(Needs.CHECKOUT
                                .resolve(corpus)
                                .resolve("captures")
                                .resolve(capture))))
                .isEqualTo(status);
    }
}
