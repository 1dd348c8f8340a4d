package checkrun.profiling.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import checkrun.profiling.activity.Clocks;
import checkrun.profiling.activity.Source;
import checkrun.profiling.capture.Workers;
import checkrun.profiling.file.JsonFile;
import checkrun.profiling.html.SinglePage;
import checkrun.profiling.output.Results;
import checkrun.profiling.verdict.Verdict;
import java.util.List;
import java.util.Map;

/** Writes the page, which needs no network, and the timelines for Perfetto. */
public final class Page {
    public static final String FILE = "slow_rank_report.html";
    public static final String TIMELINE = "slow_rank_timeline.json";

    private static final List<String> SCRIPTS = List.of("job.js", "views.js", "timelines.js", "page.js");

    private final Focus focus;
    private final Clocks clocks;
    private final Map<Integer, Excerpt> excerpts;

    public Page(Focus focus, Source source, Clocks clocks, Workers workers) {
        this.focus = focus;
        this.clocks = clocks;
        excerpts = focus.excerpts(source, clocks, workers);
    }

    public void write(Verdict verdict, Results results) {
        String page =
                SinglePage.of(Page.class, SCRIPTS, JsonFile.text(new PageData(focus, clocks).of(verdict, excerpts)));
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
}
