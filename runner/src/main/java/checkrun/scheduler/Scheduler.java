package checkrun.scheduler;

import checkrun.engine.Tenancy;
import checkrun.inventory.Host;
import checkrun.transport.Transport;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A cluster's own scheduler, through its command-line client. */
public interface Scheduler {
    /**
     * @param fenced whether it is drained or cordoned
     * @param ourReason null unless checkrun did that
     * @param failedCheck the one for which it is labelled as not ready
     */
    record NodeState(
            boolean fenced,
            @Nullable String ourReason,
            @Nullable String failedCheck) {}

    /** The hosts, for as long as a run lasts. */
    interface Lease extends Tenancy, AutoCloseable {
        Transport transport(Host host);

        @Override
        void close();
    }

    /**
     * @param launches whether the scheduler is also the way to the hosts
     * @param loads whether the playbook has a load check
     */
    Lease lease(List<Host> hosts, boolean launches, boolean loads) throws IOException;

    /** The machine that a host runs on. */
    Optional<String> nodeOf(String host);

    /** Every node of the cluster, as it is now. */
    Map<String, NodeState> nodes() throws IOException;

    /** Returns false, and changes nothing, if somebody has fenced it meanwhile. */
    boolean fence(String node, String reason) throws IOException;

    /** Returns false, and changes nothing, unless it still is fenced by checkrun. */
    boolean resume(String node) throws IOException;

    /** @param failedCheck null for a node that is ready */
    void label(String node, @Nullable String failedCheck) throws IOException;
}
