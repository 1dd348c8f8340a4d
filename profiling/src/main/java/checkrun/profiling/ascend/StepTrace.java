package checkrun.profiling.ascend;

import checkrun.profiling.capture.Rank;
import checkrun.profiling.file.CsvFile;
import checkrun.profiling.file.ProfileException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One step's times on one rank, from step_trace_time.csv or the table StepTraceTime.
 *
 * @param micros by the CSV's headers, in the file's order
 */
public record StepTrace(String step, Map<String, Double> micros) {
    public static final String FILE = "step_trace_time.csv";
    public static final String COMPUTING = "Computing";
    public static final String EXPOSED = "Communication(Not Overlapped)";
    public static final String OVERLAPPED = "Overlapped";
    public static final String COMMUNICATION = "Communication";
    public static final String FREE = "Free";
    public static final String PREPARING = "Preparing";
    public static final List<String> HEADERS = List.of(
            COMPUTING,
            EXPOSED,
            OVERLAPPED,
            COMMUNICATION,
            FREE,
            "Stage",
            "Bubble",
            "Communication(Not Overlapped and Exclude Receive)",
            PREPARING);

    /** The table's name for a header. */
    public static String column(String header) {
        return header.toLowerCase(Locale.ROOT).replace(")", "").replaceAll("\\W", "_");
    }

    public double get(String header) {
        return micros.getOrDefault(header, 0.0);
    }

    public static List<StepTrace> inText(Rank rank) {
        List<StepTrace> steps = new ArrayList<>();
        CsvFile.read(rank.text(FILE), List.of("Step", COMPUTING, EXPOSED, FREE), row -> {
            Map<String, Double> micros = new LinkedHashMap<>();
            HEADERS.stream().filter(row::isMapped).forEach(header -> micros.put(header, number(row.get(header))));
            steps.add(new StepTrace(row.get("Step"), micros));
        });
        if (steps.isEmpty()) {
            throw ProfileException.unusable(rank.text(FILE), "it has no steps");
        }
        return steps;
    }

    /** -1 in the versions that do not record it. */
    static int deviceInText(Rank rank) {
        int[] device = {-1};
        CsvFile.read(rank.text(FILE), List.of(), row -> {
            if (row.isMapped("Device_id") && row.get("Device_id").matches("\\d{1,4}")) {
                device[0] = Integer.parseInt(row.get("Device_id"));
            }
        });
        return device[0];
    }

    /** NaN marks a time that was not measured. */
    private static double number(String text) {
        return text.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?") ? Double.parseDouble(text) : Double.NaN;
    }

    /** As the tables give them: 0 for what was not measured. */
    public double orZero(String header) {
        return Double.isNaN(get(header)) ? 0 : get(header);
    }
}
