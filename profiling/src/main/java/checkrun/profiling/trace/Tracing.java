package checkrun.profiling.trace;

import checkrun.profiling.capture.Journal;
import checkrun.profiling.capture.Workers;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.output.Drafts;
import checkrun.profiling.trace.collect.Collectors;
import checkrun.profiling.trace.collect.Machine;
import checkrun.profiling.trace.collect.Order;
import checkrun.profiling.trace.convert.Harvest;
import checkrun.profiling.trace.record.Excerpts;
import checkrun.profiling.trace.record.OutputMode;
import checkrun.profiling.trace.record.SavedTrace;
import checkrun.profiling.trace.record.Statistics;
import checkrun.profiling.trace.record.Tally;
import checkrun.profiling.trace.record.TraceWriter;
import checkrun.profiling.trace.report.Report;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** One capture of the same seconds on any number of machines. */
public final class Tracing {
    /** @param name empty for this machine, when it is the only one */
    public record Place(String name, Supplier<Machine> opener) {}

    /**
     * @param light stacks alone, without the GIL
     * @param pySpy this machine's, for those that have none
     * @param stopped true cuts the capture short, and keeps what it has
     */
    public record Plan(
            Settings settings, boolean light, Path folder, Supplier<List<Path>> pySpy, BooleanSupplier stopped) {}

    /** @param files none if nothing was captured */
    public record Outcome(Report report, List<Path> files) {}

    private record Ready(Place place, int index, Collectors collectors, long clockOffset) {}

    private final Plan plan;
    private final Journal journal;
    private final List<Machine> opened = Collections.synchronizedList(new ArrayList<>());
    private final List<Statistics.Outcome> outcomes = Collections.synchronizedList(new ArrayList<>());

    private Tracing(Plan plan, Journal journal) {
        this.plan = plan;
        this.journal = journal;
    }

    public static Outcome run(Plan plan, List<Place> places, Journal journal) {
        Tracing tracing = new Tracing(plan, journal);
        try {
            return tracing.capture(places);
        } finally {
            new Workers(64, journal)
                    .each(
                            "cleaning up",
                            List.copyOf(tracing.opened),
                            machine -> {
                                machine.close();
                                return true;
                            },
                            (machine, closed) -> {});
        }
    }

    /** A machine that fails is noted, and the others go on. */
    private <I, T> List<T> onEach(
            String work, int threads, List<I> items, Function<I, Place> place, Function<I, T> step) {
        List<T> results = new ArrayList<>();
        new Workers(Math.max(1, threads), journal)
                .each(
                        work,
                        items,
                        item -> {
                            try {
                                return Optional.of(step.apply(item));
                            } catch (ProfileException e) {
                                if (e.kind() != ProfileException.Kind.UNUSABLE) {
                                    throw e;
                                }
                                outcomes.add(
                                        new Statistics.Outcome(place.apply(item).name(), "host", 0, 0, e.getMessage()));
                                return Optional.<T>empty();
                            }
                        },
                        (item, result) -> result.ifPresent(results::add));
        return results;
    }

    private Outcome capture(List<Place> places) {
        Settings settings = plan.settings();
        long bytes = settings.megabytes() * 1_000_000L;
        Order order = new Order(
                settings.pids(),
                settings.probes(),
                settings.seconds(),
                settings.hertz(),
                plan.light(),
                bytes,
                plan.pySpy());
        Path file = plan.folder().resolve(TraceWriter.FILE);
        try (Drafts drafts = Drafts.forOwnerAlone()) {
            // Before the capture, so that a folder that cannot be written does not waste it.
            Path draft = drafts.of(file);
            List<Ready> ready = onEach(
                    "attaching", 64, places, place -> place, place -> attach(place, places.indexOf(place), order));
            long zero = Harvest.now();
            ready = onEach("capturing", ready.size(), ready, Ready::place, each -> {
                each.collectors().go();
                each.collectors().finish(plan.stopped());
                return each;
            });
            Excerpts excerpts = new Excerpts(Report.SLICES);
            Statistics statistics;
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft), 1 << 16)) {
                statistics =
                        harvest(ready, zero, new TraceWriter(file, out, settings.mode(), bytes * 9 / 10, excerpts));
            } catch (IOException e) {
                throw ProfileException.unwritable(file, e);
            }
            Report report = Report.of(statistics, excerpts.slices(), excerpts.offered());
            if (statistics.probes().stream().allMatch(outcome -> outcome.count() == 0)) {
                return new Outcome(report, List.of());
            }
            // An earlier capture's page would pass for this one's.
            drafts.outdate(plan.folder().resolve(Report.FILE));
            if (settings.report()) {
                report.write(plan.folder().resolve(Report.FILE), drafts);
            }
            return new Outcome(report, drafts.commit());
        }
    }

    private Ready attach(Place place, int index, Order order) {
        if (plan.stopped().getAsBoolean()) {
            throw ProfileException.unusable("the capture was stopped");
        }
        Machine machine = place.opener().get();
        opened.add(machine);
        long offset = Harvest.clockOffset(machine);
        return new Ready(
                place,
                index,
                Collectors.attach(
                        machine,
                        order,
                        plan.stopped(),
                        warning -> journal.warn((place.name().isEmpty() ? "" : place.name() + ": ") + warning)),
                offset);
    }

    private Statistics harvest(List<Ready> ready, long zero, TraceWriter writer) {
        Settings settings = plan.settings();
        // A stack takes about 2 kB, and the statistics have a tenth of the file.
        long stacks = Math.min(10_000, settings.megabytes() * 25L);
        IntFunction<Tally.Detail> detail = processes -> settings.mode() == OutputMode.DETECT
                ? new Tally.Detail(5, 10)
                : new Tally.Detail(
                        (int) Math.min(2000, stacks / Math.max(1, processes * ready.size())),
                        processes * ready.size() > 256 ? 10 : 50);
        List<Harvest.Crop> crops = onEach(
                "fetching",
                8,
                ready,
                Ready::place,
                each -> Harvest.of(
                        each.collectors(),
                        each.place().name(),
                        each.index(),
                        zero + each.clockOffset(),
                        writer,
                        detail));
        crops.forEach(crop -> outcomes.addAll(crop.probes()));
        Statistics statistics = new Statistics(
                Statistics.FORMAT,
                zero / 1_000_000,
                crops.stream().mapToLong(Harvest.Crop::end).max().orElse(0),
                settings.mode().name().toLowerCase(Locale.ROOT),
                writer.unwritten(),
                List.copyOf(outcomes),
                crops.stream().flatMap(crop -> crop.processes().stream()).toList());
        writer.finish(statistics);
        return statistics;
    }

    /** Makes the page of a saved trace. */
    public static Outcome report(Path trace, Path page) {
        SavedTrace.Contents saved = SavedTrace.read(trace, new Excerpts(Report.SLICES));
        Report report = Report.of(saved.statistics(), saved.slices(), saved.events());
        try (Drafts drafts = Drafts.forOwnerAlone()) {
            if (Files.exists(page) && Files.isSameFile(page, trace)) {
                throw ProfileException.badInput("the report would replace " + trace);
            }
            report.write(page, drafts);
            return new Outcome(report, drafts.commit());
        } catch (IOException e) {
            throw ProfileException.unwritable(page, e);
        }
    }
}
