package checkrun.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Eventually;
import checkrun.Needs;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The wrapped command cannot tell that it was wrapped. The launcher runs under each common sh. */
class BecomingIT {
    private static final String WITNESS = """
        import os, sys
        def read(name): return open("/proc/self/" + name, "rb").read()
        print(os.getpid() == int(open("pid").read()), read("cmdline").split(b"\\0")[3:], sorted(read("environ").split(b"\\0")))
        print([line for line in read("status").split(b"\\n") if line[:6] in (b"SigBlk", b"SigIgn", b"Umask:")])
        print(sorted(os.listdir("/proc/self/fd")), read("task/%d/children" % os.getpid()), os.read(7, 99), sys.stdin.read())
        sys.exit(42)
        """;
    private static final String STARTER = """
        import os, signal, sys
        open("pid", "w").write(str(os.getpid()))
        for descriptor, text in ((0, b"typed"), (7, b"seven")):
            out, into = os.pipe()
            os.write(into, text)
            os.close(into)
            os.dup2(out, descriptor)
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
        signal.signal(signal.SIGUSR2, signal.SIG_IGN)
        env = {b"PATH": os.environb[b"PATH"], b"HOME": os.getcwdb(), b"LC_ALL": b"C", b"a.b": b"it's", b"raw": b"\\xff\\n$(x)",
               b"root": b"mine", b"java": b"mine", b"IFS": b"x", b"PWD": b"/stale", b"empty": b""}
        words = [b"\\xe6\\x98\\xbe\\xe5\\x8d\\xa1", b"", b"@x", b"--", b"--help", b"a b\\n", b"\\xff", b"*"]
        line = [os.fsencode(word) for word in sys.argv[1:] + [sys.executable, "-S", "witness.py"]]
        os.execvpe(line[0], line + words, env)
        """;

    @TempDir
    Path folder;

    private Ran start(String... before) {
        Cli files = new Cli(folder);
        files.file("witness.py", WITNESS);
        files.file("x", "--batch_detect");
        return Started.in(
                        folder,
                        Stream.concat(
                                        Stream.of(Needs.program("python3"), files.file("starter.py", STARTER)),
                                        Stream.of(before))
                                .toList())
                .finish();
    }

    @ParameterizedTest
    @ValueSource(strings = {"dash", "bash --posix", "busybox sh"})
    void processArgumentsEnvironmentSignalsAndDescriptorsAreTheSame(String shell) {
        Needs.program(shell.split(" ")[0]);
        String direct = start().exits(42).out();
        assertThat(direct).startsWith("True").contains("a.b=", "seven", "typed");
        Ran wrapped = start(Stream.concat(
                                Stream.of(shell.split(" ")),
                                Stream.of(Started.LAUNCHER, "preflight", "--skip-occupancy", "--"))
                        .toArray(String[]::new))
                .exits(42);
        assertThat(wrapped.out()).isEqualTo(direct);
        assertThat(wrapped.err()).contains("PASSED");
    }

    @Test
    void aCommandThatCannotRunEndsBeforeAnyCheck() {
        assertThat(Started.run(folder, Started.LAUNCHER, "preflight", "--", "no-such-program")
                        .exits(127)
                        .err())
                .contains("command not found");
        Started.run(folder, Started.LAUNCHER, "no-such-program").exits(127);
        Started.run(folder, Started.LAUNCHER, "preflight", new Cli(folder).file("plain", ""))
                .exits(126);
        assertThat(Started.run(folder, Started.LAUNCHER, "plya", "x.yaml")
                        .exits(2)
                        .err())
                .contains("did you mean 'play'");
        assertThat(Started.run(folder, Started.LAUNCHER, "pytrace").exits(2).err())
                .contains("checkrun trace");
        assertThat(folder.resolve("checkrun")).doesNotExist();
    }

    @Test
    void theJobsJavaOptionsDoNotBreakTheGate() {
        Started.run(
                        folder,
                        "env",
                        "JAVA_TOOL_OPTIONS=-Xmx1k",
                        Started.LAUNCHER,
                        "preflight",
                        "--skip-occupancy",
                        "--skip-consistency",
                        "--",
                        "true")
                .exits(0);
    }

    @Test
    void warnModeLaunchesEvenIfCheckrunBreaks() {
        assertThat(Path.of(new Cli(folder).file("broken/bin/java", "#!/bin/sh\nexit 1\n"))
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        String broken = "JAVA_HOME=" + folder.resolve("broken");
        assertThat(Started.run(folder, "env", broken, Started.LAUNCHER, "echo", "ran")
                        .exits(4)
                        .out())
                .isEmpty();
        assertThat(Started.run(
                                folder,
                                "env",
                                broken,
                                "HYPER_TRACE_PREFLIGHT_MODE=warn",
                                Started.LAUNCHER,
                                "echo",
                                "ran")
                        .exits(0)
                        .out())
                .isEqualTo("ran\n");
    }

    @Test
    void aSignalDuringTheGateLaunchesNothingAndLeavesNothing() {
        String playbook = new Cli(folder).checks("- {id: slow, run: 'echo $$ > pid; exec sleep 600'}");
        Started gate = Started.in(
                folder,
                List.of(
                        "env",
                        "CHECKRUN_PREFLIGHT_MODE=warn",
                        Started.LAUNCHER,
                        "preflight",
                        "--playbook",
                        playbook,
                        "touch",
                        "ran"));
        Eventually.holds("the check", () -> folder.resolve("pid").toFile().length() > 0);
        List<ProcessHandle> children = gate.process().children().toList();
        gate.signal("TERM");
        gate.finish().exits(143);
        assertThat(children).isNotEmpty().noneMatch(ProcessHandle::isAlive);
        Eventually.holds("the check's end", () -> !Eventually.isRunning(folder.resolve("pid")));
        assertThat(folder.resolve("ran")).doesNotExist();
    }
}
