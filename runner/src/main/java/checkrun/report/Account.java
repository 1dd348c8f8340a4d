package checkrun.report;

import static java.util.stream.Collectors.joining;

import checkrun.language.Language;
import checkrun.record.RunRecord;
import checkrun.record.Verdict;
import checkrun.text.Printable;
import java.util.List;
import java.util.stream.Stream;

/**
 * A run as every report sees it.
 *
 * @param run in the reader's language, while {@code verdict} is always in English
 */
public record Account(RunRecord record, Verdict verdict, Verdict run, Language language) {
    public static Account of(RunRecord record, Language language) {
        Verdict verdict = Verdict.of(record);
        return new Account(record, verdict, language.translate(verdict), language);
    }

    public Headline headline() {
        return Headline.of(run, language);
    }

    public List<Cause> causes() {
        return Cause.of(run);
    }

    /** Says in English why a file's content is not a fresh measurement of real hardware; empty if it is. */
    public String caveat() {
        return Stream.of(
                        verdict.simulated() ? "simulated" : "",
                        verdict.replayOf() == null ? "" : "a replay of " + Printable.line(verdict.replayOf()))
                .filter(text -> !text.isEmpty())
                .collect(joining("; "));
    }
}
