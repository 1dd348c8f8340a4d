package checkrun.profiling.recipe.compute;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.capture.Group;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.measure.Coverage;
import checkrun.profiling.measure.Numbers;
import checkrun.profiling.measure.Span;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** How much of each kind of parallelism's communication the kernels fail to hide. */
public final class ComputationalOpMasking implements Recipe {
    private static final String DEFAULT_SETS = "dp,edp;edp;dp;ep;pp;mp;tp";
    private static final List<String> COLUMNS = List.of(
            "stepId",
            "parallelType",
            "stepStartTime",
            "stepEndTime",
            "totalCommunicationOperatorTime",
            "timeRatioOfStepCommunicationOperator",
            "totalTimeWithoutCommunicationBlackout",
            "ratioOfUnmaskedCommunication");

    @Override
    public void run(Job job) {
        List<List<String>> sets = Arrays.stream(requireNonNullElse(job.options().parallelTypes(), DEFAULT_SETS)
                        .split(";"))
                .map(set -> Arrays.stream(set.split(","))
                        .map(String::strip)
                        .filter(role -> !role.isEmpty())
                        .toList())
                .filter(set -> !set.isEmpty())
                .toList();
        if (sets.isEmpty()) {
            throw ProfileException.badInput("--parallel_types: expected roles such as 'dp;mp,tp'");
        }
        Table plain = new Table(
                "ComputationalOperatorMaskingLinearity", "computational_operator_masking_linearity.csv", COLUMNS);
        Table byRank = new Table(
                "ComputationalOperatorMaskingByRank", "computational_operator_masking_by_rank.csv", "rankId", COLUMNS);
        job.eachProfile(
                db -> read(job, db, sets),
                (rank, rows) -> rows.forEach(row -> {
                    plain.add(row);
                    byRank.add(rank.id(), row);
                }));
        job.add(plain, byRank);
    }

    private static List<List<Object>> read(Job job, ProfilerDb db, List<List<String>> sets) {
        db.withOperators().withKernels().sql().require("profile with a schedule, and call step()", "STEP_TIME");
        Map<String, String> roles =
                job.described(db.rank()).groups().values().stream().collect(toMap(Group::id, Group::role));
        if (roles.isEmpty()) {
            throw ProfileException.unusable(
                    db.sql().path(), "it has no parallel_group_info, so its groups' roles are unknown");
        }
        Span window = job.window(db);
        List<ProfilerDb.Kernel> kernels =
                db.kernels().stream().filter(window::contains).toList();
        List<ProfilerDb.Operator> operators =
                db.operators().stream().filter(window::contains).toList();
        List<List<Object>> rows = new ArrayList<>();
        for (List<String> set : sets) {
            List<ProfilerDb.Operator> ofSet = operators.stream()
                    .filter(op -> set.contains(roles.getOrDefault(op.group(), "")))
                    .toList();
            for (ProfilerDb.Step step : db.steps()) {
                Coverage talking = during(step, ofSet);
                if (!talking.isEmpty()) {
                    long bare = talking.length() - talking.shared(during(step, kernels), Span.ALWAYS);
                    rows.add(List.of(
                            step.id(),
                            String.join("+", set),
                            step.start(),
                            step.end(),
                            talking.length(),
                            (double) talking.length() / (double) step.duration(),
                            bare,
                            Numbers.rounded((double) bare / (double) step.duration(), 5)));
                }
            }
        }
        return rows;
    }

    private static Coverage during(Span step, List<? extends Span> spans) {
        return Coverage.of(spans.stream()
                .filter(span -> span.overlap(step.start(), step.end()) > 0)
                .toList());
    }
}
