package checkrun;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.input.BadInputException;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.playbook.Check;
import checkrun.playbook.Playbook;
import checkrun.playbook.load.PlaybookLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

    @Test
    void theChecklistsPageNamesEveryCheckAndVariable() throws IOException, BadInputException {
        Problems problems = new Problems();
        Playbook playbook =
                PlaybookLoader.load(Source.builtIn("playbooks", "preflight").orElseThrow(), List.of(), problems);
        problems.throwIfAny();
        Stream<String> unbound = playbook.checks()
                .flatMap(check -> check.params().keySet().stream()
                        .filter(name -> !check.with().containsKey(name)));
        Stream<String> names = Stream.of(playbook.checks().map(Check::id), playbook.vars().keySet().stream(), unbound)
                .flatMap(each -> each);
        assertThat(page("checklist.md"))
                .contains(names.map(name -> "`" + name + "`").toList());
    }
}
