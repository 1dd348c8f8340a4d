package checkrun.cli;

import checkrun.input.BadInputException;
import checkrun.input.Problems;
import checkrun.inventory.Host;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.trace.Settings;
import checkrun.profiling.trace.Tracing;
import checkrun.profiling.trace.collect.LocalSampler;
import checkrun.profiling.trace.collect.Machine;
import checkrun.shell.Sudo;
import checkrun.transport.Transport;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that trace run and trace pytrace share, and the way from them to a finished capture. */
final class TraceOptions {
    @Option(
            names = {"-t", "--duration"},
            paramLabel = "SECONDS",
            description = "How long to capture (default: 10).")
    private @Nullable String duration;

    @Option(
            names = {"-p", "--pid"},
            paramLabel = "PIDS",
            description = "These processes and their children, with commas between (default: those on the GPUs).")
    private @Nullable List<String> pids;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description = "The folder for the results (default: a new one in $XDG_STATE_HOME/checkrun/traces).")
    private @Nullable String output;

    @Option(
            names = "--pystack-hz",
            paramLabel = "N",
            description = "Samples of Python's stacks a second (default: 200; for pytrace, 100).")
    private @Nullable String hertz;

    @Option(
            names = "--max-mb",
            paramLabel = "N",
            description = "The most that the trace, and each host's collectors, may write (default: 1000).")
    private @Nullable String megabytes;

    @Mixin
    private InventoryOptions where = new InventoryOptions();

    @Mixin
    private SshOptions ssh = new SshOptions();

    @Option(
            names = {"-b", "--become"},
            description = "Run the collectors as root, through sudo.")
    private boolean become;

    @Option(
            names = {"-K", "--ask-become-pass"},
            description = "Ask for the sudo password.")
    private boolean askBecomePass;

    private @Nullable List<Path> sampler;

    /** @param more a command's own flags, by their keys; null for those not given */
    Settings over(Settings base, Map<String, @Nullable Object> more) throws BadInputException {
        // An empty list, as from a pgrep that found nothing, must not turn into every process on the GPUs.
        if (pids != null && pids.stream().anyMatch(list -> !list.matches("(?s).*\\d.*"))) {
            throw new BadInputException("--pid: expected process ids, not '" + String.join(",", pids) + "'");
        }
        Map<String, @Nullable Object> given = new LinkedHashMap<>(more);
        given.put("duration", duration);
        given.put("pids", pids);
        given.put("output", output);
        given.put("pystack_hz", hertz);
        given.put("max_mb", megabytes);
        given.values().removeIf(value -> value == null);
        return base.with(given, key -> "--" + key.replace('_', '-').replace("pids", "pid"));
    }

    /** @param view shows the outcome, and gives the exit code */
    int capture(Console console, Settings settings, boolean light, Function<Tracing.Outcome, Integer> view)
            throws BadInputException {
        RunOptions flags = new RunOptions();
        flags.where = where;
        flags.ssh = ssh;
        flags.scheduler.onlyObserve();
        Problems problems = new Problems();
        try (Fleet fleet = new Fleet(console, flags, problems)) {
            List<Host> hosts = where.limited(fleet.inventory(), problems);
            console.settle(problems);
            Function<Host, Transport> transports = fleet.observe(hosts);
            Sudo sudo = become
                    ? new Sudo(console.password(askBecomePass, "sudo", "CHECKRUN_BECOME_PASSWORD")
                            .orElse(""))
                    : null;
            AnalysisView journal = new AnalysisView(console);
            AtomicBoolean stopped = new AtomicBoolean();
            boolean named = where.file().findAny().isPresent();
            List<Tracing.Place> places = hosts.stream()
                    .map(host -> new Tracing.Place(
                            named ? host.name() : "",
                            () -> ShellMachine.open(
                                    transports.apply(host),
                                    sudo,
                                    stopped::get,
                                    message -> journal.warn(host.name() + ": " + message))))
                    .toList();
            try (Interruption interruption = new Interruption(console)) {
                interruption.onSignal(() -> stopped.set(true));
                console.complain("tracing for " + settings.seconds() + " s; Ctrl-C ends it early");
                Tracing.Outcome outcome = Tracing.run(
                        new Tracing.Plan(
                                settings, light, folder(console, settings), () -> sampler(journal), stopped::get),
                        places,
                        journal);
                journal.finish();
                return view.apply(outcome);
            } catch (ProfileException e) {
                journal.finish();
                throw e;
            }
        }
    }

    private synchronized List<Path> sampler(AnalysisView journal) {
        if (sampler == null) {
            try (Machine local = ShellMachine.local(journal::warn)) {
                sampler = LocalSampler.files(local);
            }
        }
        return sampler;
    }

    private static Path folder(Console console, Settings settings) {
        if (settings.output() != null) {
            return Path.of(settings.output());
        }
        Path runs = new RunsFolder().of(console);
        return (runs.endsWith("runs") ? runs.resolveSibling("traces") : runs.resolve("traces"))
                .resolve(DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-SSS")
                        .format(LocalDateTime.now(ZoneId.systemDefault())));
    }
}
