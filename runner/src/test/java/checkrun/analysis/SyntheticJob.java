package checkrun.analysis;

import checkrun.profiling.ascend.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A simulated training job: tensor, data, expert and pipeline parallelism, with seeded noise, stages of unequal weight
 * and hosts whose clocks are hours apart. Every value is invented.
 */
public final class SyntheticJob {
    public enum Fault {
        NONE,
        COMPUTE,
        CLOCK,
        /** In every step. */
        STALL,
        ONE_STALL,
        /** In every second step, and of changing length. */
        FITFUL,
        EXPERTS,
        LINK
    }

    record Group(String id, String role, List<Integer> ranks) {}

    /** A kernel, or with a group a collective. Its own transfer is what the rank's outgoing link took. */
    record Work(
            int step,
            String name,
            String type,
            long launch,
            long start,
            long end,
            Group group,
            long size,
            long transfer) {}

    record Mark(String message, String domain, int first, int last) {}

    static final class Rank {
        final int id;
        final List<Work> work = new ArrayList<>();
        final List<Mark> marks = new ArrayList<>();
        final List<Group> groups = new ArrayList<>();
        final List<long[]> steps = new ArrayList<>();
        long device;
        long host;
        double pace;

        Rank(int id) {
            this.id = id;
        }
    }

    static final int FIRST_STEP = 10;
    private static final long MS = 1_000_000;

    final int tp;
    final int dp;
    final int pp;
    final List<Rank> ranks = new ArrayList<>();
    int steps = 4;
    int layers = 2;
    double noise = 0.01;
    boolean withMetadata = true;
    String run = "group_name_";
    String hostPrefix = "node-";
    String kernelName = "MatMul";
    private Fault fault = Fault.NONE;
    private Set<Integer> faulty = Set.of();
    private double size;
    private final Random random;
    private final Map<String, Group> groups = new HashMap<>();
    private final Map<String, Integer> counts = new HashMap<>();

    public SyntheticJob(int tp, int dp, int pp, long seed) {
        this.tp = tp;
        this.dp = dp;
        this.pp = pp;
        random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    /** @param size how much longer the rank's own work takes, as 0.3 for 30% */
    public SyntheticJob with(Fault fault, double size, Integer... ranks) {
        this.fault = fault;
        this.size = size;
        faulty = Set.of(ranks);
        return this;
    }

    public SyntheticJob named(String host, String kernel) {
        hostPrefix = host;
        kernelName = kernel;
        return this;
    }

    public Path write(String form, Path folder) {
        IntStream.range(0, tp * dp * pp).forEach(id -> ranks.add(new Rank(id)));
        double[] cards = ranks.stream()
                .mapToDouble(rank -> 1 + 0.005 * random.nextGaussian())
                .toArray();
        for (int step = FIRST_STEP; step < FIRST_STEP + steps; step++) {
            ranks.forEach(rank -> rank.pace = cards[rank.id] * Math.max(0.3, 1 + noise * random.nextGaussian()));
            step(step);
        }
        ranks.parallelStream().forEach(rank -> {
            try {
                if (form.equals("kineto")) {
                    KinetoFile.write(this, rank, folder);
                } else {
                    new AscendFiles(this, rank, folder).write(form);
                }
            } catch (IOException | SQLException e) {
                throw new AssertionError(e);
            }
        });
        return folder;
    }

    String host(Rank rank) {
        return hostPrefix + rank.id / 4;
    }

    long epoch(Rank rank) {
        return 1_760_000_000_000_000_123L + rank.id / 4 % 7 * 3_700_000_000_000L;
    }

    int megahertz(Rank rank) {
        return has(rank, Fault.CLOCK) ? (int) (1800 / (1 + size)) : 1800;
    }

    private boolean has(Rank rank, Fault kind) {
        return fault == kind && faulty.contains(rank.id);
    }

    private void step(int step) {
        for (Rank rank : ranks) {
            rank.host = rank.device;
            rank.steps.add(new long[] {rank.host, 0});
            rank.host += has(rank, Fault.FITFUL) && step % 2 == 0
                    ? (long) (size * 100 * MS * (0.5 + random.nextDouble()))
                    : 0;
            if (has(rank, Fault.STALL) || (has(rank, Fault.ONE_STALL) && step == FIRST_STEP + 1)) {
                rank.host += (long) (size * 4 * layers * 5 * MS * weight(rank.id / (tp * dp)));
            }
        }
        for (String pass : List.of("forward", "forward", "backward", "backward")) {
            int way = pass.equals("forward") ? 1 : -1;
            for (int stage = way > 0 ? 0 : pp - 1; stage >= 0 && stage < pp; stage += way) {
                List<Rank> own = ranks.subList(stage * tp * dp, (stage + 1) * tp * dp);
                pass(step, pass, own, weight(stage));
                if (stage + way >= 0 && stage + way < pp) {
                    own.forEach(rank -> send(step, rank, ranks.get(rank.id + way * tp * dp)));
                }
            }
        }
        meet(step, ranks, "dp", "allReduce", 32 << 20);
        meet(step, ranks, "default_group", "allReduce", 1024);
        ranks.forEach(rank -> rank.steps.get(step - FIRST_STEP)[1] = rank.device - 1);
    }

    private double weight(int stage) {
        return 1 + 0.5 * stage / Math.max(1, pp - 1);
    }

    private void pass(int step, String pass, List<Rank> stage, double weight) {
        int[] firsts = stage.stream().mapToInt(rank -> rank.work.size()).toArray();
        for (int layer = 0; layer < layers; layer++) {
            stage.forEach(rank -> kernel(step, rank, kernelName, "MatMul", 3 * weight, 4096, "Attention"));
            meet(step, stage, "tp", "allReduce", 4 << 20);
            for (Rank rank : stage) {
                double load = has(rank, Fault.EXPERTS) ? 1 + size * 2.5 : 1;
                kernel(step, rank, "GroupedMatmul", "GroupedMatmul", 2 * weight * load, (long) (4000 * load), "Linear");
            }
            meet(step, stage, "exp", "alltoall", 8 << 20);
        }
        for (int i = 0; i < stage.size(); i++) {
            stage.get(i)
                    .marks
                    .add(new Mark(
                            pass + "_step",
                            "default",
                            firsts[i],
                            stage.get(i).work.size() - 1));
        }
    }

    private void kernel(int step, Rank rank, String name, String type, double millis, long rows, String module) {
        double slowed = has(rank, Fault.COMPUTE) || has(rank, Fault.CLOCK) ? 1 + size : 1;
        long start = launch(rank);
        rank.device = start + (long) (millis * MS * slowed * rank.pace * (1 + 0.02 * random.nextGaussian()));
        rank.marks.add(new Mark(module, "Module", rank.work.size(), rank.work.size()));
        rank.work.add(new Work(step, name, type, rank.host, start, rank.device, null, rows, 0));
    }

    private static long launch(Rank rank) {
        rank.host += 40_000;
        return Math.max(rank.device + 2000, rank.host + 15_000);
    }

    private Group group(Rank rank, String role) {
        int perStage = tp * dp;
        int[] firstStrideCount = switch (role) {
            case "tp" -> new int[] {rank.id / tp * tp, 1, tp};
            case "pp" -> new int[] {rank.id % perStage, perStage, pp};
            case "default_group" -> new int[] {0, 1, perStage * pp};
            default -> new int[] {rank.id / perStage * perStage + rank.id % tp, tp, dp};
        };
        Group group = groups.computeIfAbsent(
                role + firstStrideCount[0],
                key -> new Group(
                        run + groups.size(),
                        role,
                        IntStream.range(0, firstStrideCount[2])
                                .mapToObj(i -> firstStrideCount[0] + i * firstStrideCount[1])
                                .toList()));
        if (rank.groups.stream().noneMatch(known -> known == group)) {
            rank.groups.add(group);
        }
        return group;
    }

    private void meet(int step, List<Rank> among, String role, String kind, long bytes) {
        for (Rank first : among) {
            Group group = group(first, role);
            if (group.ranks().get(0) != first.id || group.ranks().size() < 2) {
                continue;
            }
            List<Rank> members = group.ranks().stream().map(ranks::get).toList();
            long[] starts = members.stream().mapToLong(SyntheticJob::launch).toArray();
            long[] transfers = IntStream.range(0, members.size())
                    .mapToLong(i -> transfer(bytes, members.get(i), members.get((i + 1) % members.size())))
                    .toArray();
            long end = Arrays.stream(starts).max().orElseThrow()
                    + Arrays.stream(transfers).max().orElseThrow();
            String name = "hcom_" + kind + suffix(group);
            for (int i = 0; i < members.size(); i++) {
                Rank rank = members.get(i);
                rank.device = end + random.nextInt(3000);
                rank.work.add(
                        new Work(step, name, kind, rank.host, starts[i], rank.device, group, bytes, transfers[i]));
            }
        }
    }

    /** At 20 GB/s. */
    private long transfer(long bytes, Rank from, Rank to) {
        boolean slow = has(from, Fault.LINK) || has(to, Fault.LINK);
        return 10_000
                + (long) (bytes / 20.0 * (slow ? 1 + 10 * size : 1) * (1 + noise * Math.abs(random.nextGaussian())));
    }

    private String suffix(Group group) {
        return "__" + Names.shortHash(group.id()) + "_" + (counts.merge(group.id(), 1, Integer::sum) - 1) + "_1";
    }

    private void send(int step, Rank from, Rank to) {
        Group group = group(from, "pp");
        group(to, "pp");
        long[] starts = {launch(from), launch(to)};
        from.device = Math.max(starts[0], starts[1]) + 200_000;
        to.device = from.device;
        String suffix = suffix(group);
        from.work.add(
                new Work(step, "hcom_send" + suffix, "send", from.host, starts[0], from.device, group, 4 << 20, to.id));
        to.work.add(new Work(
                step, "hcom_receive" + suffix, "receive", to.host, starts[1], to.device, group, 4 << 20, from.id));
    }
}
