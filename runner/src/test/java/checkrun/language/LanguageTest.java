package checkrun.language;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Needs;
import checkrun.cli.Cli;
import checkrun.input.Problems;
import checkrun.input.Resources;
import checkrun.input.YamlReader;
import checkrun.record.Status;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LanguageTest {
    private static final Set<String> WORDING =
            Set.of("name", "say", "note", "advice", "expected", "observed", "what", "meaning", "action");
    private static final Set<String> CODE = Set.of("show", "register", "let", "env", "parse", "files", "metrics");

    private static Map<String, String> phrases(boolean ofReports) {
        return Resources.list("translations/zh").stream()
                .filter(file -> file.equals("reports.tsv") == ofReports)
                .flatMap(file -> Resources.text("translations/zh/" + file).lines())
                .map(line -> line.split("\t"))
                .collect(toMap(sides -> sides[0], sides -> sides[1]));
    }

    private static Stream<String> wording(String key, Object data) {
        if (data instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .filter(entry -> !CODE.contains(entry.getKey()))
                    .flatMap(entry -> wording(entry.getKey().toString(), entry.getValue()));
        }
        if (data instanceof List<?> items) {
            return items.stream().flatMap(item -> wording("", item));
        }
        return Stream.of(data.toString().strip())
                .filter(text -> WORDING.contains(key) && (!key.equals("name") || text.contains(" ")));
    }

    @Test
    void everyPhraseOfABuiltInCheckHasItsChinese() {
        Stream<String> english = Stream.of("library", "playbooks")
                .flatMap(folder -> Resources.list(folder).stream().map(file -> Resources.text(folder + "/" + file)))
                .flatMap(text -> wording(
                        "",
                        YamlReader.read("", text, new Problems()).orElseThrow().data()))
                .map(text -> text.replaceAll("(?s)(\\{\\{.*?}}(?!}))+", "{}"))
                .filter(Pattern.compile("[a-z]{2}").asPredicate());
        Set<String> known = phrases(false).keySet();
        assertThat(english.filter(text -> !known.contains(text))).isEmpty();
    }

    @Test
    void everyPhraseOfAReportHasItsChineseAndNoOtherIsKept() throws IOException {
        StringBuilder source = new StringBuilder();
        for (String folder : List.of("templates", "runner/src/main/java/checkrun/report")) {
            for (File file : Needs.CHECKOUT.resolve(folder).toFile().listFiles(File::isFile)) {
                source.append(Files.readString(file.toPath()));
            }
        }
        Set<String> known = phrases(true).keySet();
        assertThat(Pattern.compile("\\b(?:t|say)\\(\\s*\"([^\"]+)\"")
                        .matcher(source)
                        .results()
                        .map(call -> call.group(1)))
                .hasSizeGreaterThan(60)
                .allMatch(known::contains);
        assertThat(known)
                .containsAll(Stream.of(Status.values()).map(Status::label).toList())
                .allMatch(phrase -> source.indexOf("\"" + phrase + "\"") >= 0);
    }

    @Test
    void noTranslationNamesAHoleThatIsNotThere() {
        Stream.of(phrases(true), phrases(false))
                .flatMap(book -> book.entrySet().stream())
                .forEach(entry -> {
                    Phrase phrase = Phrase.of(entry.getKey(), entry.getValue());
                    assertThat(phrase.translated(
                                    Collections.nCopies(phrase.literals().size() - 1, "x"), text -> text))
                            .doesNotContain("{}");
                });
    }

    @ParameterizedTest
    @CsvSource({"LANG,zh_CN.UTF-8,ZH", "LC_ALL,zh_TW,ZH", "LANG,en_US.UTF-8,EN", "LANG,zha,EN", "CHECKRUN_LANG,zh,ZH"})
    void theLocaleChooses(String variable, String value, Language language) {
        assertThat(Language.of(Map.of(variable, value))).isEqualTo(language);
        assertThat(Language.of(Map.of("LANG", value, "LC_MESSAGES", "C"))).isEqualTo(Language.EN);
    }

    @Test
    void programsAndASitesOwnWordsAreLeftAlone(@TempDir Path folder) {
        Cli cli = new Cli(folder).with("LANG", "zh_CN.UTF-8");
        String playbook = cli.checks(
                "- {id: c, run: 'echo no such pool >&2; exit 2', expect: [{that: rc == 0, say: the pump is down}]}");
        assertThat(cli.run("play", playbook).exits(1).out())
                .contains("未就绪", "the pump is down", "命令的退出码为 2: no such pool");
        assertThat(cli.run("report", "--lang", "en").out()).contains("NOT READY");
        assertThat(cli.run("report", "-o", "json").out()).doesNotContainPattern("\\p{IsHan}");
    }
}
