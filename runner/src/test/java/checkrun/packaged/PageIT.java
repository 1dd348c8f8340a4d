package checkrun.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Eventually;
import checkrun.cli.Cli;
import checkrun.report.Fleets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The HTML report in real Chromium. */
class PageIT extends InBrowser {
    @TempDir
    static Path folder;

    private static Path show(String run, String language) {
        Cli cli = new Cli(folder);
        cli.run("report", run, "--lang", language, "--report", "html=" + cli.path("page.html"))
                .exits(0);
        browser.emulate("screen", "light");
        browser.open(cli.path("page.html"));
        return folder.resolve("page.html");
    }

    @Test
    void itLeadsFromTheVerdictToTheRawOutput() {
        show(Fleets.faulty(), "en");
        assertThat(browser.evaluate("document.body.innerText").asText()).startsWith("NOT READY (simulated)");
        assertThat(browser.visible("#links td.failed")).containsExactly("✕ 12/14");
        assertThat(browser.visible("#cards tr[data-host=gpu-05] td"))
                .containsExactly("✓", "✓", "✓", "✓", "✓", "✓", "✕", "✓");
        assertThat(browser.visible("#sizes figcaption b")).containsExactly("alltoall", "allreduce", "pair-allreduce");
        assertThat(browser.visible("#spread svg")).hasSize(3);

        browser.click("#hosts tr[data-host=gpu-02]");
        assertThat(browser.visible(".cause > summary"))
                .singleElement()
                .asString()
                .contains("1 host: GPU 3 has 2 links down");
        browser.click(".cause:not([hidden]) .output summary");
        assertThat(String.join("\n", browser.visible(".cause")))
                .contains("mthreads-gmi mtlink -s", "LINK UP", "reseat the card");

        browser.type("#search", "pcie link of");
        assertThat(browser.visible("#hosts tbody th")).containsExactly("gpu-05");
        browser.type("#search", "no such words");
        assertThat(browser.visible("#nothing")).hasSize(1);
        browser.type("#search", "");
        browser.click("[data-filter=in-use]");
        assertThat(browser.visible("#hosts tbody th")).containsExactly("gpu-03");
    }

    @Test
    void itIsLightDarkOrForPaperInEitherLanguage() {
        show(Fleets.faulty(), "zh");
        assertThat(browser.visible("h1")).containsExactly("未就绪（模拟）");
        Supplier<String> background = () -> browser.evaluate("getComputedStyle(document.body).backgroundColor")
                .asText();
        assertThat(background.get()).isEqualTo("rgb(255, 255, 255)");
        browser.emulate("screen", "dark");
        Eventually.holds("the dark theme", () -> background.get().equals("rgb(17, 21, 27)"));
        browser.emulate("print", "dark");
        assertThat(background.get()).isEqualTo("rgb(255, 255, 255)");
        assertThat(browser.visible("nav")).isEmpty();
    }

    @Test
    void aHostsOutputStaysText() {
        show(Fleets.hostile(new Cli(folder)), "en");
        browser.click(".output summary");
        assertThat(browser.visible(".output pre"))
                .singleElement()
                .asString()
                .contains("</pre></script><img src=x", "显卡");
        assertThat(browser.evaluate("document.images.length + document.scripts.length")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void aThousandHostsStayUsable() throws IOException {
        assertThat(Files.size(show(Fleets.large(folder, 1000), "en"))).isLessThan(6_000_000);
        assertThat(browser.visible("#hosts tbody th")).hasSize(1000).startsWith("node-7");
        assertThat(browser.visible(".cause > summary"))
                .hasSize(5)
                .anyMatch(text -> text.contains("13 hosts: GPU 3 has 2 links down"));
        browser.type("#search", "node-7");
        assertThat(browser.visible("#hosts tbody th")).containsExactly("node-7");
    }
}
