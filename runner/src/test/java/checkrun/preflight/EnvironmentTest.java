package checkrun.preflight;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Needs;
import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.input.Resources;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** environment.yaml on simulated nodes, with a real Python. */
class EnvironmentTest {
    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void anInstalledHyperAcc() {
        Needs.program("python3");
        cli = new Cli(folder);
        cli.file("job/hyperacc/__init__.py", "raise SystemExit('it must not be imported')");
    }

    private String host(String name, String faults, String variables, String script) {
        Map<String, String> env = Stream.of(variables.split(" "))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> entry.split("=", 2))
                .collect(toMap(entry -> entry[0], entry -> entry[1]));
        return new ObjectMapper()
                .valueToTree(Map.of(name, Map.of("simulate", faults, "launch_env", env, "entry_script", script)))
                .toString()
                .replaceAll("^.|.$", "");
    }

    private Ran play(List<String> hosts, String... flags) {
        String inventory = cli.file("hosts.yaml", "all: {hosts: {\n " + String.join(",\n ", hosts) + "}}");
        return cli.play(
                "environment.yaml",
                Stream.concat(Stream.of("-i", inventory, "--forks", "4"), Stream.of(flags))
                        .toArray(String[]::new));
    }

    @TestFactory
    Stream<DynamicTest> eachSettingIsJudgedRightly() {
        String script = cli.file("job/train.py", "import hyperacc.auto\nimport torch\n");
        List<String[]> rows = Resources.text("preflight/environment.csv")
                .lines()
                .skip(1)
                .map(line -> line.split(" *\\| *", 4))
                .toList();
        Ran ran = play(
                        IntStream.range(0, rows.size())
                                .mapToObj(i -> host(
                                        "n" + i,
                                        rows.get(i)[1],
                                        rows.get(i)[0],
                                        rows.get(i)[0].contains("HA_") ? script : ""))
                                .toList(),
                        "--stages",
                        "environment")
                .exits(1);
        return IntStream.range(0, rows.size())
                .mapToObj(i -> DynamicTest.dynamicTest(rows.get(i)[0], () -> {
                    assertThat(ran.findings("n" + i)).contains(rows.get(i)[3]).doesNotContain("could not be judged");
                    assertThat(ran.host("n" + i).at("/stages/environment").asText())
                            .as(ran.findings("n" + i))
                            .isEqualTo(rows.get(i)[2]);
                }));
    }

    @Test
    void theEntryScriptIsParsedAndNotRun() {
        cli.file("job/model.py", "import torch.nn");
        cli.file("job/config.py", "def later():\n    import torch");
        Map<String, String> scripts = Map.of(
                "'''\nimport torch\n'''\nimport os, config\nfrom hyperacc import auto\nimport torch\nopen('/ran', 'w')",
                        "",
                "def f():\n    import torch\ntry:\n    import hyperacc.auto\nexcept ImportError:\n    pass", "",
                "import os\nfrom torch import nn\nimport hyperacc.auto", "imports torch (line 2) before hyperacc.auto",
                "from model import Net\nimport hyperacc.auto", "imports torch (line 1) before",
                "# import hyperacc.auto\nimport hyperacc", "does not import hyperacc.auto",
                "import (", "was not checked");
        List<String> texts = List.copyOf(scripts.keySet());
        List<String> hosts = new ArrayList<>(IntStream.range(0, texts.size())
                .mapToObj(i ->
                        host("n" + i, "healthy", "HA_USE_SYNCBN=1", cli.file("job/it's $(" + i + ").py", texts.get(i))))
                .toList());
        hosts.add(host("bare", "healthy", "", cli.file("elsewhere/train.py", "import hyperacc.auto")));
        Ran ran = play(hosts, "--stages", "environment").exits(0);
        for (int i = 0; i < texts.size(); i++) {
            String expected = scripts.get(texts.get(i));
            assertThat(ran.findings("n" + i))
                    .as(texts.get(i))
                    .contains(expected)
                    .matches(found -> found.isEmpty() == expected.isEmpty());
        }
        assertThat(ran.findings("bare")).contains("the package hyperacc is not installed");
    }

    @Test
    void theEffectiveSettingsFollowTheMasterSwitches() {
        Ran ran = play(List.of(host(
                        "a",
                        "healthy",
                        "HA_USE_ALL_HOOKS=1 HA_DATALOADER_WORKERS=1",
                        cli.file("job/t.py", "import hyperacc.auto"))))
                .exits(0);
        assertThat(ran.result("hyperacc").at("/facts/hyperacc").toString())
                .contains(
                        "{\"setting\":\"HA_USE_COMPILE\",\"value\":\"1\",\"from\":\"HA_USE_ALL_HOOKS\",\"takes effect\":\"yes\"}",
                        "HA_COMPILE_BACKEND")
                .doesNotContain("HA_USE_THP");
    }

    @Test
    void sharedSettingsMustAgreeAndPerNodeOnesNeedNot() {
        String script = cli.file("job/t.py", "import hyperacc.auto");
        Ran ran = play(List.of(
                        host("a", "healthy", "NCCL_SOCKET_IFNAME=bond0 HA_USE_GC=1 HA_GC_MONITOR=false", script),
                        host("b", "nvidia", "NCCL_SOCKET_IFNAME=eth0 HA_LOG_LEVEL=DEBUG", script),
                        host("c", "no-accelerator", "NCCL_ALGO=Ring", script),
                        host("d", "healthy", "HA_USE_COMPILE=1", script)))
                .exits(1);
        assertThat(ran.findings("a") + ran.findings("b")).isEmpty();
        assertThat(ran.findings("c")).contains("NCCL_ALGO is Ring here, but not set on 3 of 4");
        assertThat(ran.findings("d")).contains("HA_USE_COMPILE is 1 here, but 0 on 3 of 4");
    }
}
