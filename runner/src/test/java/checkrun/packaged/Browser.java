package checkrun.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Eventually;
import checkrun.Needs;
import checkrun.record.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Headless Chromium behind chromedriver. It resolves no name, so it reaches nothing but the files that it is shown. */
final class Browser implements AutoCloseable {
    private final HttpClient client = HttpClient.newHttpClient();
    private final Started driver;
    private String url;

    Browser(Path folder) {
        driver = Started.in(folder, List.of(Needs.program("chromedriver"), "--port=0"));
        Pattern port = Pattern.compile("successfully on port (\\d+)");
        Eventually.holds("chromedriver", () -> port.matcher(said()).find());
        url = "http://127.0.0.1:"
                + port.matcher(said()).results().findFirst().orElseThrow().group(1) + "/session";
        List<String> flags = new ArrayList<>(List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",
                "--window-size=1200,900",
                "--user-data-dir=" + folder.resolve("profile")));
        // Chromium's sandbox does not start as root.
        if (System.getProperty("user.name").equals("root")) {
            flags.add("--no-sandbox");
        }
        url += "/"
                + post(
                                "",
                                Map.of(
                                        "capabilities",
                                        Map.of(
                                                "alwaysMatch",
                                                Map.of(
                                                        "goog:loggingPrefs",
                                                        Map.of("browser", "ALL"),
                                                        "goog:chromeOptions",
                                                        Map.of("binary", Needs.program("chromium"), "args", flags)))))
                        .get("sessionId")
                        .asText();
    }

    private String said() {
        try {
            return Files.readString(driver.out());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private JsonNode send(HttpRequest.Builder request) {
        try {
            HttpResponse<String> answer =
                    client.send(request.timeout(Duration.ofMinutes(2)).build(), HttpResponse.BodyHandlers.ofString());
            assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
            return Json.read(answer.body(), JsonNode.class).get("value");
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private JsonNode post(String path, Object body) {
        return send(HttpRequest.newBuilder(URI.create(url + path))
                .POST(HttpRequest.BodyPublishers.ofString(Json.compact(body))));
    }

    void open(String file) {
        post("/url", Map.of("url", Path.of(file).toUri().toString()));
    }

    JsonNode evaluate(String expression, Object... arguments) {
        return post("/execute/sync", Map.of("script", "return " + expression, "args", arguments));
    }

    /** The text of each element that can be seen. */
    List<String> visible(String selector) {
        return evaluate(
                        "[...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => (e.innerText ?? e.textContent).trim())",
                        selector)
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    private String element(String selector) {
        return "/element/"
                + post("/element", Map.of("using", "css selector", "value", selector))
                        .elements()
                        .next()
                        .asText();
    }

    /** In the middle of the window, no sticky bar covers it. */
    void click(String selector) {
        evaluate("document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", selector);
        post(element(selector) + "/click", Map.of());
    }

    /** Selects all first, so that the text replaces what was there. */
    void type(String selector, String text) {
        post(element(selector) + "/value", Map.of("text", "\uE009a\uE000\uE003" + text));
    }

    void emulate(String media, String scheme) {
        post(
                "/goog/cdp/execute",
                Map.of(
                        "cmd",
                        "Emulation.setEmulatedMedia",
                        "params",
                        Map.of(
                                "media",
                                media,
                                "features",
                                List.of(Map.of("name", "prefers-color-scheme", "value", scheme)))));
    }

    /** Script errors, and whatever the page's policy blocked. */
    List<String> complaints() {
        return post("/se/log", Map.of("type", "browser")).findValuesAsText("message");
    }

    @Override
    public void close() {
        try {
            send(HttpRequest.newBuilder(URI.create(url)).DELETE());
        } finally {
            driver.process().destroy();
        }
    }
}
