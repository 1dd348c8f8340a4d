package checkrun.engine;

import static java.util.Objects.requireNonNull;

import checkrun.culprit.Medians;
import checkrun.playbook.Check;
import checkrun.playbook.Stage;
import checkrun.record.Status;
import checkrun.record.Trial;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Runs the teams of one stage. Whether one was slow is settled last, since every round may add to the medians. */
final class Trials {
    /** @param readings by outlier check */
    private record Meeting(Trial trial, List<Target> team, StageRun run, Map<String, Reading> readings) {}

    private final RunState state;
    private final Stage stage;
    private final Consumer<List<Runnable>> sideBySide;
    private final List<Check> outliers;
    private final Map<String, Medians> medians = new HashMap<>();
    private final Set<List<String>> measured = new HashSet<>();
    private final List<Meeting> meetings = new ArrayList<>();
    private final Set<Target> took = new HashSet<>();
    private final Map<Target, Target.Knowledge> lastGood = new ConcurrentHashMap<>();

    Trials(RunState state, Stage stage, Consumer<List<Runnable>> sideBySide) {
        this.state = state;
        this.stage = stage;
        this.sideBySide = sideBySide;
        this.outliers = stage.checks().stream()
                .filter(check -> check.comparison() != null)
                .toList();
        outliers.forEach(check -> medians.put(check.id(), state.earlier().medians(check)));
    }

    void run(int round, List<List<Target>> teams, boolean planned) {
        Map<Target, Meeting> held = new ConcurrentHashMap<>();
        sideBySide.accept(teams.stream()
                .<Runnable>map(team -> () -> held.put(team.get(0), meet(round, team, planned)))
                .toList());
        for (List<Target> team : teams) {
            Meeting meeting = requireNonNull(held.get(team.get(0)));
            meetings.add(meeting);
            took.addAll(team);
            meeting.readings().forEach((check, reading) -> {
                // Retests of one slow host must not drag the median down.
                boolean fresh = reading.obstacle() == null
                        && measured.addAll(team.stream()
                                .map(member -> List.of(check, member.name()))
                                .toList());
                if (reading.obstacle() == null && (planned || fresh)) {
                    medians(check).add(reading.kind(), reading.value());
                }
            });
        }
    }

    private Meeting meet(int round, List<Target> team, boolean planned) {
        StageRun run = new StageRun(state, stage, team, round);
        run.runChecks();
        List<String> names = team.stream().map(Target::name).toList();
        // Traffic that crosses switches, and a group of another size, have bandwidths of their own.
        String narrower = (state.options().pairing().crosses(names) ? ", across" : "")
                + (team.size() > 2 ? ", " + team.size() + " hosts" : "");
        Map<String, Reading> readings = new LinkedHashMap<>();
        outliers.forEach(check ->
                readings.put(check.id(), Reading.take(state, check, run, team).among(narrower)));
        run.finish();
        Trial trial = run.trial(planned);
        if (!trial.wentWrong()) {
            team.forEach(member -> lastGood.put(member, member.knowledge()));
        }
        return new Meeting(trial, team, run, readings);
    }

    private Medians medians(String check) {
        return requireNonNull(medians.get(check));
    }

    List<Trial> all() {
        return meetings.stream()
                .map(meeting -> {
                    Trial trial = meeting.trial();
                    for (Map.Entry<String, Reading> reading : meeting.readings().entrySet()) {
                        Status status = reading.getValue()
                                .outcome(medians(reading.getKey()))
                                .status();
                        if (!trial.wentWrong()
                                && (status.isProblem()
                                        || (status == Status.WARNED
                                                && state.options().policy().strict()))) {
                            return new Trial(
                                    trial.stage(),
                                    trial.round(),
                                    trial.planned(),
                                    trial.members(),
                                    status.isProblem() ? status : Status.FAILED,
                                    reading.getKey(),
                                    true,
                                    List.of(),
                                    trial.rate());
                        }
                    }
                    return trial;
                })
                .toList();
    }

    void recordOutliers() {
        for (Meeting meeting : meetings) {
            outliers.forEach(check -> meeting.run()
                    .recordForAll(
                            check,
                            null,
                            requireNonNull(meeting.readings().get(check.id())).outcome(medians(check.id()))));
        }
    }

    boolean took(Target target) {
        return took.contains(target);
    }

    /** Later stages read what the host learnt with a sound partner. */
    void restore(Target target) {
        Optional.ofNullable(lastGood.get(target)).ifPresent(target::recall);
    }
}
