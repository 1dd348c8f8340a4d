package checkrun.profiling.verdict;

import checkrun.profiling.capture.Rank;
import checkrun.profiling.file.JsonFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The answer.
 *
 * @param gaps what the data lacks or leaves open, and what to capture instead. With any, nobody is cleared.
 * @param notes what else the reader should know
 */
public record Verdict(
        String basis,
        double threshold,
        List<Straggler> stragglers,
        List<WeakLink> links,
        int compared,
        List<String> gaps,
        List<String> notes) {
    public enum Outcome {
        SLOW,
        NONE,
        UNDECIDED
    }

    public Outcome outcome() {
        return !stragglers.isEmpty() || !links.isEmpty()
                ? Outcome.SLOW
                : gaps.isEmpty() ? Outcome.NONE : Outcome.UNDECIDED;
    }

    public String headline() {
        List<String> found = new ArrayList<>();
        if (!stragglers.isEmpty()) {
            found.add(Rank.named(stragglers.stream().map(Straggler::rank).toList()));
        }
        if (!links.isEmpty()) {
            found.add(links.size() == 1 ? "the " + links.get(0).title() : links.size() + " sets of links");
        }
        return switch (outcome()) {
            case SLOW ->
                "Slow: " + String.join("; ", found) + "."
                        + (gaps.isEmpty() ? "" : " The data is incomplete, so there may be more.");
            case NONE -> "No rank is slow: none holds up its peers by " + Words.percent(threshold) + " of a step.";
            case UNDECIDED ->
                compared == 0
                        ? "The data cannot tell whether a rank is slow."
                        : "The data is incomplete and cannot tell. It shows no slow rank among the " + compared
                                + " compared.";
        };
    }

    public Map<String, @Nullable Object> json() {
        return JsonFile.object(
                "format",
                1,
                "verdict",
                outcome().name().toLowerCase(Locale.ROOT),
                "complete",
                gaps.isEmpty(),
                "summary",
                headline(),
                "slow_ranks",
                stragglers.stream().map(Straggler::json).toList(),
                "slow_links",
                links.stream().map(WeakLink::json).toList(),
                "gaps",
                gaps,
                "notes",
                notes);
    }
}
