package checkrun.scheduler;

import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.inventory.Host;
import checkrun.record.Finding;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** What a lease knows of its hosts. */
abstract class Occupancy implements Scheduler.Lease {
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(10);

    interface Look {
        void take() throws IOException;
    }

    private Look again = () -> {};
    private long looked = System.nanoTime();
    private final Map<String, Finding> obstacles = new HashMap<>();
    private final Map<String, String> tenants = new HashMap<>();

    /** @param reachable whether checks without a load can still get there */
    final void heldBy(String host, String whom, boolean reachable) {
        tenants.put(host, whom);
        if (!reachable) {
            obstacles.put(
                    host,
                    Finding.of(Finding.Severity.UNKNOWN, whom)
                            .advising("Run it again when the node is free.")
                            .busy(true));
        }
    }

    final void unreachable(String host, String why, String advice) {
        obstacles.put(host, Finding.of(Finding.Severity.UNREACHABLE, why).advising(advice));
    }

    @Override
    public final Optional<Finding> obstacle(String host) {
        return Optional.ofNullable(obstacles.get(host));
    }

    /** For where a job may arrive during the run. */
    final void lookAgainWith(Look look) {
        again = look;
    }

    @Override
    public synchronized Optional<String> tenant(String host) {
        if (System.nanoTime() - looked > FRESH_NANOS) {
            try {
                again.take();
            } catch (IOException e) {
                return Optional.of("the scheduler cannot say whether the node is still free: " + e.getMessage());
            }
            looked = System.nanoTime();
        }
        return Optional.ofNullable(tenants.get(host));
    }

    static Host host(String name, String address, List<String> groups, long cards, Position at) {
        Map<String, Node.Entry> vars = cards == 0
                ? Map.of()
                : Map.of(
                        "gpus_per_node",
                        new Node.Entry("gpus_per_node", at, new Node.Scalar(String.valueOf(cards), true, at)));
        return new Host(name, address, null, null, null, false, groups, vars, false, at);
    }
}
