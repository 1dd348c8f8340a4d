package checkrun.cli;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Needs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManualsCommandsTest {
    static Stream<String> commands() throws IOException {
        List<File> pages = new ArrayList<>(
                List.of(Needs.CHECKOUT.resolve("docs").toFile().listFiles((folder, name) -> name.endsWith(".md"))));
        pages.add(Needs.CHECKOUT.resolve("README.md").toFile());
        List<String> lines = new ArrayList<>();
        for (File page : pages) {
            Pattern.compile("(?s)```sh\n(.*?)```")
                    .matcher(Files.readString(page.toPath()))
                    .results()
                    .forEach(block -> lines.addAll(
                            block.group(1).replace("\\\n", " ").lines().toList()));
        }
        return lines.stream()
                .filter(line -> line.matches("(\\./)?checkrun .*"))
                .map(line -> line.replaceFirst("\\S+ ", "").replaceFirst(" +[#|>].*", ""))
                .distinct();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandLineInTheManualParses(String line) {
        String[] words = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|\\S)+")
                .matcher(line)
                .results()
                .map(word -> word.group())
                .toArray(String[]::new);
        picocli.CommandLine commands = Main.described(Console.ofProcess(), null)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true);
        boolean launches = words[0].matches("python3?|torchrun");
        assertThat(launches || commands.parseArgs(words).unmatched().isEmpty()).isTrue();
    }
}
