package checkrun.profiling.verdict;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import checkrun.profiling.activity.Cluster;
import checkrun.profiling.activity.Collective;
import checkrun.profiling.activity.Member;
import checkrun.profiling.capture.Coherence;
import checkrun.profiling.capture.Description;
import checkrun.profiling.capture.Group;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.measure.Partition;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Which ranks do the same work: those of one pipeline stage that meet in collectives. */
public final class Layout {
    private final Cluster cluster;
    private final int tensor;
    private final Map<Integer, Integer> stages = new TreeMap<>();
    private boolean declared = true;

    public Layout(Cluster cluster, Question question) {
        this.cluster = cluster;
        List<Description> all = cluster.descriptions();
        ToIntFunction<String> recorded =
                name -> all.stream().mapToInt(each -> each.argument(name)).max().orElse(0);
        tensor = Math.max(1, question.tp() > 0 ? question.tp() : recorded.applyAsInt("tensor_model_parallel_size"));
        int world = Math.max(1, Coherence.world(all));
        int product = Math.max(1, question.tp()) * Math.max(1, question.pp()) * Math.max(1, question.dp());
        if (recorded.applyAsInt("world_size") == 0 && question.pp() > 0 && question.dp() > 0) {
            world = Math.max(world, product);
        }
        if (world % product != 0) {
            throw ProfileException.badInput("--tp, --pp and --dp multiply to " + product
                    + ", which does not divide the job's " + world + " ranks");
        }
        if (question.pp() > 0) {
            byBlocks(world / question.pp());
        } else if (!byPipelineGroups()) {
            int pipeline = recorded.applyAsInt("pipeline_model_parallel_size");
            if (pipeline > 0 || question.dp() > 0) {
                byBlocks(pipeline > 0 ? Math.max(1, world / pipeline) : tensor * question.dp());
            } else {
                declared = false;
                byTraffic();
            }
        }
    }

    /** Megatron numbers the ranks stage by stage. */
    private void byBlocks(int perStage) {
        cluster.ranks().forEach(rank -> stages.put(rank, Math.max(0, rank) / perStage));
    }

    private boolean byPipelineGroups() {
        for (Member member : cluster.members()) {
            member.description().groups().values().stream()
                    .filter(group -> group.isPipeline() && group.ranks().contains(member.id()))
                    .max(comparingInt(group -> group.ranks().size()))
                    .ifPresent(group -> stages.put(member.id(), group.ranks().indexOf(member.id())));
        }
        if (stages.size() < cluster.ranks().size()) {
            stages.clear();
        }
        return !stages.isEmpty();
    }

    /** Ranks that send to each other may be different stages, and so may any that meet in a group with two of those. */
    private void byTraffic() {
        Set<String> sending = cluster.collectives().stream()
                .filter(Collective::isPointToPoint)
                .map(Collective::group)
                .collect(toSet());
        if (sending.isEmpty()) {
            cluster.members().stream()
                    .filter(member -> !member.collectives().isEmpty())
                    .forEach(member -> stages.put(member.id(), 0));
            return;
        }
        Partition pipelines = new Partition();
        sending.forEach(group -> pipelines.join(seen(group)));
        if (sending.stream().anyMatch(group -> seen(group).size() < 2)) {
            return;
        }
        Partition same = new Partition();
        cluster.ranks().forEach(rank -> same.join(List.of(rank)));
        cluster.groups().values().stream()
                .filter(ranks ->
                        ranks.stream().map(pipelines::leader).distinct().count() == ranks.size())
                .forEach(same::join);
        List<List<Integer>> sets = same.sets();
        IntStream.range(0, sets.size()).forEach(stage -> sets.get(stage).forEach(rank -> stages.put(rank, stage)));
    }

    private Set<Integer> seen(String group) {
        return cluster.groups().getOrDefault(group, new TreeSet<>());
    }

    /** False if it was inferred from the traffic alone. */
    boolean isDeclared() {
        return declared;
    }

    /** -1 if unknown. */
    public int stage(int rank) {
        return stages.getOrDefault(rank, -1);
    }

    /** Its place in its tensor-parallel group. The first place loads the data, so places differ by design. */
    int place(int rank) {
        return tensor > 1
                ? Math.floorMod(rank, tensor)
                : cluster.member(rank).description().groups().values().stream()
                        .filter(Group::isTensor)
                        .mapToInt(group -> group.ranks().indexOf(rank))
                        .max()
                        .orElse(0);
    }

    /** Sets of two or more. */
    List<List<Integer>> peers() {
        Partition peers = new Partition();
        Collection<? extends Set<Integer>> groups = cluster.groups().isEmpty()
                ? List.of(cluster.ranks())
                : cluster.groups().values();
        for (Set<Integer> group : groups) {
            group.stream()
                    .filter(stages::containsKey)
                    .collect(groupingBy(this::stage))
                    .values()
                    .forEach(peers::join);
        }
        return peers.sets().stream().filter(set -> set.size() > 1).toList();
    }

    /** One rank of each stage: those in the same position within theirs as this one. */
    public List<Integer> pipelineOf(int rank) {
        Map<Integer, List<Integer>> byStage =
                stages.keySet().stream().collect(groupingBy(this::stage, TreeMap::new, toList()));
        int position = Math.max(0, byStage.getOrDefault(stage(rank), List.of()).indexOf(rank));
        return byStage.values().stream()
                .map(ranks -> ranks.get(Math.min(position, ranks.size() - 1)))
                .toList();
    }
}
