package checkrun.preflight.meeting;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Eventually;
import checkrun.engine.Ballot;
import checkrun.preflight.job.Job;
import checkrun.record.Status;
import checkrun.report.GateReport;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Members on real sockets of the loopback interface. */
class MeetingTest {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<String> progress = new CopyOnWriteArrayList<>();
    private final int port = freePort();
    private final int jobPort = freePort();

    private static int freePort() {
        try (ServerSocket socket = new ServerSocket(0)) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @AfterEach
    void stop() {
        threads.shutdownNow();
    }

    private final class Member {
        int min = 2;
        int max = 2;
        final Integer rank;
        String name;
        String job = "";
        String token = "";
        int seconds = 60;
        List<Remark> remarks = List.of();
        String driver = "1.0";

        Member(Integer rank, int of) {
            this.rank = rank;
            name = "n" + rank;
            min = of;
            max = of;
        }

        Report report() {
            Ballot ballot =
                    new Ballot("same-driver", "driver", "model", "H100", Map.of("", driver), null, false, false, null);
            return new Report(job, job().size(), rank, name, remarks, List.of(ballot));
        }

        Job job() {
            return new Job(min, max, rank, "127.0.0.1", jobPort, job, 0, "", "", null);
        }

        Future<Decision> start() {
            return threads.submit(() -> Meeting.attend(
                    job(), report(), new Meeting.Settings(port, token, Duration.ofSeconds(seconds)), progress::add));
        }
    }

    private Future<Decision> start(Integer rank, int of, Consumer<Member> change) {
        Member member = new Member(rank, of);
        change.accept(member);
        return member.start();
    }

    private Future<Decision> start(Integer rank, int of) {
        return new Member(rank, of).start();
    }

    private static String agreed(List<Future<Decision>> members) throws Exception {
        Set<String> answers = new HashSet<>();
        for (Future<Decision> member : members) {
            answers.add(GateReport.answer(member.get(90, TimeUnit.SECONDS), false, true));
        }
        assertThat(answers).hasSize(1);
        return answers.iterator().next();
    }

    private Socket dial() {
        Socket[] socket = new Socket[1];
        Eventually.holds("the chair", () -> {
            try {
                socket[0] = new Socket(InetAddress.getLoopbackAddress(), port);
                return true;
            } catch (IOException e) {
                return false;
            }
        });
        return socket[0];
    }

    @Test
    void membersComeInAnyOrder() throws Exception {
        List<Future<Decision>> members = new ArrayList<>(
                IntStream.range(1, 64).mapToObj(rank -> start(rank, 64)).toList());
        members.add(start(0, 64));
        assertThat(agreed(members)).isEqualTo("checkrun: PASSED on 64 nodes.\n");
    }

    @Test
    void allNameTheBadNodeAndTheOddOne() throws Exception {
        assertThat(agreed(List.of(
                        start(0, 3, member -> member.driver = "0.9"),
                        start(1, 3),
                        start(
                                2,
                                3,
                                member -> member.remarks = List.of(new Remark(
                                        Status.FAILED, List.of(), "idle", "GPU 1 is \033[2Jbusy", "Stop it."))))))
                .contains("REFUSED", "rank 2 (n2): GPU 1 is", "rank 0 (n0): driver is 0.9 here, but 1.0 on 2 of 3")
                .doesNotContain("(n1)", "\033");
    }

    @Test
    void allNameTheRanksThatDidNotCome() throws Exception {
        Future<Decision> chair = start(0, 4);
        dial().close();
        assertThat(agreed(List.of(chair, start(2, 4, member -> member.seconds = 2))))
                .contains("REFUSED", "ranks 1, 3 did not arrive in time");
    }

    @Test
    void aMasterThatNeverComesIsNamed() throws Exception {
        assertThat(agreed(List.of(start(1, 2, member -> member.seconds = 1))))
                .contains("REFUSED", "rank 0 did not arrive in time");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aDuplicateRankRefusesAll(int twice) throws Exception {
        assertThat(agreed(List.of(start(0, 3), start(1, 3), start(twice, 3, member -> member.name = "double"))))
                .contains("REFUSED", "rank " + twice + " is claimed by 2 members: double, n" + twice);
    }

    @Test
    void membersMustExpectOneSize() throws Exception {
        assertThat(agreed(List.of(start(0, 2), start(1, 3))))
                .contains("REFUSED", "it expects 3 nodes, and the master 2");
    }

    @Test
    void strangersNeitherCountNorStopTheJob() throws Exception {
        Future<Decision> chair = start(0, 2, member -> member.token = "ours");
        try (Socket silent = dial();
                Socket browser = dial();
                Socket huge = dial()) {
            browser.getOutputStream().write("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(UTF_8));
            Wire wire = new Wire(huge, "ours");
            new DataOutputStream(huge.getOutputStream()).writeInt(Wire.MAX_BYTES + 1);
            assertThat(wire.receive().rejection()).contains("over the limit");
            assertThat(agreed(List.of(start(1, 2)))).contains("REFUSED", "has another token");
            assertThat(agreed(List.of(start(1, 2, member -> {
                        member.token = "ours";
                        member.job = "another";
                        member.seconds = 2;
                    }))))
                    .contains("REFUSED", "it belongs to another job");
            assertThat(chair).isNotDone();
            assertThat(agreed(List.of(chair, start(1, 2, member -> member.token = "ours"))))
                    .contains("PASSED on 2 nodes");
            assertThat(silent.isConnected()).isTrue();
        }
    }

    @Test
    void aMasterThatDiesIsNamed() throws Exception {
        Future<Decision> member;
        try (ServerSocket door = new ServerSocket(port)) {
            member = start(1, 2, own -> own.seconds = 3);
            try (Socket socket = door.accept()) {
                Wire wire = new Wire(socket, "");
                wire.receive();
                wire.send(Wire.Message.STILL_HERE);
                wire.receive();
            }
        }
        assertThat(agreed(List.of(member))).contains("REFUSED", "it went away before it decided");
    }

    @Test
    void aMemberThatDiedAfterReportingIsNotCounted() throws Exception {
        Future<Decision> chair = start(0, 3, member -> member.seconds = 4);
        try (Socket socket = dial()) {
            new Wire(socket, "").send(new Wire.Message(new Member(1, 3).report(), 60_000, null, null));
        }
        assertThat(agreed(List.of(chair, start(2, 3)))).contains("REFUSED", "rank 1 did not arrive");
    }

    @Test
    void aReportThatIsReadDuringTheRollCallIsNoAnswerToIt() throws Exception {
        Future<Decision> chair = start(0, 3, member -> member.seconds = 4);
        try (Socket slow = dial()) {
            Wire wire = new Wire(slow, "");
            wire.send(new Wire.Message(new Member(2, 3).report(), 60_000, null, null));
            for (int life = 0; life < 2; life++) {
                try (Socket dying = dial()) {
                    Wire brief = new Wire(dying, "");
                    brief.send(new Wire.Message(new Member(1, 3).report(), 60_000, null, null));
                    if (life == 0) {
                        brief.receive();
                    }
                }
            }
            while (wire.receive().decision() == null) {
                wire.send(Wire.Message.STILL_HERE);
            }
        }
        assertThat(agreed(List.of(chair))).contains("REFUSED", "rank 1 did not arrive");
    }

    @Test
    void aLateMemberOfARunningJobIsJudgedAlone() throws Exception {
        try (ServerSocket store = new ServerSocket(jobPort)) {
            assertThat(agreed(List.of(start(null, 2, member -> member.seconds = 1))))
                    .contains("PASSED on 1 node", "running already at 127.0.0.1 port " + store.getLocalPort());
            assertThat(agreed(List.of(start(1, 2, member -> {
                        member.seconds = 1;
                        member.remarks = List.of(new Remark(Status.UNKNOWN, List.of(), "c", "no tool", ""));
                    }))))
                    .contains("REFUSED", "no tool");
        }
    }

    @Test
    void aListenerLeftOnTheJobsPortSplitsNoJob() throws Exception {
        try (ServerSocket leftover = new ServerSocket(jobPort)) {
            var early = start(1, 2);
            leftover.accept().close();
            Thread.sleep(1500);
            assertThat(agreed(List.of(early, start(0, 2)))).contains("PASSED on 2 nodes");
        }
    }

    @Test
    void anElasticJobStartsWithItsLeastNumber() throws Exception {
        Consumer<Member> elastic = member -> {
            member.max = 4;
            member.seconds = 4;
        };
        assertThat(agreed(List.of(start(null, 2, elastic), start(null, 2, elastic))))
                .contains("PASSED on 2 nodes");
        assertThat(agreed(List.of(start(null, 2, elastic.andThen(member -> member.seconds = 1)))))
                .contains("only 1 of 2 nodes arrived");
    }
}
