package checkrun.faults;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.language.Language;
import checkrun.record.RunRecord;
import checkrun.record.Verdict;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** What must hold for any run of a built-in playbook, whatever its faults. */
public final class Afterwards {

    private static final Pattern CHINESE = Pattern.compile("\\p{IsHan}");

    private Afterwards() {}

    public static Stream<DynamicTest> of(Cli cli, Ran ran) {
        String record = ran.record().toString();
        return Stream.of(
                DynamicTest.dynamicTest(
                        "it replays",
                        () -> assertThat(results(
                                        cli.run("replay", record, "-o", "json").exits(ran.code())))
                                .containsExactlyElementsOf(results(ran))),
                DynamicTest.dynamicTest(
                        "masked, it replays",
                        () -> assertThat(cli.run("report", record, "--bundle", cli.path("masked.zip"), "--mask")
                                        .exits(0)
                                        .err())
                                .doesNotContain("warning")),
                DynamicTest.dynamicTest(
                        "it reads in Chinese",
                        () -> assertThat(prose(ran.record())).allMatch(CHINESE.asPredicate(), "is Chinese")));
    }

    /** Without what is a matter of timing. */
    public static List<String> results(Ran ran) {
        return ran.results(null, null).stream()
                .map(result -> ((ObjectNode) result).without("duration_ms").toString())
                .toList();
    }

    private static List<String> prose(Path record) throws IOException {
        return Language.ZH.translate(Verdict.of(RunRecord.read(record))).results().stream()
                .flatMap(result -> Stream.of(
                        Stream.of(result.name()),
                        result.notes().stream(),
                        result.findings().stream()
                                .flatMap(finding -> Stream.of(finding.message(), result.adviceFor(finding)))))
                .flatMap(texts -> texts)
                .filter(text -> text != null)
                .distinct()
                .toList();
    }
}
