package checkrun.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Eventually;
import checkrun.Needs;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commands that share a worker have the guarantees of those that do not. */
class WorkerTest extends OnLocalShells {
    private String parent(Session session) {
        Completion answer = run(session, "echo $PPID");
        assertThat(answer.succeeded()).isTrue();
        return answer.stdout().strip();
    }

    /** Any process that begins elsewhere on the machine may retire a worker, so one reuse is all that is sure. */
    private String worker(Session session) {
        Set<String> seen = new HashSet<>();
        String last = parent(session);
        while (seen.add(last)) {
            assertThat(seen).as("workers without a second command").hasSizeLessThan(3000);
            last = parent(session);
        }
        return last;
    }

    @ParameterizedTest
    @ValueSource(strings = {"dash", "bash", "busybox", "bare"})
    void aCommandLeavesTheNextNeitherStateNorProcesses(String shell) throws Exception {
        Session session = open(transport(shell));
        worker(session);
        Request first = new Request("umask 777; cd /proc; echo $V", Map.of("V", "v"), Map.of(), false, LONG);
        Request look = Request.of("umask; pwd; echo \"[$V]\"; cat", LONG);
        String before = session.run(look, Watch.PATIENT).stdout();
        assertThat(session.run(first, Watch.PATIENT).stdout()).isEqualTo("v\n");
        assertThat(session.run(look, Watch.PATIENT).stdout()).isEqualTo(before).endsWith("[]\n");
        // Without setsid there is no session by which to know a process that has dropped the token.
        for (String start : List.of("", Needs.program("setsid") + " ", shell.equals("bare") ? "" : "env -i /bin/")) {
            worker(session);
            assertThat(run(session, start + "sleep 600 & echo $! >pid; exit 3").code())
                    .isEqualTo(3);
            assertThat(Eventually.isRunning(folder.resolve("pid"))).as(start).isFalse();
        }
        assertThat(session.close()).isEqualTo(new Leftovers(true, List.of(), Map.of(), false));
    }

    @ParameterizedTest
    @ValueSource(strings = {"dash", "bash", "busybox"})
    void aCommandThatSignalsItsGroupKeepsItsOwnCode(String shell) throws Exception {
        Session session = open(transport(shell));
        worker(session);
        assertThat(run(session, "trap '' TERM; kill 0; echo after; exit 4"))
                .isEqualTo(new Completion(Completion.Ending.EXITED, 4, "after\n", "", false, List.of()));
        assertThat(run(session, "kill 0; sleep 600").code()).isEqualTo(143);
        assertThat(run(session, "kill -KILL 0").code()).isEqualTo(137);
        assertThat(run(session, "echo $$ >pid; kill -KILL $PPID; sleep 600").succeeded())
                .isFalse();
        assertThat(Eventually.isRunning(folder.resolve("pid"))).isFalse();
        assertThat(run(session, "echo well").stdout()).isEqualTo("well\n");
        assertThat(session.close().survivors()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"dash", "bash", "busybox", "bare"})
    void aToolThatAnswersSigtermWithZeroHasStillTimedOut(String shell) throws Exception {
        Session session = open(transport(shell));
        for (int i = 0; i < 3; i++) {
            worker(session);
            Request hang = request("trap 'exit 0' TERM; sleep 600 & wait", Duration.ofMillis(100));
            assertThat(session.run(hang, Watch.PATIENT).ending()).isEqualTo(Completion.Ending.TIMED_OUT);
        }
        session.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"dash", "bash", "busybox"})
    void aCommandRunsOnceThoughItsWorkerHasJustDied(String shell) throws Exception {
        Session session = open(transport(shell));
        for (int i = 0; i < 10; i++) {
            Optional<ProcessHandle> idle = ProcessHandle.of(Long.parseLong(worker(session)));
            idle.ifPresent(i % 2 == 0 ? ProcessHandle::destroy : ProcessHandle::destroyForcibly);
            Eventually.holds(
                    "the worker's end",
                    () -> idle.filter(ProcessHandle::isAlive).isEmpty());
            assertThat(run(session, "printf x >>count").succeeded()).isTrue();
        }
        assertThat(folder.resolve("count")).hasContent("x".repeat(10));
        session.close();
    }

    @Test
    void aCommandIsNotHeldToTheDeadlineOfTheOneBefore() throws Exception {
        Session session = open(transport("dash"));
        worker(session);
        assertThat(session.run(request("true", Duration.ofSeconds(1)), Watch.PATIENT)
                        .succeeded())
                .isTrue();
        assertThat(run(session, "sleep 7").succeeded()).isTrue();
        session.close();
    }

    @Test
    void overACutLinkTheTargetKeepsTheDeadline() throws Exception {
        Cuttable link = new Cuttable(transport("dash"));
        Session session = open(link);
        worker(session);
        CompletableFuture<Completion> answer = CompletableFuture.supplyAsync(
                () -> session.run(request("echo $$ >pid; exec sleep 600", Duration.ofSeconds(2)), Watch.PATIENT));
        Eventually.holds("the command", () -> folder.resolve("pid").toFile().length() > 0);
        link.cut().set(true);
        assertThat(answer.join().ending()).isEqualTo(Completion.Ending.TIMED_OUT);
        assertThat(Eventually.isRunning(folder.resolve("pid"))).isFalse();
        assertThat(session.isLost()).isFalse();
        link.pipe().get().close();
        Eventually.holds("the shell's end", session::isLost);
    }

    @Test
    void whereProcessIdsCannotBeFollowedEachCommandHasItsOwnJob() throws Exception {
        Cuttable link = new Cuttable(transport("dash"));
        Session session = open(link);
        link.pipe().get().write("+cr_counts=\n.\n".getBytes(UTF_8));
        assertThat(List.of(parent(session), parent(session), parent(session))).doesNotHaveDuplicates();
        link.pipe().get().close();
        Eventually.holds("the shell's end", session::isLost);
    }

    @Test
    void allThatIsSentToAWorkerFitsOnePage() {
        assertThat(Session.COMMANDS.length() + 200 + Worker.LONGEST_LINE).isLessThan(4096);
    }
}
