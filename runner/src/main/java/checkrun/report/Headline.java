package checkrun.report;

import checkrun.language.Language;
import checkrun.record.HostVerdict;
import checkrun.record.Status;
import checkrun.record.Tally;
import checkrun.record.Verdict;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * The verdict in one line.
 *
 * @param marks such as " (simulated)"
 */
public record Headline(Status status, String word, String marks, String detail) {
    public String text() {
        return word + marks + detail;
    }

    static Headline of(Verdict run, Language language) {
        return new Wording(run, language).headline();
    }

    /** The first few of a long list. */
    static String some(List<String> names, Language language) {
        return names.size() > 6
                ? language.say("{} and {} more", String.join(", ", names.subList(0, 5)), names.size() - 5)
                : String.join(", ", names);
    }

    private record Wording(Verdict run, Language language) {
        Headline headline() {
            Tally gate = run.gate();
            boolean troubled =
                    run.hosts().stream().anyMatch(host -> host.status().isProblem());
            if (run.complete()
                    && (gate.minReady() != null || (gate.ignoreInUse() && gate.inUse() > 0))
                    && !run.partial()) {
                return line(
                        language.say(gate.met() ? "GATE MET" : "GATE NOT MET"),
                        gate.counted() == 0
                                ? language.say("every host is in use, so none was checked")
                                : quota() + troubles());
            }
            if (troubled) {
                return line(
                        language.say("NOT READY"),
                        readyOf(run.hosts().size())
                                + troubles()
                                + (run.complete() ? "" : language.say("; the run was cut short")));
            }
            if (!run.complete()) {
                return line(
                        language.say("INCOMPLETE"), language.say("the run was cut short, so no host is called ready"));
            }
            if (run.status() == Status.UNKNOWN) {
                return line(
                        language.say("NOT READY"),
                        run.hosts().stream()
                                .map(HostVerdict::reason)
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElse(""));
            }
            String warnings = run.status() == Status.WARNED ? language.say(" with warnings") : "";
            if (run.partial()) {
                return line(
                        language.say("PARTIAL"),
                        language.say(
                                "the stages that ran passed{}, but flags left others out, so no host is called ready",
                                warnings));
            }
            return line(language.say("READY"), passed(warnings));
        }

        private String passed(String warnings) {
            int all = run.hosts().size();
            if (run.gate().ready() < all) {
                return language.say(
                        "{} of {} hosts passed; no check applied to {}",
                        run.gate().ready(),
                        all,
                        names(host -> !host.ready()));
            }
            String who = all == 1
                    ? run.hosts().get(0).name()
                    : all == 2 ? language.say("both hosts") : language.say("all {} hosts", all);
            return language.say("{} passed{}", who, warnings)
                    + (run.singleNode()
                            ? language.say(", for single-node training only, since the inventory has one host")
                            : "");
        }

        private String quota() {
            Tally gate = run.gate();
            return readyOf(gate.counted()) + language.say(", where the gate needs {}", gate.required());
        }

        private String readyOf(int all) {
            return language.say(
                    all == 1 ? "{} of {} host ready" : "{} of {} hosts ready",
                    run.gate().ready(),
                    all);
        }

        private String troubles() {
            StringBuilder text = new StringBuilder();
            for (Status status : List.of(Status.FAILED, Status.UNREACHABLE, Status.UNKNOWN)) {
                text.append(listed(language.say(status.label()), host -> host.status() == status && !host.inUse()));
            }
            return text
                    + listed(
                            language.say(run.gate().ignoreInUse() ? "in use, and not counted" : "in use"),
                            HostVerdict::inUse);
        }

        private String listed(String label, Predicate<HostVerdict> which) {
            return run.hosts().stream().anyMatch(which) ? language.say("; {}: {}", label, names(which)) : "";
        }

        private String names(Predicate<HostVerdict> which) {
            return some(
                    run.hosts().stream().filter(which).map(HostVerdict::name).toList(), language);
        }

        private Headline line(String word, String detail) {
            String marks = (run.simulated() ? language.say(" (simulated)") : "")
                    + (run.replayOf() == null ? "" : language.say(" (replay)"));
            return new Headline(run.gate().status(), word, marks, language.say(": {}.", detail));
        }
    }
}
