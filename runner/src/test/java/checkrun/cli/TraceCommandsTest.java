package checkrun.cli;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.profiling.trace.Settings;
import checkrun.profiling.trace.record.OutputMode;
import checkrun.profiling.trace.record.Probe;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What checkrun trace does without a process to trace. */
class TraceCommandsTest {
    @TempDir
    Path folder;

    private Settings written(Cli cli) {
        return Settings.DEFAULT.with(folder, cli.read("trace.json"));
    }

    @Test
    void initWritesTheDefaultsAndReplacesNothing() {
        Cli cli = new Cli(folder);
        cli.run("trace", "init", cli.path("trace.json")).exits(0);
        assertThat(written(cli)).isEqualTo(Settings.DEFAULT);
        assertThat(cli.run("trace", "init", cli.path("trace.json")).exits(2).err())
                .contains("is there already");
    }

    @Test
    void initAsksUntilAnAnswerFits() {
        Cli cli = new Cli(folder).onTerminal();
        assertThat(cli.feed("soon\n30\nn\nY\n\n\n\nhybrid\nyes\n", "trace", "init", cli.path("trace.json"))
                        .exits(0)
                        .err())
                .contains("expected 1 to 3600 seconds");
        assertThat(written(cli))
                .isEqualTo(new Settings(30, List.of(), Set.of(Probe.CPU), 200, OutputMode.HYBRID, true, 1000, null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"duraton": 5}              | -t 1               | duraton: there is no such key
            {"gc": "yes"}               | -t 1               | gc: expected true or false
            {"gc": true, "gc": false}   | -t 1               | Duplicate field 'gc'
            {"pids": [0]}               | -t 1               | pids: expected process ids
            [1]                         | -t 1               | expected one JSON object
            {"duration": 5              | -t 1               | cut off
            {"pystack": false}          | -t 1               | every probe is off
            {"gc": true, "pystack": false} | --no-gc         | every probe is off
            {}                          | -t 0               | --duration: expected 1 to 3600 seconds
            {}                          | -p 1;ls            | --pid: expected process ids
            {}                          | --pid=             | --pid: expected process ids
            {}                          | --output-mode all  | --output-mode: expected full, detect or hybrid
            {}                          | -i demo.yaml       | simulated nodes
            """)
    void wrongSettingsAreExplained(String config, String flags, String message) {
        Cli cli = new Cli(folder);
        assertThat(cli.run(("trace run -c " + cli.file("c.json", config) + " " + flags).split(" "))
                        .exits(2)
                        .err())
                .contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            words                                                                  | 2 | not valid JSON
            {"a": 1}                                                               | 2 | holds no events
            {"traceEvents": [], "otherData": {"checkrun": {"format": 2}}}          | 2 | a later checkrun wrote it
            {"traceEvents": [], "otherData": {"checkrun": {"format": 1}}}          | 2 | damaged
            [{"ph": "X", "cat": "kernel", "name": "k", "ts": 1, "dur": 2}, {"ph":  | 0 | cut off
            """)
    void aTraceThatIsNotWholeIsExplained(String text, int code, String message) {
        Cli cli = new Cli(folder);
        assertThat(cli.run("trace", "report", cli.file("t.json", text))
                        .exits(code)
                        .err())
                .contains("t.json", message);
    }
}
