package checkrun.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Needs;
import checkrun.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The report of a trace in real Chromium. */
class TracePageIT extends InBrowser {
    @TempDir
    static Path folder;

    @AfterEach
    void everyValueWasDrawn() {
        assertThat(browser.evaluate(
                                "/NaN|undefined|Infinity|object HTML/.test(document.querySelector('main').innerHTML)")
                        .asBoolean())
                .isFalse();
    }

    private static void open(String trace) {
        Cli cli = new Cli(folder);
        cli.run("trace", "report", trace, "-o", cli.path("page.html")).exits(0);
        browser.open(cli.path("page.html"));
    }

    /** It is what the first release stored, and every later one must open it. */
    @Test
    void aStoredTraceLeadsWithItsFindingAndFillsEveryView() {
        open(Needs.CHECKOUT
                .resolve("runner/src/test/resources/trace/format-1.json.gz")
                .toString());
        assertThat(browser.visible("h1").get(0)).contains("Rank 1", "is stuck in write_checkpoint");
        assertThat(browser.visible("section h2")).hasSize(16);
        assertThat(browser.visible("section .empty")).isEmpty();
        assertThat(browser.visible("#losses li")).anyMatch(line -> line.matches("--gpu: \\d+ lost, \\d+ kept"));
        assertThat(browser.visible("#ranks td:first-child").get(0)).startsWith("rank 1");

        int frames = browser.visible("#flame rect").size();
        browser.click("#flame rect:nth-of-type(2)");
        assertThat(browser.visible("#flame rect").size()).isBetween(3, frames - 1);
        List<String> axis = browser.visible("#timeline text.muted");
        browser.click("#zoom-in");
        assertThat(browser.visible("#timeline text.muted")).isNotEqualTo(axis);
        browser.click(".finding button");
        assertThat(browser.visible("#threads td:nth-child(2)"))
                .isNotEmpty()
                .allMatch(name -> name.startsWith("rank 1"));
    }

    @Test
    void anEmptyViewNamesItsProbeAndNamesStayText() {
        String name = "</script><img src=x onerror=alert(1)>";
        open(new Cli(folder)
                .file(
                        "other.json",
                        "[{\"ph\": \"X\", \"cat\": \"kernel\", \"name\": \"" + name
                                + "\", \"pid\": \"a\", \"tid\": 1, \"ts\": 5, \"dur\": 9}]"));
        assertThat(browser.visible("#kernels td:first-child")).containsExactly(name);
        assertThat(browser.visible("img")).isEmpty();
        assertThat(browser.visible("#gc .empty")).containsExactly("No data. --gc fills this view.");
        assertThat(browser.visible("#calls .empty")).containsExactly("No data. --cuda-api fills this view.");
    }
}
