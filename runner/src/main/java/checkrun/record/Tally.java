package checkrun.record;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether the run meets its gate. The exit code follows from {@code status}.
 *
 * @param counted the hosts, less those in use if {@code ignoreInUse}
 */
public record Tally(
        boolean met,
        Status status,
        int counted,
        int ready,
        int required,
        int inUse,
        @Nullable String minReady,
        boolean strict,
        boolean ignoreInUse) {

    static Tally of(List<HostVerdict> hosts, Policy policy, boolean complete) {
        List<HostVerdict> counted = hosts.stream()
                .filter(host -> !(policy.ignoreInUse() && host.inUse()))
                .toList();
        int ready = (int) counted.stream().filter(HostVerdict::ready).count();
        int required = policy.required(counted.size());
        Status status = worst(counted, complete);
        if (counted.isEmpty()) {
            status = Status.FAILED;
        } else if (policy.minReady() != null && ready >= required) {
            status = status.holds() ? status : Status.WARNED;
        } else if (policy.minReady() != null && (status.holds() || required > counted.size())) {
            status = Status.FAILED;
        }
        return new Tally(
                status.holds(),
                status,
                counted.size(),
                ready,
                required,
                (int) hosts.stream().filter(HostVerdict::inUse).count(),
                policy.minReady(),
                policy.strict(),
                policy.ignoreInUse());
    }

    /** Without evidence a run is unknown, and never blocked or skipped. */
    static Status worst(List<HostVerdict> hosts, boolean complete) {
        Status worst = hosts.stream().map(HostVerdict::status).reduce(Status.SKIPPED, Status::worse);
        return worst.isProblem() || (worst.holds() && complete) ? worst : Status.UNKNOWN;
    }
}
