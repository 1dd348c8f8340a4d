package checkrun.engine;

import checkrun.culprit.Pairing;
import checkrun.inventory.Host;
import checkrun.plan.Plan;
import checkrun.plan.PlannedHost;
import checkrun.playbook.Stage;
import checkrun.record.Policy;
import checkrun.record.RecordWriter;
import checkrun.shell.Sudo;
import checkrun.transport.Transport;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of a plan. Hosts go through their stages independently, and wait for each other only at a stage that needs others. */
public final class Run {
    /**
     * @param forks how many hosts or pairs are worked on at once
     * @param become whether every command runs as root
     */
    public record Options(
            int forks,
            boolean failFast,
            boolean keepGoing,
            boolean become,
            Sudo sudo,
            Member member,
            Policy policy,
            Pairing pairing,
            Tenancy tenancy,
            Earlier earlier) {
        /** Without sudo, a scheduler or an earlier run. */
        public static Options plain(int forks, boolean keepGoing, Member member, Policy policy, Pairing pairing) {
            return new Options(
                    forks, false, keepGoing, false, new Sudo(""), member, policy, pairing, Tenancy.NONE, Earlier.NONE);
        }
    }

    /**
     * For a run that is one node's part in the gate of a job.
     *
     * @param otherCards the devices that the job will not use, until a check registers {@code other_cards}
     * @param ballots takes the comparisons, which are then not judged here
     */
    public record Member(List<String> otherCards, @Nullable Consumer<Ballot> ballots) {
        public static final Member NONE = new Member(List.of(), null);
    }

    private final RunState state;
    private final List<Target> targets;
    private final List<Target> proven;

    public Run(
            Plan plan, Options options, Function<Host, Transport> transports, RecordWriter record, Listener listener) {
        this(
                new RunState(plan, options, record, listener, null),
                host -> new Target(host, transports.apply(host.host())));
    }

    /** Judges the evidence of an earlier run again. It has no transport. */
    public static Run replay(
            Plan plan, Policy policy, Pairing pairing, List<String> otherCards, Past past, RecordWriter record) {
        Options options = Options.plain(
                Runtime.getRuntime().availableProcessors(), false, new Member(otherCards, null), policy, pairing);
        return new Run(new RunState(plan, options, record, Listener.SILENT, past), host -> new Target(host, past));
    }

    private Run(RunState state, Function<PlannedHost, Target> reach) {
        this.state = state;
        Earlier earlier = state.earlier();
        this.targets = state.plan().hosts().stream()
                .filter(host -> !earlier.hosts().contains(host.name()))
                .map(reach)
                .toList();
        this.proven = state.plan().hosts().stream()
                .filter(host -> earlier.proven().contains(host.name()))
                .map(reach)
                .toList();
        Stream.concat(targets.stream(), proven.stream())
                .forEach(target -> target.learn(
                        Map.of(OtherCards.FACT, state.options().member().otherCards())));
    }

    /** Ends the running commands and starts no more. {@link #execute} returns once the hosts are cleaned up. */
    public void interrupt() {
        state.interrupt();
    }

    /**
     * Returns whether the run was complete.
     *
     * @throws UncheckedIOException if the record could not be written
     */
    public boolean execute() {
        ExecutorService workers = Executors.newFixedThreadPool(state.options().forks());
        try {
            Helpers helpers = new Helpers(state, proven, work -> all(workers, work));
            List<Stage> remaining = state.plan().playbook().stages();
            while (!remaining.isEmpty()) {
                Stage next = remaining.get(0);
                List<Stage> batch = next.needsOthers()
                        ? List.of(next)
                        : remaining.stream()
                                .takeWhile(stage -> !stage.needsOthers())
                                .toList();
                remaining = remaining.subList(batch.size(), remaining.size());
                if (next.teams()) {
                    new TeamStage(state, next, work -> all(workers, work)).run(targets, helpers);
                } else if (next.needsOthers()) {
                    new FleetStage(state, next, work -> all(workers, work)).run(targets);
                } else {
                    all(workers, each(target -> batch.forEach(stage -> runAlone(stage, target))));
                }
            }
        } finally {
            // All at once: with few workers a large fleet would keep its containers and keys for minutes.
            ExecutorService closers = Executors.newCachedThreadPool();
            all(
                    closers,
                    Stream.concat(targets.stream(), proven.stream())
                            .<Runnable>map(target -> () -> Cleanup.finish(state, target))
                            .toList());
            closers.shutdown();
            workers.shutdown();
        }
        return !state.wasCutShort();
    }

    private void runAlone(Stage stage, Target target) {
        if (StageGate.admits(state, stage, target)) {
            new StageRun(state, stage, List.of(target), null).run();
        }
    }

    private List<Runnable> each(Consumer<Target> work) {
        return targets.stream()
                .<Runnable>map(target -> () -> work.accept(target))
                .toList();
    }

    /** Waits for all of the work, even after a part of it broke. */
    private void all(ExecutorService workers, List<Runnable> work) {
        CompletableFuture<?>[] futures = work.stream()
                .map(task -> CompletableFuture.runAsync(task, workers).whenComplete((done, failure) -> {
                    if (failure != null) {
                        interrupt();
                    }
                }))
                .toArray(CompletableFuture<?>[]::new);
        try {
            CompletableFuture.allOf(futures).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof UncheckedIOException failure ? failure : e;
        }
    }
}
