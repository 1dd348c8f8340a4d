package checkrun.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.analysis.SyntheticJob;
import checkrun.record.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged checkrun analyze, and its page in real Chromium. */
class AnalysisPageIT extends InBrowser {
    @TempDir
    Path folder;

    @AfterEach
    void everyValueWasDrawn() {
        assertThat(browser.evaluate(
                                "/NaN|undefined|Infinity/.test([...document.querySelectorAll('section')].map(e => e.innerHTML))")
                        .asBoolean())
                .isFalse();
    }

    private Path open(SyntheticJob job, String form) {
        job.write(form, folder.resolve("a job?#%"));
        Started.run(folder, Started.LAUNCHER, "analyze", "-d", "a job?#%").exits(0);
        Path results = folder.resolve("a job?#%/cluster_analysis_output");
        browser.open(results.resolve("slow_rank_report.html").toString());
        return results;
    }

    private static String chosen(String select) {
        return browser.evaluate("document.querySelector(arguments[0]).selectedOptions[0].text", select)
                .asText();
    }

    @Test
    void itOpensOnTheCulpritAndFollowsTheWalkthrough() throws IOException {
        Path results = open(new SyntheticJob(1, 4, 2, 1).with(SyntheticJob.Fault.ONE_STALL, 0.5, 2), "db");
        assertThat(browser.visible("h1")).containsExactly("Slow: rank 2.");
        assertThat(List.of(chosen("#step"), chosen("#rank"), chosen("#group")))
                .containsExactly("11", "rank 2 on node-0", "exp, ranks 0-3");
        assertThat(browser.visible("#overview g[data-rank]")).hasSize(8);
        assertThat(browser.visible("#overview text.culprit")).hasSize(1);
        assertThat(browser.visible("#ranks td:first-child")).hasSize(4).first().isEqualTo("rank 2 on node-0");
        assertThat(chosen("#operator"))
                .startsWith(browser.visible("#operators td:first-child").get(0));
        assertThat(browser.visible("#across rect")).hasSize(4);
        assertThat(browser.visible("#timelines text.title"))
                .satisfiesExactly(
                        late -> assertThat(late).startsWith("rank 2 on node-0, came last"),
                        peer -> assertThat(peer).contains("waited"));
        assertThat(browser.visible("#timelines rect.compute")).isNotEmpty();
        assertThat(browser.visible("#matrix rect.link")).hasSize(4);
        assertThat(browser.visible("#pipeline rect.forward")).hasSize(4);

        List<String> axis = browser.visible("#timelines text.muted");
        browser.click("#zoom-in");
        assertThat(browser.visible("#timelines text.muted")).isNotEqualTo(axis);
        browser.click("#only-group");
        assertThat(browser.visible("#overview g[data-rank]")).hasSize(4);
        browser.click("#rank option[value='6']");
        assertThat(chosen("#group")).isEqualTo("exp, ranks 4-7");
        browser.click("#by-time");
        browser.click("#operators tbody tr");
        assertThat(chosen("#operator")).startsWith("hcom_receive");
        browser.click("#step option[value='0']");
        assertThat(browser.visible("#overview text.culprit")).isEmpty();
        browser.click(".finding button");
        assertThat(List.of(chosen("#step"), chosen("#rank"))).containsExactly("11", "rank 2 on node-0");

        String operator = chosen("#operator").split(",")[0];
        JsonNode trace = Json.read(Files.readString(results.resolve("slow_rank_timeline.json")), JsonNode.class);
        List<Long> ends = trace.get("traceEvents")
                .valueStream()
                .filter(event -> event.get("name").asText().equals(operator))
                .map(event -> Math.round(
                        10 * (event.get("ts").asDouble() + event.get("dur").asDouble())))
                .toList();
        assertThat(ends).hasSize(2).containsOnly(ends.get(0));
    }

    @Test
    void theCulpritStandsBesideTheRankThatWaitedLongest() throws IOException {
        Path results = open(new SyntheticJob(1, 8, 1, 1).with(SyntheticJob.Fault.ONE_STALL, 0.5, 2), "db");
        List<String> shortestFirst = browser.visible("#across text").stream()
                .filter(label -> label.startsWith("rank"))
                .toList();
        String fastest = shortestFirst.get(shortestFirst.size() - 1).split(":")[0];
        assertThat(browser.visible("#timelines text.title").get(1)).startsWith(fastest);
        browser.click(".finding button");
        assertThat(browser.visible("#timelines text.title").get(1)).startsWith(fastest);
        assertThat(Files.readString(results.resolve("slow_rank_timeline.json"))).contains(fastest.split(" on ")[0]);
    }

    @Test
    void aSlowLinkIsRed() {
        open(new SyntheticJob(1, 4, 1, 1).with(SyntheticJob.Fault.LINK, 0.5, 2), "text");
        assertThat(browser.visible("#matrix rect.weak")).hasSize(2);
    }

    @Test
    void namesFromProfilesStayText() {
        String name = "</script><img src=x onerror=alert(1)>@script@$1";
        open(new SyntheticJob(1, 2, 1, 1).named(name, name).with(SyntheticJob.Fault.COMPUTE, 0.5, 1), "kineto");
        assertThat(browser.visible(".finding h3").get(0)).contains(name);
        assertThat(browser.visible(".finding code").get(0)).doesNotContain("script");
        assertThat(browser.visible("img")).isEmpty();
    }

    @Test
    void oneRankStillGetsAPage() {
        open(new SyntheticJob(1, 1, 1, 1), "kineto");
        assertThat(browser.visible("#gaps li").get(0)).startsWith("One rank has nobody");
        assertThat(browser.visible("#overview g[data-rank]")).hasSize(1);
    }
}
