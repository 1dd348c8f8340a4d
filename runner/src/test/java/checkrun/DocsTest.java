package checkrun;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.input.BadInputException;
import checkrun.input.Problems;
import checkrun.input.Resources;
import checkrun.input.Source;
import checkrun.playbook.Check;
import checkrun.playbook.Playbook;
import checkrun.playbook.load.PlaybookLoader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocsTest {
    private static String page(String name) throws IOException {
        return Files.readString(Needs.CHECKOUT.resolve("docs").resolve(name));
    }

    @Test
    void theFirstPlaybookPassesAndCanFail(@TempDir Path folder) throws IOException {
        Cli cli = new Cli(folder);
        String playbook = cli.file("p.yaml", page("playbooks.md").split("```(yaml)?")[1]);
        cli.play(playbook, "-e", "min_free_gb=0").exits(0);
        assertThat(cli.play(playbook, "-e", "min_free_gb=1000000").exits(1).findings(null))
                .contains("/dev/shm | /dev/shm has only");
    }

    @ParameterizedTest
    @MethodSource("playbooks")
    void theManualNamesEveryCheckAndVariable(String builtIn) throws IOException, BadInputException {
        Problems problems = new Problems();
        Playbook playbook =
                PlaybookLoader.load(Source.builtIn("playbooks", builtIn).orElseThrow(), List.of(), problems);
        problems.throwIfAny();
        Stream<String> unbound = playbook.checks()
                .flatMap(check -> check.params().keySet().stream()
                        .filter(name -> !check.with().containsKey(name)));
        Stream<String> names = Stream.of(playbook.checks().map(Check::id), playbook.vars().keySet().stream(), unbound)
                .flatMap(each -> each);
        StringBuilder manual = new StringBuilder();
        for (File file : Needs.CHECKOUT.resolve("docs").toFile().listFiles((folder, name) -> name.endsWith(".md"))) {
            manual.append(page(file.getName()));
        }
        assertThat(names.distinct().filter(name -> manual.indexOf("`" + name + "`") < 0))
                .isEmpty();
    }

    static Stream<String> playbooks() {
        return Resources.list("playbooks").stream().filter(name -> !name.contains("/"));
    }
}
