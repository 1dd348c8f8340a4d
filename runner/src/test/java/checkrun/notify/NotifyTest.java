package checkrun.notify;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.record.Json;
import checkrun.report.Fleets;
import com.fasterxml.jackson.databind.JsonNode;
import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.core.WireMockConfiguration;
import com.github.tomakehurst.wiremock.http.Fault;
import com.github.tomakehurst.wiremock.verification.LoggedRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NotifyTest {
    private static final WireMockServer SERVER = new WireMockServer(
            WireMockConfiguration.options().bindAddress("127.0.0.1").dynamicPort());
    private static final String PATH = "/hook/s3cr3t-path?access_token=s3cr3t-token";

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeAll
    static void start() {
        SERVER.start();
    }

    @AfterAll
    static void stop() {
        SERVER.stop();
    }

    @BeforeEach
    void setUp() {
        SERVER.resetAll();
        cli = new Cli(folder)
                .with("CHECKRUN_NOTIFY_URL", "http://127.0.0.1:" + SERVER.port() + PATH)
                .with("CHECKRUN_NOTIFY_KEY", "SECtest");
    }

    private static List<LoggedRequest> requests() {
        return SERVER.getAllServeEvents().stream()
                .map(event -> event.getRequest())
                .toList();
    }

    private static JsonNode body() throws IOException {
        assertThat(requests()).hasSize(1);
        return Json.read(requests().get(0).getBodyAsString(), JsonNode.class);
    }

    @Test
    void signaturesMatchTheKnownVectors() {
        Summary summary = new Summary("t", List.of(), Map.of());
        Instant then = Instant.ofEpochSecond(1_700_000_000);
        assertThat(Service.FEISHU.message(summary, "SECtest", then).body())
                .contains("\"timestamp\":\"1700000000\"", "\"sign\":\"G7XpBpG8NgG02fJOAhX6FRAObIljmFoxVReo8I62pEk=\"");
        assertThat(Service.DINGTALK.message(summary, "SECtest", then).query())
                .isEqualTo("timestamp=1700000000000&sign=aZLLrriXgn05YbwaGR7knYsLeJADjr9NwLaNNKpxh4g%3D");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "feishu; {\"code\": 0}; /content/text; 20000",
                "feishu; {\"StatusCode\": 0}; /content/text; 20000",
                "dingtalk; {\"errcode\": 0}; /markdown/text; 20000",
                "wecom; {\"errcode\": 0}; /markdown/content; 4096",
                "slack; ok; /text; 3100"
            })
    void oneSummaryFitsItsServiceAndMentionsNobody(String kind, String answer, String field, int limit)
            throws IOException {
        SERVER.stubFor(post(anyUrl()).willReturn(aResponse().withBody(answer)));
        String checks = IntStream.range(0, 30)
                .mapToObj(i -> "- {id: c" + i + ", expect: [{that: 'false', say: '<at user_id=\"all\"> <!channel> "
                        + "显卡😀".repeat(200) + "'}]}\n")
                .collect(joining());
        assertThat(cli.play(cli.checks(checks), "--notify", kind).exits(1).err())
                .doesNotContain("warning");

        assertThat(body().at(field).asText())
                .contains("NOT READY: 0 of 1", "显卡😀")
                .doesNotContain("<", "\uFFFD")
                .endsWith("...");
        assertThat(
                        kind.equals("wecom")
                                ? body().at(field).asText().getBytes(UTF_8)
                                : requests().get(0).getBody())
                .hasSizeLessThanOrEqualTo(limit);
        assertThat(requests().get(0).getUrl())
                .matches(Pattern.quote(PATH) + (kind.equals("dingtalk") ? "&timestamp=\\d{13}&sign=[\\w%]+" : ""));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "feishu; 200; {\"code\": 19021, \"msg\": \"sign match fail SECtest\"}; 1; code 19021",
                "dingtalk; 200; {\"errcode\": 130101}; 3; code 130101",
                "wecom; 200; <html>; 1; no code of success",
                "slack; 404; no_service /hook/s3cr3t-path; 1; HTTP 404 no_service",
                "webhook; 503; ''; 3; HTTP 503",
                "webhook; 302; ''; 1; HTTP 302"
            })
    void aRefusalIsAWarningThatKeepsTheSecrets(String kind, int status, String answer, int attempts, String said)
            throws IOException {
        SERVER.stubFor(post(anyUrl())
                .willReturn(aResponse()
                        .withStatus(status)
                        .withHeader("Location", "/elsewhere")
                        .withBody(answer)));
        Ran ran =
                cli.play(cli.checks("- {id: c, run: 'true'}"), "--notify", kind).exits(0);
        assertThat(ran.err()).contains("did not reach " + kind, said).doesNotContain("s3cr3t", "SECtest");
        assertThat(requests()).hasSize(attempts);
    }

    @Test
    void aBrokenConnectionIsTriedAgainButALongWaitIsNot() {
        SERVER.stubFor(post(anyUrl())
                .inScenario("s")
                .whenScenarioStateIs("Started")
                .willSetStateTo("busy")
                .willReturn(aResponse().withFault(Fault.CONNECTION_RESET_BY_PEER)));
        SERVER.stubFor(post(anyUrl())
                .inScenario("s")
                .whenScenarioStateIs("busy")
                .willReturn(aResponse().withStatus(429).withHeader("Retry-After", "600")));
        assertThat(cli.play(cli.checks("- {id: c, run: 'true'}"), "--notify", "slack")
                        .exits(0)
                        .err())
                .contains("HTTP 429");
        assertThat(requests()).hasSize(2);
    }

    @Test
    void thePlainWebhookGetsDataAndItsUrlMayComeFromAFile() throws IOException {
        SERVER.stubFor(post(anyUrl()).willReturn(aResponse().withStatus(204)));
        cli.with("CHECKRUN_NOTIFY_WEBHOOK_URL_FILE", cli.file("url", "http://127.0.0.1:" + SERVER.port() + "/own\n"));
        cli.run("report", Fleets.faulty(), "--notify", "webhook", "--lang", "zh")
                .exits(0);
        assertThat(requests().get(0).getUrl()).isEqualTo("/own");
        assertThat(requests().get(0).getHeader("X-Checkrun-Signature")).matches("sha256=[0-9a-f]{64}");
        assertThat(body().get("text").asText()).contains("未就绪（模拟）");
        assertThat(body().at("/gate/ready").asInt()).isEqualTo(2);
        assertThat(body().get("causes").toString()).contains("GPU 3 has 2 links down");
    }

    @ParameterizedTest
    @CsvSource({
        "slack,'',needs its URL",
        "slack,s3cr3t,not a whole http",
        "http://127.0.0.1/s3cr3t,'',takes one of",
        "'slack,wecom',http://127.0.0.1/s3cr3t,CHECKRUN_NOTIFY_WECOM_URL"
    })
    void aMissingUrlIsFoundBeforeTheRun(String kind, String url, String said) {
        assertThat(cli.with("CHECKRUN_NOTIFY_URL", url)
                        .play(cli.checks("- {id: c, run: 'true'}"), "--notify", kind)
                        .exits(2)
                        .err())
                .contains(said)
                .doesNotContain("s3cr3t");
    }
}
