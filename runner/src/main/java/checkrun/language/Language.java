package checkrun.language;

import checkrun.record.Result;
import checkrun.record.Ruling;
import checkrun.record.RunHeader;
import checkrun.record.Verdict;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The languages of reports. */
public enum Language {
    EN,
    ZH;

    private static final class Chinese {
        static final Phrasebook BOOK = new Phrasebook("translations/zh");

        private Chinese() {}
    }

    /** The first of these variables that is set decides, as in setlocale(3). */
    public static Language of(Map<String, String> env) {
        return Stream.of("CHECKRUN_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
                        .map(name -> env.getOrDefault(name, ""))
                        .filter(value -> !value.isEmpty())
                        .findFirst()
                        .filter(value -> value.matches("(?i)zh([^a-z].*)?"))
                        .isPresent()
                ? ZH
                : EN;
    }

    /** One of our own phrases, with a value for each {}. */
    public String say(String phrase, Object... values) {
        List<String> texts = Stream.of(values).map(String::valueOf).toList();
        return this == EN ? Phrase.of(phrase, phrase).english(texts) : Chinese.BOOK.say(phrase, texts);
    }

    /** Text from a record. What the phrasebook does not have, such as a site's own wording, stays as it is. */
    public String translate(String text) {
        return this == EN ? text : Chinese.BOOK.translate(text, false);
    }

    public Verdict translate(Verdict run) {
        if (this == EN) {
            return run;
        }
        List<Result> results = run.results().stream().map(this::translate).toList();
        return run.with(
                translate(run.playbook()),
                run.stages().stream()
                        .map(stage -> new RunHeader.StageOutline(stage.id(), translate(stage.name()), stage.scope()))
                        .toList(),
                run.hosts().stream()
                        .map(host -> host.because(host.reason() == null ? null : translate(host.reason())))
                        .toList(),
                results,
                run.rulings().stream()
                        .map(ruling -> new Ruling(
                                ruling.stage(),
                                ruling.host(),
                                ruling.answer(),
                                translate(ruling.reason()),
                                ruling.excused()))
                        .toList());
    }

    private Result translate(Result result) {
        // A phrase as short as "no {}" would also fit much that a site's check says.
        boolean ours = Chinese.BOOK.has(result.name());
        return result.reworded(text -> Chinese.BOOK.translate(text, ours));
    }
}
