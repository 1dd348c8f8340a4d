package checkrun.cli;

import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.scheduler.Fencing;
import checkrun.scheduler.Kubernetes;
import checkrun.scheduler.Scheduler;
import checkrun.scheduler.Slurm;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that work through Slurm or Kubernetes. */
final class SchedulerOptions {
    enum Way {
        SSH,
        SRUN,
        KUBECTL
    }

    private boolean observing;

    @Option(
            names = "--transport",
            paramLabel = "ssh|srun|kubectl",
            description = "The way to the hosts (default: ssh, or the scheduler that lists them).")
    private @Nullable Way way;

    @Option(names = "--drain", description = "Drain the Slurm nodes that fail.")
    private boolean drain;

    @Option(names = "--cordon", description = "Cordon the Kubernetes nodes that fail.")
    private boolean cordon;

    @Option(names = "--label-nodes", description = "Set the Kubernetes nodes' label checkrun/ready.")
    private boolean label;

    @Option(names = "--resume", description = "Resume or uncordon the nodes that checkrun took out, and that now pass.")
    private boolean resume;

    @Option(
            names = "--max-drain",
            paramLabel = "N",
            description = "Take out at most this many nodes in one run (default: 3).")
    private int perRun = 3;

    @Option(
            names = "--max-drained",
            paramLabel = "N",
            description = "Take out none beyond this many in all (default: a tenth of the cluster, or --max-drain).")
    private @Nullable Integer inAll;

    /** @param way how its hosts are reached */
    record Choice(Scheduler scheduler, Way way, Fencing fencing) {}

    Optional<Choice> choose(Console console, InventoryOptions where, Problems problems) {
        Fencing fencing = new Fencing(drain || cordon, resume, label, perRun, inAll);
        Optional<Scheduler> listing = where.scheduler();
        boolean slurm = drain
                || way == Way.SRUN
                || listing.filter(Slurm.class::isInstance).isPresent();
        boolean kubernetes = cordon
                || label
                || way == Way.KUBECTL
                || listing.filter(Kubernetes.class::isInstance).isPresent();
        if (perRun < 0 || (inAll != null && inAll < 0)) {
            problems.error(Position.of("--max-drain"), "it and --max-drained are 0 or more");
        }
        if (slurm && kubernetes) {
            problems.error(
                    Position.of("--transport"),
                    "--drain and srun are Slurm's, and --cordon, --label-nodes and kubectl are Kubernetes'");
        } else if (slurm || kubernetes || resume) {
            try {
                Scheduler scheduler = listing.isPresent()
                        ? listing.get()
                        : kubernetes
                                ? where.kubernetes("")
                                : new Slurm(console.variable("SLURM_JOB_ID").orElse(null), null);
                return Optional.of(new Choice(
                        scheduler,
                        way != null
                                ? way
                                : listing.isEmpty() || (slurm && observing)
                                        ? Way.SSH
                                        : kubernetes ? Way.KUBECTL : Way.SRUN,
                        fencing));
            } catch (IOException e) {
                problems.error(Position.of("--transport"), String.valueOf(e.getMessage()));
            }
        }
        return Optional.empty();
    }

    /** For looking at somebody's running job: Slurm then only lists the nodes, since srun would wait for them. */
    void onlyObserve() {
        observing = true;
    }
}
