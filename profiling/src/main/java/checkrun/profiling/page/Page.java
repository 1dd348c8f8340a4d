package checkrun.profiling.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import checkrun.profiling.activity.Clocks;
import checkrun.profiling.activity.Source;
import checkrun.profiling.capture.Workers;
import checkrun.profiling.file.JsonFile;
import checkrun.profiling.file.Resource;
import checkrun.profiling.output.Results;
import checkrun.profiling.verdict.Verdict;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the page, which needs no network, and the timelines for Perfetto. */
public final class Page {
    public static final String FILE = "slow_rank_report.html";
    public static final String TIMELINE = "slow_rank_timeline.json";

    private static final List<String> SCRIPTS = List.of("drawing.js", "views.js", "timelines.js", "page.js");

    private final Focus focus;
    private final Clocks clocks;
    private final Map<Integer, Excerpt> excerpts;

    public Page(Focus focus, Source source, Clocks clocks, Workers workers) {
        this.focus = focus;
        this.clocks = clocks;
        excerpts = focus.excerpts(source, clocks, workers);
    }

    public void write(Verdict verdict, Results results) {
        // One module, so that the parts share their names as if they had imported them.
        String script = SCRIPTS.stream()
                .map(name -> Resource.text(Page.class, name))
                .collect(joining())
                .replaceAll("(?m)^import [^;]*;\n", "")
                .replaceAll("(?m)^export ", "");
        // No name from a profile can then close the element that holds it.
        String data =
                JsonFile.text(new PageData(focus, clocks).of(verdict, excerpts)).replace("<", "\\u003c");
        Map<String, String> parts = Map.of(
                "hash", hash(script), "style", Resource.text(Page.class, "page.css"), "data", data, "script", script);
        String page = Pattern.compile("@(hash|style|data|script)@")
                .matcher(Resource.text(Page.class, "page.html"))
                .replaceAll(part -> Matcher.quoteReplacement(parts.get(part.group(1))));
        results.drafts().append(results.folder().resolve(FILE), out -> out.write(page.getBytes(UTF_8)));
        results.drafts().outdate(results.folder().resolve(TIMELINE));
        focus.scenes().stream()
                .findFirst()
                .ifPresent(scene -> results.drafts()
                        .append(
                                results.folder().resolve(TIMELINE),
                                out -> out.write(JsonFile.text(Perfetto.of(scene, excerpts))
                                        .getBytes(UTF_8))));
    }

    private static String hash(String script) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
