package checkrun.scheduler;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import checkrun.record.Finding;
import checkrun.record.HostVerdict;
import checkrun.record.Result;
import checkrun.record.Ruling;
import checkrun.record.Status;
import checkrun.record.Verdict;
import checkrun.text.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes failed nodes out of service, and mended ones back. When in doubt it does nothing.
 *
 * @param perRun the most nodes that one run takes out
 * @param inAll the most that may be out on checkrun's word; null for a tenth of the cluster, or {@code perRun} if that is more
 */
public record Fencing(
        boolean fences,
        boolean resumes,
        boolean labels,
        int perRun,
        @Nullable Integer inAll) {
    private static final int MAX_REASON = 200;

    public boolean isAsked() {
        return fences || resumes || labels;
    }

    /** Tells {@code log} what it did, and what it would not. */
    public void apply(Scheduler scheduler, Verdict run, Consumer<String> log) throws IOException {
        if (!run.complete()) {
            log.accept("the run was cut short, so no node was changed");
            return;
        }
        Map<String, Scheduler.NodeState> states = scheduler.nodes();
        Map<String, List<HostVerdict>> byNode = new LinkedHashMap<>();
        // A rerun's older results say nothing of what has happened to a node since.
        run.hosts().stream()
                .filter(host -> host.ageS() == 0)
                .forEach(host -> scheduler
                        .nodeOf(host.name())
                        .filter(states::containsKey)
                        .ifPresentOrElse(
                                node -> byNode.computeIfAbsent(node, key -> new ArrayList<>())
                                        .add(host),
                                () -> log.accept("the scheduler has no node for " + host.name())));
        Map<String, List<Result>> results = run.counted().stream().collect(groupingBy(Result::host));
        Map<String, String> bad = new LinkedHashMap<>();
        for (Map.Entry<String, List<HostVerdict>> node : byNode.entrySet()) {
            node.getValue().stream()
                    .flatMap(host -> reason(host, results.getOrDefault(host.name(), List.of())).stream())
                    .findFirst()
                    .ifPresent(why -> bad.put(node.getKey(), why));
            if (node.getValue().stream().allMatch(HostVerdict::ready)) {
                restore(
                        scheduler,
                        node.getKey(),
                        requireNonNull(states.get(node.getKey())),
                        node.getValue().stream()
                                .flatMap(host -> results.getOrDefault(host.name(), List.of()).stream())
                                .toList(),
                        log);
            }
        }
        long judged = run.hosts().stream()
                .filter(host -> !host.inUse() && host.status() != Status.UNREACHABLE)
                .count();
        if ((fences || labels) && bad.size() > 1 && 2L * bad.size() > judged) {
            log.accept(bad.size() + " of " + judged
                    + " hosts failed, so the playbook is the likelier cause, and no node was taken out");
        } else if (fences || labels) {
            takeOut(scheduler, bad, states, log);
        }
    }

    /** Only a failure that is this host's own: not a busy card, a missing tool, or a pair whose culprit is not known. */
    private static Optional<String> reason(HostVerdict host, List<Result> results) {
        boolean pinned = host.culprit() == Ruling.Answer.NODE;
        return results.stream()
                .filter(result -> result.peers().isEmpty() || pinned)
                .flatMap(result -> result.findings().stream()
                        .filter(finding -> finding.severity() == Finding.Severity.FAIL && !finding.inUse())
                        .map(finding -> Printable.shorten(
                                Printable.line(result.check() + ": " + finding.summary()), MAX_REASON)))
                .findFirst();
    }

    private void restore(
            Scheduler scheduler, String node, Scheduler.NodeState state, List<Result> results, Consumer<String> log)
            throws IOException {
        String check = checkOf(requireNonNullElse(state.ourReason(), ""));
        boolean mended = passed(check, results);
        if (resumes && state.ourReason() != null) {
            log.accept(
                    mended && scheduler.resume(node)
                            ? "resumed " + node
                            : node + " stays out, since this run did not pass its check " + check);
        }
        if (labels
                && (state.ourReason() == null || mended)
                && (state.failedCheck() == null || passed(state.failedCheck(), results))) {
            scheduler.label(node, null);
        }
    }

    private static String checkOf(String reason) {
        return reason.replaceFirst("(?s):.*", "");
    }

    /** A light health check must not bring back a node that failed under load, nor a run in which the same fault only warns. */
    private static boolean passed(String check, List<Result> results) {
        Set<Status> statuses = results.stream()
                .filter(result -> result.check().equals(check))
                .map(Result::status)
                .collect(toSet());
        return statuses.contains(Status.PASSED) && !statuses.contains(Status.WARNED);
    }

    private void takeOut(
            Scheduler scheduler, Map<String, String> bad, Map<String, Scheduler.NodeState> states, Consumer<String> log)
            throws IOException {
        int ceiling = requireNonNullElse(inAll, Math.max(perRun, states.size() / 10));
        long room = Math.min(perRun, ceiling - ours(states));
        List<String> taken = new ArrayList<>();
        for (Map.Entry<String, String> node : bad.entrySet()) {
            if (requireNonNull(states.get(node.getKey())).fenced()) {
                log.accept(node.getKey() + " is out already, and keeps its reason");
                if (labels) {
                    scheduler.label(node.getKey(), checkOf(node.getValue()));
                }
            } else if (taken.size() >= room) {
                log.accept(node.getKey() + " failed, but is left in: see --max-drain and --max-drained");
            } else if (!fences || scheduler.fence(node.getKey(), node.getValue())) {
                taken.add(node.getKey());
            }
        }
        // Every node's own health check may have seen the same room at once.
        boolean crowded = fences && !taken.isEmpty() && ours(scheduler.nodes()) > ceiling;
        for (String node : taken) {
            if (crowded) {
                scheduler.resume(node);
            } else if (labels) {
                scheduler.label(node, checkOf(requireNonNull(bad.get(node))));
            }
            log.accept(
                    crowded
                            ? node + " failed, but is left in: others have reached --max-drained"
                            : (fences ? "took out " : "labelled as not ready ") + node + ": " + bad.get(node));
        }
    }

    private static long ours(Map<String, Scheduler.NodeState> states) {
        return states.values().stream()
                .filter(state -> state.ourReason() != null)
                .count();
    }
}
