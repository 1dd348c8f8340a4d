package checkrun.profiling.kineto;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toSet;

import checkrun.profiling.activity.Activity;
import checkrun.profiling.activity.DeviceSteps;
import checkrun.profiling.activity.Operation;
import checkrun.profiling.activity.StepTimes;
import checkrun.profiling.activity.Vendor;
import checkrun.profiling.ascend.Names;
import checkrun.profiling.capture.Description;
import checkrun.profiling.capture.Group;
import checkrun.profiling.capture.Rank;
import checkrun.profiling.file.ChromeTrace;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.file.Tree;
import checkrun.profiling.measure.Coverage;
import checkrun.profiling.measure.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gathers a rank's steps and collectives from its events, which come in no order, and keeps little of each. */
final class TraceSummary {
    static final Set<String> ARGUMENTS = Stream.concat(Stream.of("correlation", "device"), Exchange.ARGUMENTS.stream())
            .collect(toSet());

    private static final Pattern HANDLERS_NAME = Pattern.compile("(.+)_\\d+\\.\\d{13,19}\\.pt\\.trace\\.json(\\.gz)?");

    private final Map<String, Span> hostSteps = new HashMap<>();
    private final Map<String, Group> groups = new HashMap<>();
    private final Thinned launches = new Thinned();
    private final Thinned launchedEnds = new Thinned();
    private final Thinned otherEnds = new Thinned();
    private final List<Exchange> exchanges = new ArrayList<>();
    private final List<Exchange> onHost = new ArrayList<>();
    private Coverage compute = new Coverage();
    private Vendor vendor = Vendor.NVIDIA;
    private boolean onCard;
    private boolean allToAll;
    private boolean pointToPoint;
    private int device = -1;

    void add(ChromeTrace.Event event) {
        Role role = Role.of(event);
        switch (role) {
            case STEP ->
                hostSteps.put(event.name().substring(Role.STEP_PREFIX.length()), Span.of(event.start(), event.end()));
            case KERNEL, COMMUNICATION_KERNEL -> addKernel(event, role);
            case RUNTIME -> {
                launches.add(event.argument("correlation").whole(-1), event.start());
                vendor = event.name().startsWith("hip")
                        ? Vendor.AMD
                        : event.name().startsWith("musa") ? Vendor.MUSA : vendor;
            }
            case HOST_COMMUNICATION -> onHost.add(Exchange.of(event));
            case OPERATOR, ANNOTATION -> {
                if (role == Role.OPERATOR && !onCard) {
                    compute.add(event.start(), event.end());
                }
                if (event.name().startsWith("ccl:", 1)) {
                    allToAll |= event.name().contains("all_to_all");
                    pointToPoint |=
                            Names.isPointToPoint(event.name()) || event.name().contains("coalesced");
                }
            }
            default -> {}
        }
    }

    private void addKernel(ChromeTrace.Event event, Role role) {
        // Until the first kernel, it may be a job without cards, whose operators are its compute.
        if (!onCard) {
            onCard = true;
            compute = new Coverage();
            device = (int) event.argument("device").whole(-1);
        }
        long correlation = event.argument("correlation").whole(-1);
        if (role == Role.KERNEL) {
            compute.add(event.start(), event.end());
            (correlation < 0 ? otherEnds : launchedEnds)
                    .add(correlation < 0 ? event.start() : correlation, event.end());
            return;
        }
        Exchange exchange = Exchange.of(event);
        exchanges.add(exchange);
        vendor = event.name().contains("mccl") ? Vendor.MUSA : event.name().contains("rccl") ? Vendor.AMD : vendor;
        if (!exchange.group().isEmpty()) {
            // A long list of ranks is shortened with dots, and then reads as none.
            groups.computeIfAbsent(
                    exchange.group(),
                    id -> new Group(
                            id,
                            event.argument("Process Group Description").text(),
                            Tree.parse(event.argument("Process Group Ranks").text())
                                    .ranks()));
        }
    }

    Activity finish(Rank rank, Tree header) {
        // A card that idles while its host is in a barrier waits for the others too.
        onHost.stream()
                .filter(each -> !onCard || !Names.isPointToPoint(each.kind()))
                .forEach(each -> exchanges.add(onCard ? each.onHost() : each));
        Coverage communication = new Coverage();
        exchanges.forEach(exchange -> communication.add(exchange.start(), exchange.end()));
        List<Span> extents = Stream.of(compute, communication)
                .filter(each -> !each.isEmpty())
                .map(Coverage::extent)
                .toList();
        String backend = header.get("distributedInfo").get("backend").text();
        if (extents.isEmpty() || (!onCard && backend.endsWith("ccl") && !backend.contains("gloo"))) {
            throw ProfileException.unusable(
                    rank.path(), "it has no kernels; profile with the GPU among the activities");
        }
        DeviceSteps steps = new DeviceSteps(
                hostSteps,
                Span.of(
                        extents.stream().mapToLong(Span::start).min().orElseThrow(),
                        extents.stream().mapToLong(Span::end).max().orElseThrow()));
        List<Operation> operations = assign(steps);
        List<StepTimes> times = steps.times(compute, communication);
        if (times.isEmpty()) {
            throw ProfileException.unusable(rank.path(), "none of its kernels lies in a step");
        }
        header.get("distributedInfo")
                .get("pg_config")
                .items()
                .forEach(group -> groups.put(
                        group.get("pg_name").text(),
                        new Group(
                                group.get("pg_name").text(),
                                group.get("pg_desc").text(),
                                group.get("ranks").ranks())));
        Tree world = header.get("distributedInfo").get("world_size");
        Matcher name = HANDLERS_NAME.matcher(String.valueOf(rank.path().getFileName()));
        Description description = new Description(
                rank,
                header.get("host_name").exists() || !name.matches()
                        ? header.get("host_name").text()
                        : name.group(1),
                device,
                world.exists() ? Map.of("world_size", world) : Map.of(),
                groups,
                times.stream().map(StepTimes::step).collect(toSet()),
                operations.stream().map(Operation::group).collect(toSet()));
        return new Activity(
                description, onCard ? vendor : Vendor.NONE, !compute.isEmpty(), times, operations, List.of());
    }

    /** Puts the device's work into steps, and numbers the collectives, which have no names of their own. */
    private List<Operation> assign(DeviceSteps steps) {
        NavigableMap<Long, Integer> byCorrelation = firstCorrelations(steps);
        if (onCard) {
            launchedEnds.forEach(
                    (correlation, end) -> steps.reach(stepOf(byCorrelation, correlation, steps.at(end - 1)), end));
            otherEnds.forEach((start, end) -> steps.reach(steps.at(start), end));
        } else {
            hostSteps.values().forEach(step -> steps.reach(steps.at(step.start()), step.end()));
        }
        if (hostSteps.isEmpty() && !compute.isEmpty()) {
            steps.reach(0, compute.extent().end());
        }
        exchanges.sort(comparingLong(Exchange::start));
        Map<List<String>, Integer> counts = new HashMap<>();
        List<Operation> operations = new ArrayList<>();
        for (Exchange exchange : exchanges) {
            int step = stepOf(byCorrelation, exchange.correlation(), steps.at(exchange.start()));
            steps.reach(step, exchange.end());
            // NCCL runs an all-to-all with its send-and-receive kernel.
            String kind = exchange.kind().equals(Exchange.SEND_RECEIVE) && allToAll && !pointToPoint
                    ? "alltoall"
                    : exchange.kind();
            steps.label(step)
                    .ifPresent(label -> operations.add(new Operation(
                            label,
                            exchange.group(),
                            kind,
                            counts.merge(List.of(label, exchange.group(), kind), 1, Integer::sum),
                            exchange.bytes(),
                            exchange.start(),
                            exchange.end())));
        }
        return operations;
    }

    /** Correlation ids rise with the time of the launch, so each step's first one marks where it begins. */
    private NavigableMap<Long, Integer> firstCorrelations(DeviceSteps steps) {
        Map<Integer, Long> firsts = new TreeMap<>();
        launches.forEach((correlation, time) -> {
            if (correlation > 0 && !hostSteps.isEmpty()) {
                firsts.merge(steps.at(time), correlation, Math::min);
            }
        });
        NavigableMap<Long, Integer> byCorrelation = new TreeMap<>();
        firsts.forEach((step, correlation) -> byCorrelation.put(correlation, step));
        return List.copyOf(byCorrelation.values()).equals(List.copyOf(firsts.keySet()))
                ? byCorrelation
                : new TreeMap<>();
    }

    private static int stepOf(NavigableMap<Long, Integer> byCorrelation, long correlation, int byTime) {
        Map.Entry<Long, Integer> launch = byCorrelation.floorEntry(correlation);
        return launch == null ? byTime : launch.getValue();
    }
}
