package checkrun.profiling.recipe.cluster;

import static java.util.stream.Collectors.joining;

import checkrun.profiling.ascend.AnalysisDb;
import checkrun.profiling.ascend.CommunicationJson;
import checkrun.profiling.ascend.Link;
import checkrun.profiling.ascend.LinkMatrix;
import checkrun.profiling.ascend.StepTrace;
import checkrun.profiling.capture.Form;
import checkrun.profiling.capture.Rank;
import checkrun.profiling.file.JsonFile;
import checkrun.profiling.measure.Numbers;
import checkrun.profiling.output.Sheets;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.communication.GroupMap;
import com.fasterxml.jackson.core.JsonGenerator;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The default analysis of text files, which gives text files. */
final class TextAnalysis {
    private record Read(List<StepTrace> steps, OperatorIndex operators, List<Link> links) {}

    private TextAnalysis() {}

    static void write(Job job, boolean withTimes, boolean withMatrix) {
        Rank first = job.capture().ranks().get(0);
        boolean talking =
                job.capture().ranks().stream().anyMatch(rank -> Files.exists(rank.text(CommunicationJson.TIMES)));
        if (!talking) {
            ClusterAnalysis.lacks(
                    job,
                    withTimes && withMatrix,
                    first.text(CommunicationJson.TIMES) + ": no such file; " + AnalysisDb.LEVEL0);
        }
        Map<Integer, List<StepTrace>> steps = new LinkedHashMap<>();
        GroupMap groups = new GroupMap();
        LinkMatrix matrix = new LinkMatrix();
        ClusterOperators operators = new ClusterOperators();
        job.eachRank(
                rank -> new Read(
                        StepTrace.inText(rank),
                        talking ? OperatorIndex.of(rank) : new OperatorIndex(rank),
                        talking && withMatrix ? links(job, rank) : List.of()),
                (rank, read) -> {
                    steps.put(rank.id(), read.steps());
                    groups.add(
                            rank.id(),
                            read.operators().uses(),
                            job.described(rank).groups());
                    matrix.add(rank.id(), job.described(rank).groups(), read.links());
                    operators.add(read.operators());
                });
        Table table = StepTable.of(steps, groups.stages(), ClusterAnalysis.arguments(job), Form.ASCEND_TEXT);
        job.results()
                .drafts()
                .append(job.results().folder().resolve(table.file()), out -> Sheets.csv(table, true, out));
        if (talking) {
            json(job, "communication_group.json", groupFile(groups));
            if (withTimes) {
                job.results()
                        .drafts()
                        .append(
                                job.results().folder().resolve("cluster_communication.json"),
                                out -> operators.write(groups, out, job.journal()));
            }
            if (withMatrix) {
                json(job, "cluster_communication_matrix.json", matrixFile(matrix, groups));
            }
        }
    }

    private static List<Link> links(Job job, Rank rank) {
        if (Files.exists(rank.text(CommunicationJson.MATRIX))) {
            return CommunicationJson.links(rank);
        }
        job.journal().skip(rank.text(CommunicationJson.MATRIX) + ": no such file");
        return List.of();
    }

    /** As Python prints one. */
    static String tuple(List<Integer> ranks) {
        return ranks.stream().map(String::valueOf).collect(joining(", ", "(", ranks.size() == 1 ? ",)" : ")"));
    }

    private static void json(Job job, String name, Object value) {
        job.results().drafts().append(job.results().folder().resolve(name), out -> {
            try (JsonGenerator json = JsonFile.FACTORY.createGenerator(out)) {
                JsonFile.write(json, value);
            }
        });
    }

    private static Object groupFile(GroupMap groups) {
        List<GroupMap.Entry> entries = groups.entries();
        return JsonFile.object(
                "collective",
                        entries.stream()
                                .filter(entry -> !entry.pointToPoint())
                                .map(GroupMap.Entry::seen)
                                .toList(),
                "p2p",
                        entries.stream()
                                .filter(GroupMap.Entry::pointToPoint)
                                .map(GroupMap.Entry::seen)
                                .toList(),
                "comm_group_parallel_info",
                        entries.stream()
                                .map(entry -> JsonFile.object(
                                        "type",
                                        entry.type(),
                                        "rank_set",
                                        entry.ranks(),
                                        "group_name",
                                        entry.hash(),
                                        "group_id",
                                        entry.recorded().id(),
                                        "pg_name",
                                        entry.recorded().role()))
                                .toList());
    }

    private static Object matrixFile(LinkMatrix matrix, GroupMap groups) {
        Map<AnalysisDb.Use, String> tuples = new HashMap<>();
        Map<String, Map<String, Map<String, Map<String, JsonFile.Later>>>> file = new LinkedHashMap<>();
        for (Link link : matrix.withTotals()) {
            String members = tuples.computeIfAbsent(
                    new AnalysisDb.Use(link.pointToPoint(), link.group()),
                    use -> tuple(groups.seen(use.pointToPoint(), use.group())));
            file.computeIfAbsent(members, key -> new LinkedHashMap<>())
                    .computeIfAbsent(link.step(), key -> new LinkedHashMap<>())
                    .computeIfAbsent(link.entry() + "@" + link.group(), key -> new LinkedHashMap<>())
                    .put(
                            link.from() + "-" + link.to(),
                            () -> JsonFile.object(
                                    "Transport Type",
                                    link.transport(),
                                    CommunicationJson.TRANSIT,
                                    link.millis(),
                                    CommunicationJson.SIZE,
                                    link.megabytes(),
                                    "Op Name",
                                    link.operator(),
                                    "Bandwidth(GB/s)",
                                    Numbers.ratio(link.megabytes(), link.millis())));
        }
        return file;
    }
}
