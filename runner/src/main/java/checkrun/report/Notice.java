package checkrun.report;

import static java.util.Objects.requireNonNullElse;

import checkrun.language.Language;
import checkrun.notify.Summary;
import checkrun.record.Ruling;
import checkrun.record.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The summary for a chat service. */
public final class Notice {
    private static final int MAX_CAUSES = 20;
    private static final int MAX_HOSTS = 50;

    private Notice() {}

    public static Summary of(Account account) {
        Language language = account.language();
        Verdict run = account.verdict();
        List<Cause> causes = account.causes();
        List<String> lines = new ArrayList<>(List.of(account.headline().text(), language.say("Run {}", run.id())));
        account.run().rulings().stream()
                .filter(ruling -> ruling.answer() != Ruling.Answer.CLEARED)
                .limit(5)
                .forEach(ruling -> lines.add("- "
                        + language.say("{}: {}", requireNonNullElse(ruling.host(), ruling.stage()), ruling.reason())));
        causes.stream()
                .limit(MAX_CAUSES)
                .forEach(cause -> lines.add("- "
                        + language.say(
                                "{} {} on {}: {}",
                                language.say(cause.kind()),
                                cause.check(),
                                Headline.some(cause.hosts(), language),
                                cause.message())));
        if (causes.size() > MAX_CAUSES) {
            lines.add(language.say("and {} more", causes.size() - MAX_CAUSES));
        }
        Map<String, Object> data = new LinkedHashMap<>(Map.of(
                "format",
                run.format(),
                "id",
                run.id(),
                "playbook",
                run.playbook(),
                "status",
                run.status(),
                "gate",
                run.gate(),
                "simulated",
                run.simulated(),
                "complete",
                run.complete(),
                "partial",
                run.partial(),
                "replay",
                run.replayOf() != null));
        data.put(
                "causes",
                Cause.of(run).stream()
                        .limit(MAX_CAUSES)
                        .map(cause -> cause.outline(MAX_HOSTS))
                        .toList());
        return new Summary("checkrun: " + account.run().playbook(), lines, data);
    }
}
