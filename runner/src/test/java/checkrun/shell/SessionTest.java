package checkrun.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import checkrun.Eventually;
import checkrun.Needs;
import checkrun.transport.LocalTransport;
import checkrun.transport.Transport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The protocol's guarantees, on each kind of sh that a node may have. */
class SessionTest extends OnLocalShells {
    @ParameterizedTest
    @ValueSource(strings = {"dash", "bash", "busybox", "bare"})
    void streamsAndCodesArriveWholeAndApart(String shell) throws Exception {
        Session session = open(transport(shell));
        assertThat(run(session, "printf a@; printf b >&2; printf c >/dev/stderr; cat; exit 7"))
                .isEqualTo(new Completion(Completion.Ending.EXITED, 7, "a@", "bc", false, List.of()));
        assertThat(run(session, "if (").code()).isEqualTo(2);
        String awkward = "卡'\"\\\n\t \001\177$x ".repeat(400);
        Request files = new Request(
                "cat " + session.workdir() + "/f; printf %s \"$V\"",
                Map.of("V", awkward),
                Map.of("f", awkward),
                true,
                LONG);
        assertThat(session.run(files, Watch.PATIENT).stdout()).isEqualTo(awkward + awkward);
        Completion flood = run(session, "head -c 30000000 /dev/zero");
        assertThat(flood.cut()).isTrue();
        assertThat(flood.stdout()).hasSize(Completion.OUTPUT_LIMIT);
        for (int i = 0; i < 50; i++) {
            assertThat(run(session, "echo " + i).stdout()).isEqualTo(i + "\n");
        }
        assertThat(session.close()).isEqualTo(new Leftovers(true, List.of(), Map.of(), false));
        assertThat(Path.of(session.workdir())).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"dash", "bash", "busybox", "bare"})
    void aTimeoutGivesAGracePeriodAndThenKillsEverything(String shell) throws Exception {
        Session session = open(transport(shell));
        Completion polite = session.run(
                request("trap 'sleep 0.3; echo tidied; exit' TERM; sleep 600 & wait", Duration.ofMillis(500)),
                Watch.PATIENT);
        assertThat(polite.ending()).isEqualTo(Completion.Ending.TIMED_OUT);
        assertThat(polite.stdout()).isEqualTo("tidied\n");
        Completion stubborn = session.run(
                request(
                        "trap '' TERM; echo $$ >a; env -i " + Needs.program("setsid")
                                + " /bin/sleep 600 & echo $! >b; sleep 600",
                        Duration.ofMillis(500)),
                Watch.PATIENT);
        assertThat(stubborn.ending()).isEqualTo(Completion.Ending.TIMED_OUT);
        assertThat(stubborn.survivors()).isEmpty();
        assertThat(run(
                                session,
                                "sleep 600 & echo $! >c; " + Needs.program("setsid")
                                        + " sleep 600 & echo $! >d; sleep 0.2")
                        .succeeded())
                .isTrue();
        assertThat(List.of("a", "b", "c", "d")).noneMatch(pid -> Eventually.isRunning(folder.resolve(pid)));
        session.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"dash", "bash", "busybox", "bare"})
    void aPlainCommandBehavesAsItWouldInAShell(String shell) throws Exception {
        Session session = open(transport(shell));
        Path script = Files.writeString(folder.resolve("bin/no-first-line"), "echo \"$# $V\"; exit 5");
        Function<String, Completion> plain = command ->
                session.run(new Request(command, Map.of("V", "v", "cr_sh", "x"), Map.of(), false, LONG), Watch.PATIENT);
        assertThat(plain.apply(script.toString()).code()).isEqualTo(126);
        assertThat(script.toFile().setExecutable(true)).isTrue();
        assertThat(plain.apply("no-first-line a=1  -b"))
                .isEqualTo(new Completion(Completion.Ending.EXITED, 5, "2 v\n", "", false, List.of()));
        assertThat(plain.apply("V=w no-first-line").stdout()).isEqualTo("0 w\n");
        assertThat(plain.apply("exit 9").code()).isEqualTo(9);
        assertThat(plain.apply("no-such-tool").code()).isEqualTo(127);
        assertThat(plain.apply("cr_finish").code()).isEqualTo(127);
        assertThat(plain.apply("env").stdout()).contains("LC_ALL=C\n", "CHECKRUN_TOKEN=");
        Files.createSymbolicLink(folder.resolve("bin/umask"), script);
        assertThat(plain.apply("umask").stdout()).matches("\\d+\n");
        assertThat(session.run(Request.of("sleep 600", Duration.ofMillis(200)), Watch.PATIENT)
                        .ending())
                .isEqualTo(Completion.Ending.TIMED_OUT);
        assertThat(session.close()).isEqualTo(new Leftovers(true, List.of(), Map.of(), false));
    }

    @ParameterizedTest
    @ValueSource(strings = {"dash", "bash", "busybox", "bare"})
    void noProcessOfTheAgentOutlivesIt(String shell) throws Exception {
        Transport transport = transport(shell);
        for (int i = 0; i < 10; i++) {
            assertThat(open(transport).close().survivors()).isEmpty();
        }
        Eventually.holds("the agents' end", () -> ProcessHandle.allProcesses().noneMatch(this::isTheAgents));
    }

    private boolean isTheAgents(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid(), "environ"), ISO_8859_1)
                    .contains("TMPDIR=" + folder);
        } catch (IOException e) {
            return false;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"dash", "bash", "busybox"})
    void whenThePipeClosesTheTargetCleansUpAndRunsNoHalfRequest(String shell) throws Exception {
        Cuttable link = new Cuttable(transport(shell));
        Session session = open(link);
        session.undo("u", "echo undone >" + folder + "/undo", Map.of());
        session.serve(request("echo $$ >pid; exec sleep 600", LONG), session.newToken());
        Eventually.holds("the server", () -> folder.resolve("pid").toFile().length() > 0);
        link.cut().set(true);
        link.pipe().get().write(("+echo >" + folder + "/half\n").getBytes(UTF_8));
        link.pipe().get().close();
        Eventually.holds("the shell's end", session::isLost);
        assertThat(folder.resolve("undo")).hasContent("undone");
        assertThat(folder.resolve("half")).doesNotExist();
        assertThat(Eventually.isRunning(folder.resolve("pid"))).isFalse();
        assertThat(Path.of(session.workdir())).doesNotExist();
    }

    @Test
    void overACutLinkTheTargetKeepsItsOwnDeadlineAndLease() throws Exception {
        Cuttable link = new Cuttable(transport("dash"));
        Session session = open(link);
        session.undo("u", "echo undone >" + folder + "/undo", Map.of());
        session.start(request("echo $$ >pid; exec sleep 600", Duration.ofSeconds(2)), session.newToken(), true);
        Eventually.holds("the command", () -> folder.resolve("pid").toFile().length() > 0);
        link.cut().set(true);
        Eventually.holds("the deadline", () -> !Eventually.isRunning(folder.resolve("pid")));
        assertThat(folder.resolve("undo")).doesNotExist();
        Eventually.holds("the lease", session::isLost);
        assertThat(folder.resolve("undo")).hasContent("undone");
    }

    @Test
    void aShellThatDiesOrNeverStartsIsAValueAndNotAnError() throws Exception {
        Session session = open(transport("dash"));
        assertThat(run(session, "kill " + session.agentPid() + "; sleep 600").succeeded())
                .isFalse();
        Eventually.holds("the shell's end", session::isLost);
        assertThat(run(session, "true").ending()).isEqualTo(Completion.Ending.LOST);
        assertThat(session.close().confirmed()).isFalse();
        assertThatThrownBy(() -> open(new LocalTransport(List.of("sh", "-c", "echo This account is closed"))))
                .isInstanceOf(NoShellException.class)
                .hasMessageContaining("This account is closed");
    }

    @Test
    void aSilentCommandOutlastsTheLease() throws Exception {
        Session session = open(transport("dash"));
        assertThat(run(session, "sleep 17").succeeded()).isTrue();
        session.close();
    }

    @Property(tries = 200, seed = "1")
    void messagesAreFoundHoweverTheBytesAreSplit(@ForAll Random random) {
        StringBuilder output = new StringBuilder();
        List<String> messages = new ArrayList<>();
        Demultiplexer stream = new Demultiplexer("@mark", output::append, messages::add);
        byte[] bytes = "a@m@mark one 1\n@mar\n@@mark two\nb".getBytes(UTF_8);
        int at = 0;
        while (at < bytes.length) {
            int length = 1 + random.nextInt(bytes.length - at);
            stream.accept(bytes, at, length);
            at += length;
        }
        assertThat(output).hasToString("a@m@mar\n@b");
        assertThat(messages).containsExactly("one 1", "two");
    }

    @Test
    void anImagesFoldersGoBetweenTheUsersAndTheSystems() {
        assertThat(SearchPath.extend("/opt/own:/usr/bin:/bin", List.of("/musa", "/mpi", "/opt/own", "/sbin")))
                .isEqualTo("/opt/own:/musa:/mpi:/usr/bin:/bin:/sbin");
        assertThat(SearchPath.extend("", List.of("/musa"))).isEqualTo("/musa");
    }
}
