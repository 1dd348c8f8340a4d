package checkrun.profiling.recipe.cluster;

import static java.util.stream.Collectors.joining;

import checkrun.profiling.ascend.AnalysisDb;
import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.ascend.StepTrace;
import checkrun.profiling.capture.Description;
import checkrun.profiling.capture.Form;
import checkrun.profiling.file.JsonFile;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.file.Tree;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import checkrun.profiling.recipe.communication.CommunicationGroupMap;
import checkrun.profiling.recipe.communication.CommunicationMatrixSum;
import checkrun.profiling.recipe.communication.CommunicationTimeSum;
import checkrun.profiling.recipe.communication.GroupMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The modes all, communication_time and communication_matrix. */
public record ClusterAnalysis(boolean withTimes, boolean withMatrix) implements Recipe {
    @Override
    public void run(Job job) {
        part(job, () -> {
            if (job.capture().form() == Form.ASCEND_TEXT) {
                TextAnalysis.write(job, withTimes, withMatrix);
            } else {
                writeTables(job);
            }
        });
    }

    private void writeTables(Job job) {
        Job analysed = job.where(rank -> rank.analysisDb() != null);
        Map<Integer, List<StepTrace>> steps = new LinkedHashMap<>();
        Set<Integer> talking = new HashSet<>();
        if (analysed.capture().ranks().isEmpty()) {
            lacks(
                    job,
                    job.capture().ranks().get(0).path()
                            + ": it has no analysis.db, which the step and communication tables are made from");
        } else {
            job.eachAnalysis(db -> Map.entry(db.steps(), db.sql().has(AnalysisDb.TIMES)), (rank, found) -> {
                steps.put(rank.id(), found.getKey());
                if (found.getValue()) {
                    talking.add(rank.id());
                }
            });
            if (talking.isEmpty()) {
                lacks(
                        job,
                        analysed.capture().ranks().get(0).analysisDb() + ": it has no table " + AnalysisDb.TIMES + "; "
                                + AnalysisDb.LEVEL0);
            }
        }
        List<List<Integer>> stages =
                talking.isEmpty() ? List.of() : communication(job.where(rank -> steps.containsKey(rank.id())));
        job.add(StepTable.of(steps, stages, arguments(job), Form.ASCEND_DB));
        describe(job);
    }

    /** The modes that are named after communication have failed without it. */
    static void lacks(Job job, boolean all, String message) {
        if (!all) {
            throw ProfileException.unusable(message);
        }
        job.journal().warn(message);
    }

    private void lacks(Job job, String message) {
        lacks(job, withTimes && withMatrix, message);
    }

    private List<List<Integer>> communication(Job job) {
        GroupMap groups = CommunicationGroupMap.write(job);
        if (withTimes) {
            part(job, () -> CommunicationTimeSum.write(job));
        }
        if (withMatrix) {
            part(job, () -> new CommunicationMatrixSum().run(job));
        }
        return groups.stages();
    }

    /** In the mode all, a part that cannot be made does not take the others or the verdict with it. */
    private void part(Job job, Runnable work) {
        try {
            work.run();
        } catch (ProfileException e) {
            if (e.kind() != ProfileException.Kind.UNUSABLE || !withTimes || !withMatrix) {
                throw e;
            }
            job.journal().skip(e.getMessage());
        }
    }

    static Map<String, Tree> arguments(Job job) {
        return job.descriptions().values().stream()
                .map(Description::arguments)
                .filter(each -> !each.isEmpty())
                .findFirst()
                .orElse(Map.of());
    }

    private static void describe(Job job) {
        Set<ProfilerDb.Host> hosts = new LinkedHashSet<>();
        Table ranks = new Table("RankDeviceMap", "rank_device_map.csv", "rankId", "deviceId", "hostUid", "profilePath");
        Job profiled = job.where(rank -> rank.profilerDb() != null);
        if (!profiled.capture().ranks().isEmpty()) {
            profiled.eachProfile(
                    ProfilerDb::host,
                    (rank, host) -> host.ifPresent(known -> {
                        hosts.add(known);
                        ranks.add(
                                rank.id(),
                                job.described(rank).device(),
                                known.uid(),
                                rank.path().toAbsolutePath().normalize().toString());
                    }));
        }
        Table hostTable = new Table("HostInfo", "host_info.csv", "hostUid", "hostName");
        hosts.forEach(host -> hostTable.add(host.uid(), host.name()));
        Table base = new Table("ClusterBaseInfo", "cluster_base_info.csv", "key", "value");
        if (!arguments(job).isEmpty()) {
            base.add(
                    "distributed_args",
                    arguments(job).entrySet().stream()
                            .map(each -> JsonFile.text(each.getKey()) + ": "
                                    + JsonFile.text(each.getValue().value()))
                            .collect(joining(", ", "{", "}")));
        }
        job.add(hostTable, ranks, base);
    }
}
