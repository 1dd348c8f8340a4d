package checkrun.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What a run of checkrun gave. */
public record Ran(int code, String out, String err) {
    private static final ObjectMapper JSON = new ObjectMapper();

    public Ran exits(int expected) {
        assertThat(code).as(this::summary).isEqualTo(expected);
        return this;
    }

    public JsonNode json() {
        try {
            return JSON.readTree(out);
        } catch (JsonProcessingException e) {
            throw new AssertionError(out + err, e);
        }
    }

    public JsonNode host(String name) {
        return json().get("hosts")
                .valueStream()
                .filter(host -> host.get("name").asText().equals(name))
                .findFirst()
                .orElseThrow();
    }

    public List<JsonNode> results(String host, String check) {
        return json().path("results")
                .valueStream()
                .filter(result -> host == null || result.get("host").asText().equals(host))
                .filter(result -> check == null || result.get("check").asText().equals(check))
                .toList();
    }

    public JsonNode result(String check) {
        assertThat(results(null, check)).as(this::summary).hasSize(1);
        return results(null, check).get(0);
    }

    public String status(String check) {
        return result(check).get("status").asText();
    }

    public List<String> statuses(String host, String check) {
        return results(host, check).stream()
                .map(result -> result.get("status").asText())
                .toList();
    }

    /** Each as "device | message | expected | observed". */
    public String findings(String host) {
        return results(host, null).stream()
                .flatMap(result -> result.get("findings").valueStream())
                .map(finding -> Stream.of("device", "message", "expected", "observed")
                        .map(field -> finding.get(field).asText("-"))
                        .collect(joining(" | ")))
                .collect(joining("\n"));
    }

    public Path record() {
        return Path.of(json().get("record").asText());
    }

    private String summary() {
        return err + (out.startsWith("{") ? findings(null) : out);
    }
}
