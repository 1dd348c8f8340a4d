package checkrun.cli;

import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.inventory.Host;
import checkrun.inventory.Inventory;
import checkrun.inventory.Limit;
import checkrun.scheduler.Kubernetes;
import checkrun.scheduler.Scheduler;
import checkrun.scheduler.Slurm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which hosts are meant. */
final class InventoryOptions {
    @Option(
            names = {"-i", "--inventory"},
            paramLabel = "INVENTORY",
            description =
                    "A host list, Ansible inventory or CSV file; a,b,gpu[01-08]; - for stdin; slurm:, slurm:job=ID or slurm:partition=NAME; or k8s:SELECTOR (default: this machine).")
    private @Nullable String inventory;

    @Option(
            names = {"-l", "--limit"},
            paramLabel = "PATTERN",
            description = "Only these hosts: names, groups, ranges, globs, !exclusions and @FILE, with commas between.")
    private @Nullable String limit;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "The pods' namespace (default: kubectl's).")
    private @Nullable String namespace;

    @Option(names = "--context", paramLabel = "NAME", description = "The kubeconfig context (default: kubectl's).")
    private @Nullable String context;

    @Option(
            names = "--pod-container",
            paramLabel = "NAME",
            description = "The container in each pod (default: kubectl's).")
    @Nullable
    String podContainer;

    private @Nullable Scheduler scheduler;

    /** The one that listed the hosts, once they are read. */
    Optional<Scheduler> scheduler() {
        return Optional.ofNullable(scheduler);
    }

    Kubernetes kubernetes(String selector) throws IOException {
        return new Kubernetes(selector, context, namespace, podContainer);
    }

    static Slurm slurm(Console console, String which) throws IOException {
        if (which.matches("job=\\d+|(partition=)?[\\w.,-]+") && !which.equals("job")) {
            return which.startsWith("job=")
                    ? new Slurm(which.substring(4), null)
                    : new Slurm(null, which.replaceFirst("^partition=", ""));
        }
        return new Slurm(
                console.variable("SLURM_JOB_ID")
                        .filter(id -> which.matches("(job)?"))
                        .orElseThrow(() -> new IOException(
                                "write slurm:job=ID or slurm:partition=NAME, or slurm: inside an allocation")),
                null);
    }

    private Inventory listed(Console console, String spec, Problems problems) {
        Position at = Position.of(spec);
        String which = spec.substring(spec.indexOf(':') + 1);
        List<Host> hosts;
        try {
            if (spec.startsWith("slurm:")) {
                Slurm slurm = slurm(console, which);
                scheduler = slurm;
                hosts = slurm.hosts(at);
            } else if (which.isBlank()) {
                throw new IOException("give a label selector, as in k8s:app=checkrun");
            } else {
                Kubernetes cluster = kubernetes(which);
                scheduler = cluster;
                hosts = cluster.hosts(at);
            }
            if (hosts.isEmpty()) {
                throw new IOException("it matches nothing");
            }
            return new Inventory(hosts);
        } catch (IOException e) {
            problems.error(at, String.valueOf(e.getMessage()));
            return new Inventory(List.of());
        }
    }

    /** For a flag that stands for -i. */
    void use(String other, Problems problems) {
        if (inventory != null) {
            problems.error(Position.of("-f"), "give either -f or -i, not both");
        }
        inventory = other;
    }

    Inventory read(Console console, Problems problems) {
        if (inventory == null) {
            return Inventory.ofThisMachine();
        }
        if (inventory.matches("(?s)(slurm|k8s):.*") && !Files.exists(Path.of(inventory))) {
            return listed(console, inventory, problems);
        }
        Optional<Source> source;
        if (inventory.equals("-")) {
            source = Source.read("stdin", null, console.in(), problems);
        } else if (inventory.matches("[^/]*[,，\\[][^/]*") && !Files.exists(Path.of(inventory))) {
            source = Optional.of(new Source("--inventory", null, inventory + ",", ""));
        } else {
            source = Source.find(inventory, "inventories", problems);
        }
        return source.map(found -> Inventory.read(found, problems)).orElse(new Inventory(List.of()));
    }

    List<Host> limited(Inventory all, Problems problems) {
        return limit == null ? all.hosts() : Limit.apply(limit, all.hosts(), problems);
    }

    Stream<Path> file() {
        return Stream.ofNullable(inventory).map(Path::of);
    }
}
