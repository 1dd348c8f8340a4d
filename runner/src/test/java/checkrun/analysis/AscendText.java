package checkrun.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import checkrun.profiling.file.JsonFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** The text form of the tables that {@link AscendFiles} fills. */
record AscendText(SyntheticJob job, SyntheticJob.Rank rank, Map<String, List<List<Object>>> tables) {
    void write(Path out) throws IOException {
        long epoch = job.epoch(rank);
        Files.writeString(
                out.resolve("step_trace_time.csv"),
                "Device_id,Step,Computing,Communication(Not Overlapped),Overlapped,Communication,Free,Stage,Bubble,"
                        + "Communication(Not Overlapped and Exclude Receive),Preparing\n"
                        + tables.get("StepTraceTime").stream()
                                .map(row -> row.stream()
                                        .map(String::valueOf)
                                        .collect(joining(",", rank.id % 4 + ",", "\n")))
                                .collect(joining()));
        try (CSVPrinter kernels = CSVFormat.DEFAULT.print(out.resolve("kernel_details.csv"), UTF_8)) {
            kernels.printRecord("Step Id", "Name", "Type", "Start Time(us)", "Duration(us)", "Input Shapes");
            for (SyntheticJob.Work work : rank.work) {
                kernels.printRecord(
                        work.step(),
                        work.name(),
                        work.type(),
                        BigDecimal.valueOf(epoch + work.start(), 3) + "\t",
                        (work.end() - work.start()) / 1e3,
                        AscendFiles.shapes(work));
            }
        }
        Files.writeString(
                out.resolve("trace_view.json"),
                JsonFile.text(List.of(Map.of(
                        "ph",
                        "C",
                        "name",
                        "AI Core Freq",
                        "ts",
                        BigDecimal.valueOf(epoch, 3).toString(),
                        "args",
                        Map.of("MHz", job.megahertz(rank))))));
        communication(out);
    }

    private void communication(Path out) throws IOException {
        Map<Object, Map<Object, Map<String, Object>>> times = new LinkedHashMap<>();
        for (int i = 0; i < tables.get("CommAnalyzerTime").size(); i++) {
            List<Object> row = tables.get("CommAnalyzerTime").get(i);
            List<Object> band = tables.get("CommAnalyzerBandwidth").get(2 * i);
            Map<String, Object> transports = new LinkedHashMap<>();
            for (String transport : List.of("RDMA", "HCCS", "PCIE", "SDMA")) {
                boolean used = transport.equals("HCCS") || transport.equals("SDMA");
                transports.put(
                        transport,
                        JsonFile.object(
                                "Transit Size(MB)",
                                used ? band.get(3) : 0,
                                "Transit Time(ms)",
                                used ? band.get(4) : 0,
                                "Bandwidth(GB/s)",
                                used ? band.get(5) : 0,
                                "Large Packet Ratio",
                                0,
                                "Size Distribution",
                                transport.equals("HCCS") ? Map.of(band.get(3), List.of(1, band.get(4))) : Map.of()));
            }
            entries(times, row.get(8), row.get(9))
                    .put(
                            row.get(0) + "@" + row.get(1),
                            JsonFile.object(
                                    "Communication Time Info",
                                    JsonFile.object(
                                            "Start Timestamp(us)",
                                            row.get(2),
                                            "Elapse Time(ms)",
                                            row.get(3),
                                            "Transit Time(ms)",
                                            row.get(4),
                                            "Wait Time(ms)",
                                            row.get(5),
                                            "Synchronization Time(ms)",
                                            row.get(6),
                                            "Idle Time(ms)",
                                            0),
                                    "Communication Bandwidth Info",
                                    transports));
        }
        Files.writeString(out.resolve("communication.json"), JsonFile.text(times));
        Map<Object, Map<Object, Map<String, Map<String, Object>>>> matrix = new LinkedHashMap<>();
        tables.get("CommAnalyzerMatrix")
                .forEach(row -> entries(matrix, row.get(8), row.get(9))
                        .computeIfAbsent(row.get(0) + "@" + row.get(1), key -> new LinkedHashMap<>())
                        .put(
                                row.get(2) + "-" + row.get(3),
                                Map.of(
                                        "Transport Type",
                                        row.get(4),
                                        "Transit Size(MB)",
                                        row.get(5),
                                        "Transit Time(ms)",
                                        row.get(6),
                                        "Op Name",
                                        row.get(10))));
        Files.writeString(out.resolve("communication_matrix.json"), JsonFile.text(matrix));
    }

    private static <T> Map<String, T> entries(Map<Object, Map<Object, Map<String, T>>> file, Object step, Object type) {
        return file.computeIfAbsent(step, key -> new LinkedHashMap<>())
                .computeIfAbsent(type, key -> new LinkedHashMap<>());
    }
}
