package checkrun.record;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordTest {
    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void setUp() {
        cli = new Cli(folder);
    }

    @Test
    void theDocumentHasTheContractsFieldsAndIsTheSameEverywhere() throws IOException {
        Path report = folder.resolve("report.json");
        Ran ran = cli.play(cli.checks("- {id: c, run: echo hello, expect: [rc == 1]}"), "--report", "json=" + report)
                .exits(1);
        assertThat(ran.json().fieldNames())
                .toIterable()
                .contains("format", "playbook", "status", "simulated", "complete", "partial");
        assertThat(ran.json().get("format").asInt()).isEqualTo(1);
        assertThat(ran.json().get("simulated").asBoolean()).isFalse();
        assertThat(ran.host("localhost").fieldNames())
                .toIterable()
                .contains("name", "status", "ready", "stopped_at", "in_use", "reason");
        assertThat(ran.result("c").fieldNames())
                .toIterable()
                .contains(
                        "host",
                        "stage",
                        "check",
                        "status",
                        "duration_ms",
                        "item",
                        "attempt",
                        "round",
                        "peers",
                        "command",
                        "advice",
                        "metrics",
                        "findings");
        assertThat(ran.result("c").at("/findings/0/severity").asText()).isEqualTo("fail");
        assertThat(ran.record()).hasParent(folder.resolve(".local/state/checkrun/runs"));
        assertThat(List.of(report, ran.record().resolve("result.json")))
                .allSatisfy(file -> assertThat(file).hasContent(ran.out()));
        assertThat(Files.readString(ran.record().resolve("evidence.jsonl"))).contains("\"stdout\":\"hello\\n\"");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(ran.record())))
                .isEqualTo("rwx------");
    }

    @Test
    void aKilledRunOpensAndCallsNoHostReady() throws IOException {
        Path record = cli.play(cli.checks("- {id: a, run: 'true'}\n- {id: b, run: 'true'}"))
                .exits(0)
                .record();
        String results = Files.readString(record.resolve("results.jsonl"));
        Files.writeString(record.resolve("results.jsonl"), results.substring(0, results.length() - 20));
        Files.delete(record.resolve("end.json"));
        Verdict verdict = Verdict.of(RunRecord.read(record));
        assertThat(verdict.results()).map(Result::check).containsExactly("a");
        assertThat(verdict.complete()).isFalse();
        assertThat(verdict.status()).isEqualTo(Status.UNKNOWN);
        assertThat(verdict.hosts().get(0).ready()).isFalse();
    }

    @Test
    void aRecordThatCannotBeWrittenIsExitFourAndNothingRuns() {
        Ran ran = cli.play(
                        cli.checks("- {id: c, run: touch " + folder + "/ran}"),
                        "--log-dir",
                        cli.file("file", "") + "/runs")
                .exits(4);
        assertThat(ran.err()).contains("cannot write");
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void aClosedPortIsUnreachableAndRanksBetweenFailedAndUnknown() {
        String hosts = cli.file("h.txt", "127.0.0.1:1\nhere ansible_connection=local\n");
        Ran ran = cli.play(cli.checks("- {id: c, run: no-such-tool}"), "-i", hosts)
                .exits(3);
        assertThat(ran.json().get("status").asText()).isEqualTo("unreachable");
        assertThat(ran.host("127.0.0.1").get("stopped_at").asText()).isEqualTo("s");
        assertThat(ran.findings("127.0.0.1")).contains("port 1: Connection refused");
        cli.play(cli.checks("- {id: c, run: 'false'}"), "-i", hosts).exits(1);
    }
}
