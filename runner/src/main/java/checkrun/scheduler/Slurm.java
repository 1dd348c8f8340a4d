package checkrun.scheduler;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.inventory.Host;
import checkrun.inventory.Inventory;
import checkrun.transport.LocalTransport;
import checkrun.transport.Program;
import checkrun.transport.Transport;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Slurm. Outside a job it allocates the idle nodes for the run, so that no job can start beside a load. */
public final class Slurm implements Scheduler {
    static final String PREFIX = "checkrun: ";
    private static final Pattern CARDS = Pattern.compile("(?:^|,)(?:gpu|dcu|npu):(?:[^:,(]*[^:,(\\d][^:,(]*:)?(\\d+)");
    private static final int ATTEMPTS = 3;

    // Open MPI and MPICH would take a step's variables for a launch of Slurm's own, with one slot.
    private static final String SHELL =
            "set -f; for v in $(env); do case $v in SLURM_JOB_ID=* | SLURM_CONF*) ;; SLURM_*=*) unset \"${v%%=*}\" ;; esac; done; exec sh";

    // If the controller dies, the nodes need a moment to clean up before their steps are killed.
    private static final String HOLD = "echo \"$SLURM_JOB_ID\"; read -r _ || sleep 30";

    // When srun's reader has gone, it kills the step at once, and the node could not clean up.
    private static final String SHIELD =
            "drain() { cat; exec cat >/dev/null; }; { \"$@\" 2>&1 >&3 3>&- | drain >&2 3>&-; } 3>&1 | drain";

    private record Line(
            String name, String address, String partition, String state, String features, String gres, String reason) {
        boolean isFenced() {
            return state.matches("(drain|down|fail).*");
        }

        boolean isBusy() {
            return state.matches("(alloc|mix|comp|draining|failing|resv|reserved|plan).*");
        }
    }

    private final @Nullable String job;
    private final @Nullable String partition;

    /** With neither, it knows every node of the cluster. */
    public Slurm(@Nullable String job, @Nullable String partition) {
        this.job = job;
        this.partition = partition;
    }

    private static List<Line> sinfo(String... flags) throws IOException {
        return Program.run(Stream.concat(
                                Stream.of("sinfo", "--noheader", "--Node", "--format=%N|%o|%R|%T|%f|%G|%E"),
                                Stream.of(flags))
                        .toList())
                .lines()
                .map(line -> line.split("\\|", 7))
                .filter(cells -> cells.length == 7)
                .map(cells -> new Line(cells[0], cells[1], cells[2], cells[3], cells[4], cells[5], cells[6]))
                .toList();
    }

    private List<Line> lines() throws IOException {
        return sinfo(partition == null ? "--all" : "--partition=" + partition);
    }

    private static Set<String> expand(String list) {
        return Inventory.read(new Source("squeue", null, list + ",", ""), new Problems()).hosts().stream()
                .map(Host::name)
                .collect(toSet());
    }

    private Set<String> nodesOfJob() throws IOException {
        String[] said = Program.run(List.of("squeue", "--noheader", "--jobs=" + job, "--format=%T|%N"))
                .strip()
                .split("[|\n]", -1);
        if (!said[0].equals("RUNNING")) {
            throw new IOException("job " + job + " is not running");
        }
        return expand(said[1]);
    }

    /** A node's features are its groups. */
    public List<Host> hosts(Position at) throws IOException {
        Set<String> allocated = job == null ? Set.of() : nodesOfJob();
        Map<String, Host> hosts = new LinkedHashMap<>();
        for (Line line : lines()) {
            if (job == null || allocated.contains(line.name())) {
                long cards = CARDS.matcher(line.gres().replaceAll("\\([^)]*\\)", ""))
                        .results()
                        .mapToLong(found -> Long.parseLong(found.group(1)))
                        .sum();
                List<String> features = Stream.of(line.features().split(",", -1))
                        .filter(feature -> !feature.equals("(null)"))
                        .toList();
                hosts.putIfAbsent(line.name(), Occupancy.host(line.name(), line.address(), features, cards, at));
            }
        }
        return List.copyOf(hosts.values());
    }

    @Override
    public Lease lease(List<Host> hosts, boolean launches, boolean loads) throws IOException {
        Allocation allocation = new Allocation(launches);
        List<String> names = hosts.stream().map(Host::name).toList();
        if (job != null) {
            allocation.join(job, names);
        } else if (launches || loads) {
            allocation.take(names);
        }
        return allocation;
    }

    private final class Allocation extends Occupancy {
        private final boolean launches;
        private Set<String> ours = Set.of();
        private String id = "";
        private Program.@Nullable Holder holder;

        Allocation(boolean launches) {
            this.launches = launches;
        }

        void join(String given, List<String> names) throws IOException {
            id = given;
            Set<String> allocated = nodesOfJob();
            for (String name : names) {
                if (!allocated.contains(name)) {
                    heldBy(name, "the node is not in job " + id, !launches);
                }
            }
            findSharers(allocated);
            lookAgainWith(() -> findSharers(allocated));
        }

        /** An allocation without --exclusive shares its nodes. */
        private void findSharers(Set<String> allocated) throws IOException {
            for (String line : Program.run(
                            List.of("squeue", "--noheader", "--all", "--states=R,S,CF,CG", "--format=%A|%N"))
                    .lines()
                    .toList()) {
                String[] cells = line.split("\\|", 2);
                if (cells.length == 2 && !cells[0].equals(id) && !cells[1].isBlank()) {
                    expand(cells[1]).stream()
                            .filter(allocated::contains)
                            .forEach(name -> heldBy(name, "the node is also allocated to job " + cells[0], true));
                }
            }
        }

        void take(List<String> names) throws IOException {
            List<Line> lines = List.of();
            String refusal = "";
            Set<String> asked = Set.of();
            // A job may take a node between the look and the request.
            for (int attempt = 0; attempt < ATTEMPTS && holder == null; attempt++) {
                lines = lines();
                Optional<Map.Entry<String, Set<String>>> idle = lines.stream()
                        .filter(line -> line.state().equals("idle") && names.contains(line.name()))
                        .collect(groupingBy(Line::partition, TreeMap::new, mapping(Line::name, toSet())))
                        .entrySet()
                        .stream()
                        .max(comparingInt(nodes -> nodes.getValue().size()));
                if (idle.isEmpty() || idle.get().getValue().equals(asked)) {
                    break;
                }
                asked = idle.get().getValue();
                try {
                    holder = Program.hold(List.of(
                            "salloc",
                            "--quiet",
                            "--job-name=checkrun",
                            "--immediate=20",
                            "--exclusive",
                            "--mem=0",
                            "--no-kill",
                            "--partition=" + idle.get().getKey(),
                            "--nodes=" + asked.size(),
                            "--nodelist=" + String.join(",", asked),
                            "sh",
                            "-c",
                            HOLD));
                    id = holder.firstLine();
                    ours = asked;
                } catch (IOException e) {
                    refusal = String.valueOf(e.getMessage());
                }
            }
            Map<String, Line> states = lines.stream().collect(toMap(Line::name, line -> line, (a, b) -> a));
            for (String name : names) {
                if (!ours.contains(name)) {
                    explain(name, states.get(name), refusal);
                }
            }
        }

        private void explain(String name, @Nullable Line line, String refusal) {
            if (line == null) {
                unreachable(name, "Slurm has no node of this name", "Name the hosts as sinfo does.");
            } else if (line.isBusy()) {
                heldBy(name, "the node is allocated to another job", !launches);
            } else if (!line.isFenced()) {
                unreachable(
                        name,
                        "Slurm does not allocate it: "
                                + (line.state().equals("idle") && !refusal.isEmpty()
                                        ? refusal
                                        : "it is " + line.state() + " in " + line.partition()),
                        "salloc reads SALLOC_ACCOUNT, SALLOC_QOS and SALLOC_TIMELIMIT. One run takes one partition.");
            } else if (launches) {
                unreachable(
                        name,
                        "Slurm starts nothing on it, since it is " + line.state() + ": " + line.reason(),
                        "Test it with --transport ssh.");
            }
        }

        @Override
        public Optional<String> tenant(String host) {
            return holder != null && ours.contains(host) && !holder.holds()
                    ? Optional.of("the run's allocation has ended")
                    : super.tenant(host);
        }

        @Override
        public Transport transport(Host host) {
            return new LocalTransport(List.of(
                    "/bin/sh",
                    "-c",
                    SHIELD,
                    "sh",
                    "srun",
                    "--jobid=" + id,
                    "--overlap",
                    "--mpi=none",
                    "--cpu-bind=none",
                    "--quiet",
                    "--chdir=/",
                    "--nodes=1",
                    "--ntasks=1",
                    "--nodelist=" + host.name(),
                    "sh",
                    "-c",
                    SHELL));
        }

        @Override
        public void close() {
            if (holder != null) {
                holder.close();
            }
        }
    }

    @Override
    public Optional<String> nodeOf(String host) {
        return Optional.of(host);
    }

    @Override
    public Map<String, NodeState> nodes() throws IOException {
        return states(sinfo("--all"));
    }

    private static Map<String, NodeState> states(List<Line> lines) {
        return lines.stream()
                .collect(toMap(
                        Line::name,
                        line -> new NodeState(
                                line.isFenced() || !line.reason().equals("none"),
                                line.state().startsWith("drain")
                                                && line.reason().startsWith(PREFIX)
                                        ? line.reason().substring(PREFIX.length())
                                        : null,
                                null),
                        (a, b) -> a));
    }

    // Slurm has no conditional update, so each of these looks again just before it acts.
    @Override
    public boolean fence(String node, String reason) throws IOException {
        NodeState now = states(sinfo("--all", "--nodes=" + node)).get(node);
        return now != null
                && !now.fenced()
                && update(node, "State=DRAIN", "Reason=" + PREFIX + reason.replace('"', '\''));
    }

    @Override
    public boolean resume(String node) throws IOException {
        NodeState now = states(sinfo("--all", "--nodes=" + node)).get(node);
        return now != null && now.ourReason() != null && update(node, "State=RESUME");
    }

    private static boolean update(String node, String... settings) throws IOException {
        Program.run(Stream.concat(Stream.of("scontrol", "update", "NodeName=" + node), Stream.of(settings))
                .toList());
        return true;
    }

    @Override
    public void label(String node, @Nullable String failedCheck) throws IOException {
        throw new IOException("Slurm has no labels");
    }
}
