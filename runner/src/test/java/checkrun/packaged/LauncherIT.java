package checkrun.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Eventually;
import checkrun.Needs;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.record.RunRecord;
import checkrun.record.Status;
import checkrun.record.Verdict;
import checkrun.text.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher and the packaged jar, as a user starts them. */
class LauncherIT {
    @TempDir
    Path folder;

    @Test
    void theDemosRunThroughASymlinkFromAnotherFolderAndLeaveNothing() throws IOException {
        String link = Files.createSymbolicLink(folder.resolve("my checkrun"), Path.of(Started.LAUNCHER))
                .toString();
        Path temporary = Files.createDirectory(folder.resolve("temp dir"));
        Ran good = Started.run(
                        folder,
                        "env",
                        "TMPDIR=" + temporary,
                        link,
                        "play",
                        "preflight.yaml",
                        "-i",
                        "inventories/demo.yaml")
                .exits(0);
        assertThat(good.out()).endsWith("READY (simulated): both hosts passed.\n");
        Started.run(
                        folder,
                        "env",
                        "TMPDIR=" + temporary,
                        link,
                        "play",
                        "preflight.yaml",
                        "-i",
                        "inventories/demo-faulty.yaml")
                .exits(1);
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void aUsersSmallHeapDoesNotClashWithTheLaunchersSizes() {
        Started.run(folder, "env", "JAVA_TOOL_OPTIONS=-Xmx96m", Started.LAUNCHER, "--version")
                .exits(0);
    }

    @Test
    void aJvmThatCannotStartIsNotAFailedCheck() {
        assertThat(Started.run(folder, "env", "JAVA_TOOL_OPTIONS=-Xmx1k", Started.LAUNCHER, "--version")
                        .exits(4)
                        .err())
                .contains("could not start");
        Started.run(folder, "env", "JAVA_HOME=" + folder, Started.LAUNCHER, "--version")
                .exits(4);
    }

    @Test
    void chineseSurvivesAnAsciiLocale() {
        Cli files = new Cli(folder);
        files.checks("- {id: c, run: 'echo {{ word }}', expect: [{that: stdout == '', say: '{{ stdout }}'}]}");
        String script = files.file(
                "run.sh",
                "cp playbook.yaml 检查.yaml; LC_ALL=C \"$1\" play 检查.yaml -e word=显卡; s=$?; rm 检查.yaml; exit $s");
        assertThat(Started.run(folder, "sh", script, Started.LAUNCHER).exits(1).out())
                .contains("- 显卡");
    }

    @ParameterizedTest
    @CsvSource({"INT, 130", "TERM, 143", "KILL, 137"})
    void howeverItIsEndedNothingIsLeftAndTheRecordOpens(String signal, int code) throws IOException {
        String playbook = new Cli(folder).checks("""
                - {id: a, run: 'true', undo: touch undone}
                - {id: b, run: 'echo {{ workdir }} > work; echo $$ > pid; exec sleep 600', timeout: 10m}
                - {id: c, run: 'true'}
                """);
        // A test runner in the background ignores SIGINT, and would pass that on.
        Started run = Started.in(
                folder,
                List.of(
                        "env",
                        "--default-signal=INT",
                        Started.LAUNCHER,
                        "play",
                        playbook,
                        "--report",
                        "json=report.json"));
        Eventually.holds("the command", () -> folder.resolve("pid").toFile().length() > 0);
        run.signal(signal);
        Ran ran = run.finish().exits(code);
        Path work = Path.of(Files.readString(folder.resolve("work")).strip());
        Eventually.within(30, "the clean-up", () -> !Files.exists(work));
        assertThat(Eventually.isRunning(folder.resolve("pid"))).isFalse();
        assertThat(folder.resolve("undone")).exists();
        Verdict verdict = Verdict.of(RunRecord.read(
                folder.resolve("checkrun/runs").toFile().listFiles()[0].toPath()));
        assertThat(verdict.complete()).isFalse();
        assertThat(verdict.results().get(0).status()).isEqualTo(Status.PASSED);
        assertThat(verdict.hosts().get(0).ready()).isFalse();
        if (!signal.equals("KILL")) {
            assertThat(ran.out()).contains("INCOMPLETE");
            assertThat(Files.readString(folder.resolve("report.json"))).contains("\"complete\": false");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "1"})
    void aTerminalShowsLiveProgressAndHonoursNoColor(String noColor) {
        String tmux = Needs.program("tmux");
        Cli files = new Cli(folder);
        files.checks("- {id: waiting, run: 'until [ -e go ]; do sleep 0.1; done'}");
        String command =
                "NO_COLOR=" + noColor + " " + ShellWords.word(Started.LAUNCHER) + " play playbook.yaml; sleep 600";
        Supplier<String> screen = () -> Started.run(folder, tmux, "-S", "tmux", "capture-pane", "-p", "-e")
                .out();
        Started.run(
                        folder,
                        tmux,
                        "-S",
                        "tmux",
                        "-f",
                        "/dev/null",
                        "new-session",
                        "-d",
                        "-x",
                        "120",
                        "sh",
                        "-c",
                        command)
                .exits(0);
        try {
            Eventually.holds("the live grid", () -> screen.get().matches("(?s).*localhost +running +\\d+s waiting.*"));
            files.file("go", "");
            Eventually.holds("the verdict", () -> screen.get().contains("READY"));
            assertThat(screen.get()).doesNotContain("running");
            assertThat(screen.get().contains("\033[32m")).isEqualTo(noColor.isEmpty());
        } finally {
            Started.run(folder, tmux, "-S", "tmux", "kill-server");
        }
    }
}
