package checkrun.report;

import static java.util.stream.Collectors.joining;

import checkrun.preflight.meeting.Decision;
import checkrun.record.Verdict;
import java.util.List;
import java.util.Map;

/** What the wrapper prints. templates/gate.ftl has the wording. */
public final class GateReport {
    private GateReport() {}

    /** The same text on every node of a job. */
    public static String answer(Decision decision, boolean onlyWarns, boolean launches) {
        return Templates.render("gate.ftl", Map.of("decision", decision, "onlyWarns", onlyWarns, "launches", launches));
    }

    /** The settings that the checks of the job's environment show. */
    public static String settings(Verdict verdict) {
        return FactTables.of(verdict.results().stream()
                        .filter(result -> result.stage().equals("environment"))
                        .toList())
                .stream()
                .flatMap(List::stream)
                .map(line -> line + "\n")
                .collect(joining());
    }
}
