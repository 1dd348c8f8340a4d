package checkrun.report;

import checkrun.cli.Cli;
import checkrun.record.Evidence;
import checkrun.record.EvidenceFile;
import checkrun.record.Json;
import checkrun.record.RecordWriter;
import checkrun.record.Result;
import checkrun.record.RunHeader;
import checkrun.record.RunRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Records that many tests read. */
public final class Fleets {
    /** What a node could print to act on each kind of reader. */
    public static final String HOSTILE =
            "=cmd|' /C calc'!A0 </pre></script><img src=x onerror=\"document.title='owned'\"> ]]> | [a](http://127.0.0.1/) @all ${7*7} \u001b]0;x\u0007 \uFFFF 显卡 \\";

    private static Path faulty;

    private Fleets() {}

    /** demo-faulty.yaml: gpu-01 and gpu-06 are ready, gpu-03 is in use, and the others fail. */
    public static synchronized String faulty() {
        if (faulty == null) {
            try {
                faulty = new Cli(Files.createTempDirectory(Path.of("target"), "faulty")
                                .toAbsolutePath())
                        .play("preflight.yaml", "-i", "demo-faulty.yaml")
                        .exits(1)
                        .record();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return faulty.toString();
    }

    public static String hostile(Cli cli) {
        return cli.play(
                        cli.checks("""
                - id: c.d
                  argv: [cat, %s]
                  show: {version: stdout}
                  metrics: {rate: {value: "1.5", unit: 'G"B\\/s'}}
                  expect: [{that: stdout == '', say: "{{ stdout }}", device: "{{ stdout }}", advice: "{{ stdout }}"}]
                """.formatted(cli.file("output", HOSTILE + "\nsecond line"))),
                        "-i",
                        cli.localHosts("10.0.0.1"))
                .exits(1)
                .record()
                .toString();
    }

    /** The faulty demo's hosts, copied until there are so many. One in twenty has a fault, and each output differs. */
    public static String large(Path folder, int size) throws IOException {
        RunRecord small = RunRecord.read(Path.of(faulty()));
        EvidenceFile evidence = new EvidenceFile(small);
        List<String> models = IntStream.range(0, size)
                .mapToObj(i -> i % 20 == 7 ? "gpu-0" + (2 + i / 20 % 4) : "gpu-01")
                .toList();
        Map<String, Object> header = new HashMap<>(Json.convert(small.header(), Map.class));
        header.put(
                "hosts",
                IntStream.range(0, size)
                        .mapToObj(i -> Map.of("name", "node-" + i, "address", "node-" + i, "vars", Map.of()))
                        .toList());
        try (RecordWriter writer = new RecordWriter(folder, Json.convert(header, RunHeader.class), null)) {
            for (int i = 0; i < size; i++) {
                String model = models.get(i);
                String name = "node-" + i;
                for (Result result : small.results().stream()
                        .filter(own -> own.host().equals(model))
                        .toList()) {
                    writer.add(Json.read(Json.compact(result).replace(model, name), Result.class));
                }
                for (EvidenceFile.Entry entry : evidence.entries().stream()
                        .filter(own -> own.key().host().equals(model) && !model.equals("gpu-01"))
                        .toList()) {
                    writer.add(Json.read(
                            Json.compact(evidence.read(entry))
                                    .replace(model, name)
                                    .replace("\"stdout\":\"", "\"stdout\":\"" + name + "\\n"),
                            Evidence.class));
                }
            }
            return writer.end(true).folder().toString();
        }
    }
}
