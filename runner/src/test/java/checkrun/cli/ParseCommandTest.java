package checkrun.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParseCommandTest {
    private static final String LINKS = "GPU 0  : MTT S5000  (UUID : 0)\n  Link 0: LINK UP\n  Link 1: LINK DOWN\n";

    @Test
    void printsFactsOrSaysWhyNot(@TempDir Path folder) {
        Cli cli = new Cli(folder);
        assertThat(cli.feed(LINKS, "parse", "mthreads-gmi/mtlink")
                        .exits(0)
                        .json()
                        .at("/gpus/0/links_down")
                        .asInt())
                .isEqualTo(1);
        assertThat(cli.run("parse", "regex", cli.file("f", LINKS), "--option", "pattern=Link (?P<n>\\d)")
                        .exits(0)
                        .json()
                        .findValuesAsText("n"))
                .containsExactly("0", "1");
        assertThat(cli.feed(LINKS, "parse", "lspci").exits(1).err()).contains("it lists no PCI function");
        assertThat(cli.feed("", "parse", "lines").exits(1).out()).isEmpty();
        assertThat(cli.run("parse", "lspic").exits(2).err()).contains("did you mean 'lspci'?");
        assertThat(cli.run("parse", "lspci", folder + "/absent").exits(2).err()).contains("no such file");
    }
}
