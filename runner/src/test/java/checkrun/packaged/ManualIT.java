package checkrun.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Eventually;
import checkrun.Needs;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual's walk-through and the CI examples, run as they are written. */
class ManualIT {
    @TempDir
    Path folder;

    private Ran shell(String script) {
        return Started.run(folder, "bash", "-ec", "PATH=$0:$PATH; exec 2>&1\n" + script, Needs.CHECKOUT.toString());
    }

    @Test
    void aNewcomerAddsACheck() throws IOException {
        Matcher blocks = Pattern.compile("(?s)```(\\w+)\n(.*?)```")
                .matcher(Files.readString(Needs.CHECKOUT.resolve("docs/first-check.md")));
        String printed = "";
        int seen = 0;
        while (blocks.find()) {
            if (blocks.group(1).equals("sh")) {
                printed = shell(blocks.group(2)).exits(0).out();
            } else {
                assertThat(printed).contains(blocks.group(2).lines().toList());
                seen++;
            }
        }
        assertThat(seen).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"github-actions.yml", "gitlab-ci.yml", "Jenkinsfile"})
    void aPipelinesScriptIsTheGate(String example) throws IOException {
        String text = Files.readString(Needs.CHECKOUT.resolve("examples/ci/" + example));
        String script = "GITHUB_STEP_SUMMARY=summary.md\n"
                + Pattern.compile("(?m)^ *mkdir .*\n(.*\\\\\n)*.*")
                        .matcher(text)
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group();
        Cli cli = new Cli(folder);
        cli.file("site.yaml", "stages: [{id: s, checks: [{use: musa/idle}, {use: musa/mtlink}]}]");
        cli.file("waivers.yaml", "waivers: []");
        cli.simulated("a healthy", "b busy");
        shell(script).exits(0);
        assertThat(cli.read("reports/ready.txt")).endsWith("\na\n");

        cli.simulated("a healthy", "b link-down");
        shell("rm -r reports\n" + script).exits(1);
        assertThat(cli.read("reports/checkrun.xml")).contains("<failure");
    }

    @Test
    void anInterruptedRunWritesItsReportsInTheLocalesLanguage() {
        Cli cli = new Cli(folder);
        cli.file("ready.txt", "yesterday\n");
        String playbook = cli.checks("- {id: env, run: env}\n- {id: c, run: touch started; sleep 60}");
        Started run = Started.in(
                folder,
                List.of(
                        "env",
                        "-u",
                        "LC_ALL",
                        "LANG=zh_CN.NONE",
                        "CHECKRUN_NOTIFY_KEY=s3cr3t",
                        Started.LAUNCHER,
                        "play",
                        playbook,
                        "--report",
                        "hostfile=ready.txt",
                        "--report",
                        "html=r.html"));
        Eventually.holds("the command", () -> Files.exists(folder.resolve("started")));
        run.signal("TERM");
        assertThat(run.finish().exits(143).out()).contains("未完成");
        assertThat(cli.read("ready.txt")).isEmpty();
        assertThat(cli.read("r.html")).contains("<h1>未完成");
        assertThat(shell("cat checkrun/runs/*/evidence.jsonl").out())
                .contains("PATH=")
                .doesNotContain("s3cr3t");
    }
}
