package checkrun.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import checkrun.Needs;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.text.ShellWords;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Simulated nodes on which some tools print real captures, or a test's own text. */
final class Captured {
    private final Path folder;
    private final Cli cli;
    private final List<String> hosts = new ArrayList<>();

    Captured(Path folder) {
        this.folder = folder;
        this.cli = new Cli(folder);
    }

    /** A shell command that prints a capture. The test is skipped without a corpus. */
    static String cat(String capture) {
        String corpus = System.getProperty("corpus", "");
        assumeTrue(!corpus.isEmpty(), "pass -Dcorpus=DIR");
        Path file = Needs.CHECKOUT.resolve(corpus).resolve("captures").resolve(capture);
        assertThat(file).exists();
        return "cat " + ShellWords.word(file.toString());
    }

    /**
     * @param node its faults, then any variables
     * @param tools a script for each program to replace; in it, {@code simulated "$@"} calls the usual stand-in
     */
    Captured host(String name, String node, Map<String, String> tools) {
        tools.forEach((tool, script) -> new File(cli.file(
                        name + "/" + tool,
                        "#!/bin/sh\nsimulated() { PATH=${PATH#*:} " + tool + " \"$@\"; }\n" + script + "\n"))
                .setExecutable(true));
        hosts.add(name + " " + node + " simulate_tools=" + folder.resolve(name));
        return this;
    }

    Ran play(String playbook, String checks) {
        return cli.play(
                playbook,
                "--checks",
                checks,
                "--keep-going",
                "--forks",
                "4",
                "-i",
                cli.simulated(hosts.toArray(String[]::new)));
    }
}
