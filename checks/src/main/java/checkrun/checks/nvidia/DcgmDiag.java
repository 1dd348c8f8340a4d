package checkrun.checks.nvidia;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code dcgmi diag} of DCGM 2 to 4, as JSON or as a table. */
public record DcgmDiag(List<Result> results, @Nullable String error) {
    private static final Pattern NUMBER = Pattern.compile("(\\d+)");
    private static final Pattern GFLOPS = Pattern.compile("(\\d+(?:\\.\\d+)?) gigaflops");
    private static final Pattern CATEGORY = Pattern.compile("^[|+]-+ +(\\w+) +-");
    private static final Pattern ROW = Pattern.compile("^\\|([^|]*)\\|(.*)\\|$");
    private static final Pattern VERDICT =
            Pattern.compile("^(?:GPU ?(\\d+): *)?(Pass|Fail|Warn|Skip|Not Run)(?:$| - (.*))");

    /**
     * @param gpus empty where the result is for the whole node
     * @param status in lower case: pass, fail, warn, skip and so on
     */
    public record Result(
            String category,
            String test,
            List<Long> gpus,
            String status,
            String message,
            @Nullable Double gflops) {}

    public static DcgmDiag parse(String text) throws UnreadableException {
        DcgmDiag diag =
                text.contains("\"DCGM") && text.contains("{") ? json(text.substring(text.indexOf('{'))) : table(text);
        if (diag.results().isEmpty() && diag.error() == null) {
            throw new UnreadableException("it has no test result");
        }
        return diag;
    }

    private static DcgmDiag json(String text) throws UnreadableException {
        JsonNode root;
        try {
            root = new ObjectMapper().readTree(text);
        } catch (JsonProcessingException e) {
            throw new UnreadableException("the JSON is malformed or cut off");
        }
        List<Result> results = new ArrayList<>();
        for (JsonNode category : root.findPath("test_categories")) {
            for (JsonNode test : category.path("tests")) {
                Stream.concat(test.path("results").valueStream(), Stream.ofNullable(test.get("test_summary")))
                        .forEach(result -> results.add(result(
                                category.path("category").asText(),
                                test.path("name").asText(),
                                result)));
            }
        }
        return new DcgmDiag(results, Text.stated(root.findPath("runtime_error").asText()));
    }

    private static Result result(String category, String test, JsonNode result) {
        String ids = Stream.of("gpu_id", "gpu_ids", "entity_id")
                .map(key -> result.path(key).asText())
                .collect(joining(" "));
        JsonNode warnings = result.path("warnings");
        return new Result(
                category,
                test,
                result.path("entity_group").asText("GPU").equals("GPU") ? numbers(ids) : List.of(),
                result.path("status").asText("unstated").toLowerCase(Locale.ROOT),
                warnings.isArray()
                        ? warnings.valueStream()
                                .map(one -> one.path("warning").asText(one.asText()))
                                .collect(joining(" "))
                        : warnings.asText(),
                Text.decimal(GFLOPS, result.path("info").toString()));
    }

    private static DcgmDiag table(String text) {
        List<Result> results = new ArrayList<>();
        for (Text.Section category : Text.sections(Text.lines(text), CATEGORY)) {
            String test = "";
            for (Text.Section row : Text.sections(category.lines(), ROW)) {
                String label = row.heading().group(1).strip();
                Matcher verdict = VERDICT.matcher(row.heading().group(2).strip());
                if (verdict.find()) {
                    test = label.isEmpty() ? test : label;
                    List<Long> gpus =
                            numbers(requireNonNullElse(verdict.group(1), requireNonNullElse(verdict.group(3), "")));
                    results.add(new Result(
                            category.heading().group(1),
                            test,
                            gpus,
                            verdict.group(2).toLowerCase(Locale.ROOT),
                            "",
                            null));
                }
            }
        }
        if (!text.strip().endsWith("-+")) {
            return new DcgmDiag(results, results.isEmpty() ? null : "the table is cut off");
        }
        return new DcgmDiag(results, null);
    }

    private static List<Long> numbers(String text) {
        return NUMBER.matcher(text)
                .results()
                .map(number -> Long.valueOf(number.group()))
                .toList();
    }
}
