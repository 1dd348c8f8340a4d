package checkrun.profiling.trace.report;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import checkrun.profiling.trace.record.Kind;
import checkrun.profiling.trace.record.Statistics;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The rules that turn statistics into findings. docs/trace.md lists their thresholds. */
public final class Findings {
    private final List<Statistics.Subject> all;
    private final Map<String, Finding> byTitle = new LinkedHashMap<>();

    private Findings(List<Statistics.Subject> all) {
        this.all = all;
    }

    /** The weightiest first. */
    public static List<Finding> in(Statistics statistics) {
        Findings findings = new Findings(statistics.processes());
        for (Statistics.Subject subject : statistics.processes()) {
            findings.collections(subject);
            findings.loading(subject);
            findings.lock(subject);
            findings.hotFunction(subject);
            findings.runtime(subject);
            subject.devices().forEach(device -> findings.device(subject, device));
        }
        statistics.processes().stream()
                .collect(groupingBy(each -> each.identity().host(), LinkedHashMap::new, toList()))
                .values()
                .forEach(findings::cores);
        return Stream.concat(
                        OddRanks.in(statistics.processes()).stream(),
                        findings.byTitle.values().stream().map(Findings::counted))
                .sorted(comparing(Finding::weight).thenComparingDouble(each -> -each.share()))
                .toList();
    }

    /** Processes that have one finding share it, in the words of the worst. */
    private void add(
            Statistics.Subject subject,
            double least,
            double share,
            Finding.Weight weight,
            String kind,
            String view,
            String title,
            String detail,
            String advice) {
        if (share >= least) {
            byTitle.merge(
                    title,
                    new Finding(
                            weight,
                            kind,
                            title,
                            detail,
                            advice,
                            view,
                            Math.min(1, share),
                            List.of(subject.identity().id())),
                    (one, other) -> {
                        Finding worse = other.share() > one.share() ? other : one;
                        Finding better = other.share() > one.share() ? one : other;
                        return new Finding(
                                worse.weight(),
                                kind,
                                title,
                                worse.detail(),
                                advice,
                                view,
                                worse.share(),
                                Stream.concat(worse.processes().stream(), better.processes().stream())
                                        .distinct()
                                        .toList());
                    });
        }
    }

    private static Finding counted(Finding one) {
        int others = one.processes().size() - 1;
        return others == 0
                ? one
                : new Finding(
                        one.weight(),
                        one.kind(),
                        one.title(),
                        one.detail() + " So "
                                + (others == 1 ? "does 1 other process." : "do " + others + " other processes."),
                        one.advice(),
                        one.view(),
                        one.share(),
                        one.processes());
    }

    private void collections(Statistics.Subject subject) {
        double share = subject.share(subject.total(Kind.GC));
        add(
                subject,
                0.1,
                share,
                Finding.Weight.CAUSE,
                "gc",
                "gc",
                "Garbage collection stops Python",
                Say.who(subject) + " spends " + Say.percent(share) + " of its time in "
                        + subject.table(Kind.GC).stream()
                                .mapToLong(Statistics.Figure::count)
                                .sum() + " collections, the longest of "
                        + Say.millis(subject.table(Kind.GC).stream()
                                .mapToLong(Statistics.Figure::longest)
                                .max()
                                .orElse(0))
                        + ".",
                "Call gc.freeze() after setup, raise gc.set_threshold(), or collect by hand at the same step on every rank.");
    }

    private void loading(Statistics.Subject subject) {
        double share = subject.share(subject.main().loading());
        List<Statistics.Subject> workers = all.stream()
                .filter(each -> share > 0
                        && each.loader()
                        && each.identity().host().equals(subject.identity().host()))
                .toList();
        Map<String, Long> places = new HashMap<>();
        workers.forEach(worker -> worker.main().usual().frames().stream()
                .reduce((outer, inner) -> inner)
                .ifPresent(frame -> places.merge(frame, worker.main().usual().wall(), Long::sum)));
        add(
                subject,
                0.15,
                share,
                Finding.Weight.CAUSE,
                "data_loading",
                "loading",
                "Training waits for the data loader",
                Say.who(subject) + " spends " + Say.percent(share) + " of its time fetching the next batch"
                        + places.entrySet().stream()
                                .max(Map.Entry.comparingByValue())
                                .map(most -> "; the workers there are mostly in " + most.getKey() + ".")
                                .orElse(", with no worker process."),
                "Raise num_workers, make each sample cheaper, or check the storage.");
    }

    private void lock(Statistics.Subject subject) {
        double held = subject.share(
                subject.threads().stream().mapToLong(Statistics.Strand::gil).sum());
        List<Double> holders = subject.threads().stream()
                .map(thread -> subject.share(thread.gil()))
                .filter(share -> share >= 0.1)
                .sorted()
                .toList();
        if (held >= 0.8 && holders.size() > 1) {
            add(
                    subject,
                    0,
                    held - holders.get(holders.size() - 1),
                    Finding.Weight.CAUSE,
                    "gil",
                    "gil",
                    "Threads compete for the GIL",
                    Say.who(subject) + " has the lock taken " + Say.percent(held) + " of the time, by " + holders.size()
                            + " threads in turn.",
                    "Move the side threads' Python work into processes.");
        }
    }

    private void hotFunction(Statistics.Subject subject) {
        subject.functions().stream()
                .findFirst()
                .ifPresent(
                        top -> add(
                                subject,
                                0.2,
                                subject.share(top.own()),
                                Finding.Weight.SYMPTOM,
                                "hot_function",
                                "functions",
                                "Hot function: " + top.name(),
                                Say.who(subject) + " runs it, or native code below it, for "
                                        + Say.percent(subject.share(top.own())) + " of the time.",
                                "Make it cheaper, or call it less often. If it waits for the GPU, --cuda-api and --gpu say why."));
    }

    /** The kernel's counters miss threads that ended between two readings, which --cpu sees. */
    private void cores(List<Statistics.Subject> onHost) {
        ToDoubleFunction<Statistics.Subject> queued = each -> each.share(Math.max(
                each.total(Kind.RUN_QUEUE),
                each.threads().stream().mapToLong(Statistics.Strand::queued).sum()));
        double running = onHost.stream()
                .mapToDouble(each -> each.share(Math.max(
                        each.total(Kind.ON_CPU),
                        each.threads().stream()
                                .mapToLong(Statistics.Strand::running)
                                .sum())))
                .sum();
        double waiting = onHost.stream().mapToDouble(queued).sum();
        Statistics.Subject worst = Collections.max(onHost, comparingDouble(queued));
        int cores = Math.max(1, worst.identity().cores());
        boolean own = running + waiting >= 1.5 * cores;
        add(
                worst,
                own ? 0.3 : 0.5,
                waiting < 0.5 ? 0 : waiting / (running + waiting),
                own ? Finding.Weight.CAUSE : Finding.Weight.SYMPTOM,
                own ? "too_many_threads" : "no_core",
                "scheduling",
                own ? "Too many threads for the cores" : "Threads wait for a core",
                "On average " + Say.decimal(running + waiting) + " of the job's threads want a core, and "
                        + Say.decimal(running) + " have one. " + Say.who(worst) + ", which may use " + cores
                        + (cores == 1 ? " core" : " cores") + ", waits most.",
                own
                        ? "Lower OMP_NUM_THREADS and num_workers, or allow the job more cores."
                        : "Look for other processes on those cores, and at the container's CPU quota. On a host with no core to spare, the collectors add to it.");
    }

    private void runtime(Statistics.Subject subject) {
        subject.table(Kind.CALL).stream()
                .findFirst()
                .ifPresent(top -> add(
                        subject,
                        0.3,
                        subject.share(top.total()),
                        Finding.Weight.SYMPTOM,
                        "runtime_call",
                        "calls",
                        "Much time in " + top.name(),
                        Say.who(subject) + " spends " + Say.percent(subject.share(top.total())) + " of its time in "
                                + top.count() + " calls.",
                        top.name().contains("Synchronize")
                                ? "The host waits for the GPU there. That is as it should be, unless the GPU has idle gaps."
                                : "Call it less often, or with more work each time."));
    }

    private void device(Statistics.Subject subject, Statistics.Device device) {
        String where = Say.who(subject) + ": GPU " + device.index();
        add(
                subject,
                0.3,
                subject.share(device.idle()),
                Finding.Weight.SYMPTOM,
                "gpu_idle",
                "gaps",
                "The GPU is often idle",
                where + " has nothing to run for " + Say.percent(subject.share(device.idle())) + " of the time."
                        + device.gaps().stream()
                                .findFirst()
                                .map(gap -> " The longest gap is " + Say.millis(gap.duration())
                                        + (gap.host().isEmpty() ? "." : ", while the host is in " + gap.host() + "."))
                                .orElse(""),
                "The host is the limit, and the flame graph shows what it does; or a kernel hangs, since only those that end are seen.");
        add(
                subject,
                0.3,
                subject.share(device.exposed()),
                Finding.Weight.SYMPTOM,
                "communication",
                "communication",
                "Communication is not hidden",
                where + " runs only collectives for " + Say.percent(subject.share(device.exposed())) + " of the time.",
                "It may be waiting for a slow rank: 'checkrun analyze' names it.");
        add(
                subject,
                0.2,
                subject.share(subject.total(Kind.COPY)),
                Finding.Weight.SYMPTOM,
                "copies",
                "copies",
                "Copies take long",
                Say.who(subject) + " copies for " + Say.percent(subject.share(subject.total(Kind.COPY)))
                        + " of the time.",
                "Use pinned memory and non_blocking copies, and test the PCIe link with the preflight playbook.");
    }
}
