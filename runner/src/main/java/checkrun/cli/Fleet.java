package checkrun.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import checkrun.engine.Tenancy;
import checkrun.input.BadInputException;
import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.inventory.Host;
import checkrun.inventory.Inventory;
import checkrun.plan.Plan;
import checkrun.plan.PlannedHost;
import checkrun.record.Verdict;
import checkrun.scheduler.Scheduler;
import checkrun.simulation.Simulation;
import checkrun.text.Printable;
import checkrun.transport.LocalTransport;
import checkrun.transport.Transport;
import checkrun.transport.ssh.SshClient;
import checkrun.transport.ssh.SshRequest;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The hosts of a run, and the ways to them: simulated, local, over SSH or through a scheduler. */
final class Fleet implements AutoCloseable {
    private final Console console;
    private final RunOptions flags;
    private final Simulation simulation;
    private final Inventory inventory;
    private final Optional<SchedulerOptions.Choice> scheduler;
    private final Optional<SshClient> ssh;
    private Scheduler.@Nullable Lease lease;

    Fleet(Console console, RunOptions flags, Problems problems) {
        this.console = console;
        this.flags = flags;
        Inventory listed = flags.where.read(console, problems);
        this.simulation = new Simulation(listed, problems);
        this.inventory = simulation.placed(listed);
        this.scheduler = flags.scheduler.choose(console, flags.where, problems);
        this.ssh = flags.ssh.client(console, problems);
        if (listed.hosts().stream().anyMatch(simulation::covers)
                && (flags.containers.anyGiven() || flags.become || scheduler.isPresent())) {
            problems.error(
                    Position.of("--inventory"),
                    "simulated nodes have no containers, no sshd and no sudo"
                            + (scheduler.isPresent() ? ", and no scheduler" : ""));
        }
    }

    Inventory inventory() {
        return inventory;
    }

    private Optional<SchedulerOptions.Way> launcher() {
        return scheduler.map(SchedulerOptions.Choice::way).filter(way -> way != SchedulerOptions.Way.SSH);
    }

    /** The variables that follow from the way to the hosts. */
    Map<String, Node.Entry> variables() {
        Map<String, String> values = new HashMap<>();
        launcher()
                .filter(way -> !flags.containers.anyGiven())
                .ifPresent(way -> values.put("launcher", way.name().toLowerCase(Locale.ROOT)));
        Optional.ofNullable(flags.where.podContainer).ifPresent(name -> values.put("pod_container", name));
        Position at = Position.of("--transport");
        return values.entrySet().stream()
                .collect(toMap(
                        Map.Entry::getKey,
                        value -> new Node.Entry(value.getKey(), at, new Node.Scalar(value.getValue(), false, at))));
    }

    /** Asks the scheduler for the hosts. */
    Tenancy lease(Plan plan) throws BadInputException {
        if (scheduler.isEmpty()) {
            return Tenancy.NONE;
        }
        try {
            boolean loads = plan.playbook()
                    .checks()
                    .anyMatch(check -> check.isLoad() && plan.selection().includes(check));
            lease = scheduler
                    .get()
                    .scheduler()
                    .lease(
                            plan.hosts().stream().map(PlannedHost::host).toList(),
                            launcher().isPresent(),
                            loads);
            return lease;
        } catch (IOException e) {
            throw new BadInputException(String.valueOf(e.getMessage()));
        }
    }

    /** The ways to hosts that stay their jobs'. */
    Function<Host, Transport> observe(List<Host> hosts) throws BadInputException {
        if (hosts.stream().anyMatch(simulation::covers)) {
            throw new BadInputException("simulated nodes run no job to trace");
        }
        try {
            lease = launcher().isPresent() ? scheduler.orElseThrow().scheduler().lease(hosts, true, false) : null;
        } catch (IOException e) {
            throw new BadInputException(String.valueOf(e.getMessage()));
        }
        return transports();
    }

    void start() throws IOException {
        simulation.start();
    }

    Function<Host, Transport> transports() throws BadInputException {
        Function<Host, SshRequest> requests = flags.ssh.requests(console);
        return host -> {
            if (simulation.covers(host)) {
                return simulation.transport(host);
            }
            if (launcher().isPresent()) {
                return requireNonNull(lease).transport(host);
            }
            return host.local() ? new LocalTransport() : ssh.orElseThrow().transport(requests.apply(host));
        };
    }

    /** Returns false if the scheduler refused a change. */
    boolean fence(Verdict verdict) {
        try {
            if (scheduler.isPresent() && scheduler.get().fencing().isAsked()) {
                scheduler
                        .get()
                        .fencing()
                        .apply(
                                scheduler.get().scheduler(),
                                verdict,
                                line -> console.complain("checkrun: " + Printable.line(line)));
            }
            return true;
        } catch (IOException e) {
            console.complain("checkrun: cannot change the nodes: " + e.getMessage());
            return false;
        }
    }

    /** Gives the hosts back. It may be called twice. */
    @Override
    public void close() {
        if (lease != null) {
            lease.close();
            lease = null;
        }
        ssh.ifPresent(SshClient::close);
        try {
            simulation.close();
        } catch (IOException ignored) {
            // Its janitor has gone already.
        }
    }
}
