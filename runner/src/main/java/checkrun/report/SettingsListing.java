package checkrun.report;

import checkrun.baseline.Survey;
import checkrun.record.Result;
import checkrun.record.Verdict;
import checkrun.text.Printable;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The document of {@code checkrun collect}: that of any run, and the settings. templates/collect.ftl has the wording. */
public record SettingsListing(@JsonUnwrapped Verdict run, List<Survey.Setting> settings) {
    /** @param gate whether the baseline was the user's, and decides the exit code */
    public String render(boolean gate, boolean verbose) {
        // A departure stands beside its setting. Whatever else was found explains a gap.
        Map<String, Set<String>> remarks = new LinkedHashMap<>();
        for (Result result : run.results()) {
            if (!result.check().equals("baseline")
                    || result.findings().stream().anyMatch(finding -> finding.expected() == null)) {
                result.findings()
                        .forEach(finding -> remarks.computeIfAbsent(
                                        Printable.line(finding.message()), text -> new LinkedHashSet<>())
                                .add(result.host()));
            }
        }
        return Templates.render(
                "collect.ftl",
                Map.of("run", run, "settings", settings, "remarks", remarks, "gate", gate, "verbose", verbose));
    }
}
