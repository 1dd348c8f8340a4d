package checkrun.profiling.trace.collect;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import checkrun.profiling.file.ProfileException;
import checkrun.profiling.trace.record.Probe;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** One machine's collectors, from their start to the files that they leave in its work folder. */
public final class Collectors {
    /** Each costs a bpftrace of some 100 MB. */
    private static final int PROBED = 16;

    private static final int WAIT_SECONDS = 600;

    /** For a capture that is abandoned. The tracer needs a moment to see that its request is gone. */
    private static final String WITHDRAW = """
            [ -f requests ] || exit 0
            while read -r files; do rm -f "$files.request"; done <requests
            sleep 0.3
            while read -r files; do rm -f "$files.part" "$files.done"; done <requests
            """;

    private final Machine machine;
    private final Order order;
    private final Survey survey;
    private final Map<Probe, Set<String>> problems = new EnumMap<>(Probe.class);
    private final Map<String, String> programs = new LinkedHashMap<>();
    private long share;

    private Collectors(Machine machine, Order order, Survey survey) {
        this.machine = machine;
        this.order = order;
        this.survey = survey;
    }

    /** Returns once the probes are attached. Nothing counts until {@link #go}. */
    public static Collectors attach(Machine machine, Order order, BooleanSupplier stopped, Consumer<String> warnings) {
        Survey survey = Survey.of(machine, order.pids());
        List<Integer> absent = order.pids().stream()
                .filter(pid -> survey.targets().stream().noneMatch(target -> target.pid() == pid))
                .toList();
        String none = "there is no process "
                + absent.stream()
                        .map(pid -> pid
                                + Target.fields(machine.run("grep ^Tgid: /proc/" + pid + "/status")
                                                .out())
                                        .getOrDefault("Tgid", List.of())
                                        .stream()
                                        .filter(owner -> !owner.equals(pid.toString()))
                                        .map(owner -> " (it is a thread of " + owner + ")")
                                        .collect(joining()))
                        .collect(joining(", "));
        survey.targets().stream()
                .filter(Target::stopped)
                .forEach(target -> warnings.accept("pid " + target.pid() + " is stopped, by a signal or a debugger"));
        if (survey.targets().isEmpty()) {
            throw ProfileException.unusable(
                    order.pids().isEmpty()
                            ? "no process is using a GPU"
                                    + (survey.root() ? "" : " that this user may see; use sudo or -b")
                                    + "; to choose processes, give -p"
                            : none);
        }
        if (!absent.isEmpty()) {
            warnings.accept(none);
        }
        Collectors collectors = new Collectors(machine, order, survey);
        collectors.start(warnings);
        collectors.await("ready", stopped, 120);
        return collectors;
    }

    private void start(Consumer<String> warnings) {
        boolean sampled = attempt(Probe.PYSTACK, this::provideSampler);
        Programs writer = new Programs(machine, order.seconds() + WAIT_SECONDS);
        attempt(Probe.CPU, () -> {
            requireBpftrace();
            programs.put("cpu.bt", writer.scheduler(survey.targets()));
        });
        attempt(
                Probe.GC,
                () -> probeEach(
                        Probe.GC,
                        target -> target.python().isPresent(),
                        "no chosen process runs Python",
                        writer::collections));
        attempt(
                Probe.CUDA_API,
                () -> probeEach(
                        Probe.CUDA_API,
                        target -> target.runtime().isPresent(),
                        "no chosen process has loaded libcudart, libamdhip64 or libmusart; a runtime that is linked in statically cannot be probed",
                        writer::calls));
        List<Target> traced = order.probes().contains(Probe.GPU)
                ? survey.targets().stream().filter(Target::hasTracer).toList()
                : List.of();
        if (order.probes().contains(Probe.GPU) && traced.isEmpty()) {
            problem(
                    Probe.GPU,
                    "no chosen process has loaded the GPU tracer; run 'checkrun trace setup', and source its activate.sh before the job starts");
        }
        if (!traced.isEmpty()) {
            machine.undo(WITHDRAW);
        }
        long pythons = sampled
                ? survey.targets().stream()
                        .filter(target -> target.python().isPresent())
                        .count()
                : 0;
        share = Math.max(1 << 16, order.bytes() / Math.max(1, programs.size() + traced.size() + pythons));
        bystanders().ifPresent(warnings);
        machine.start(
                Machine.settings(
                                "roots",
                                survey.roots().stream().map(String::valueOf).collect(joining(" ")),
                                "leaders",
                                Survey.leaders(survey.targets()).stream()
                                        .map(String::valueOf)
                                        .collect(joining(" ")),
                                "gpu_targets",
                                traced.stream()
                                        .map(target -> target.pid() + ":" + tracerFiles(target))
                                        .collect(joining(" ")),
                                "seconds",
                                order.seconds(),
                                "hz",
                                order.hertz(),
                                "side_hz",
                                order.sideHertz(),
                                "samplers",
                                !sampled ? "" : order.light() ? "active" : "active gil",
                                "py_spy",
                                survey.pySpy().isEmpty() ? "bin/py-spy" : "py-spy",
                                "blocks",
                                share / 512)
                        + Survey.script("capture.sh"),
                programs);
    }

    /** The way through a process's root ends with the process, so it is taken only into a container. */
    private String tracerFiles(Target target) {
        String folder = "/proc/" + target.pid() + "/root/tmp";
        return (machine.run("[ " + folder + " -ef /tmp ]").code() == 0 ? "/tmp" : folder) + "/checkrun-gpu."
                + target.innerPid();
    }

    /** One that fails does not stop the others. */
    private boolean attempt(Probe probe, Runnable preparation) {
        try {
            if (order.probes().contains(probe)) {
                preparation.run();
                return true;
            }
        } catch (ProfileException e) {
            problem(probe, e.getMessage());
        }
        return false;
    }

    private void problem(Probe probe, String problem) {
        problems.computeIfAbsent(probe, key -> new LinkedHashSet<>()).add(problem);
    }

    private void provideSampler() {
        if (!survey.pySpy().isEmpty()) {
            return;
        }
        List<Path> files = order.pySpy().get();
        if (files.isEmpty()) {
            throw ProfileException.unusable(
                    "py-spy is not installed, or not on the PATH that sudo gives; get it with 'pip install py-spy' or from conda-forge");
        }
        Transfer.upload(machine, files.get(0), "bin/py-spy");
        files.stream().skip(1).forEach(library -> Transfer.upload(machine, library, "lib/" + library.getFileName()));
        Machine.Result trial = machine.run("bin/py-spy --version");
        if (trial.code() != 0) {
            throw ProfileException.unusable("there is no py-spy there, and this machine's does not run there ("
                    + trial.err().strip() + "); install it there");
        }
    }

    private void requireBpftrace() {
        survey.againstBpftrace().ifPresent(reason -> {
            throw ProfileException.unusable(reason);
        });
    }

    private void probeEach(Probe probe, Predicate<Target> suits, String none, Function<Target, String> program) {
        requireBpftrace();
        Set<Integer> leaders = Survey.leaders(survey.targets());
        List<Target> suitable = survey.targets().stream()
                .filter(suits)
                .sorted(comparing(target -> !leaders.contains(target.pid())))
                .toList();
        if (suitable.isEmpty() || suitable.size() > PROBED) {
            problem(
                    probe,
                    suitable.isEmpty()
                            ? none
                            : "it follows " + PROBED + " of " + suitable.size()
                                    + " processes, the ranks first; choose others with -p");
        }
        suitable.stream().limit(PROBED).forEach(target -> {
            try {
                programs.put(probe.key() + "." + target.pid() + ".bt", program.apply(target));
            } catch (ProfileException e) {
                // Workers come and go.
                if (machine.run("[ -e /proc/" + target.pid() + "/root/. ]").code() == 0) {
                    problem(probe, e.getMessage());
                }
            }
        });
    }

    /** Those that an old bpftrace's uprobes reach, although they were not chosen. */
    private Optional<String> bystanders() {
        Set<String> files = new TreeSet<>();
        survey.targets().forEach(target -> {
            if (programs.getOrDefault("gc." + target.pid() + ".bt", "").contains("uprobe:")) {
                target.python().ifPresent(files::add);
            }
            if (programs.containsKey("cuda_api." + target.pid() + ".bt")) {
                target.runtime().ifPresent(files::add);
            }
        });
        if (files.isEmpty() || !survey.uprobesSpread()) {
            return Optional.empty();
        }
        Set<String> others = machine.run("grep -lF"
                        + files.stream()
                                .map(file -> " -e " + Machine.quoted(file))
                                .collect(joining()) + " /proc/[0-9]*/maps | cut -d/ -f3")
                .out()
                .lines()
                .collect(toCollection(TreeSet::new));
        Survey.of(machine, survey.roots()).targets().forEach(target -> others.remove(String.valueOf(target.pid())));
        return others.isEmpty()
                ? Optional.empty()
                : Optional.of(survey.bpftrace()
                        + " cannot keep a uprobe to one process, as 0.20 can. Each probed call also costs microseconds in pid "
                        + others.stream().limit(8).collect(joining(", ")) + (others.size() > 8 ? " and others" : "")
                        + "; nothing of theirs is recorded");
    }

    public void go() {
        machine.run(": >go");
    }

    /** Waits for the time to be up, or cuts it short, and then for the collectors to write their files. */
    public void finish(BooleanSupplier stopped) {
        await("done", stopped, order.seconds() + 120);
    }

    private void await(String file, BooleanSupplier stopped, int seconds) {
        long deadline = System.nanoTime() + seconds * 1_000_000_000L;
        while (machine.run((stopped.getAsBoolean() ? ": >stop; " : "") + "for i in 1 2 3 4 5; do [ ! -e " + file
                                + " ] || exit 0; sleep 0.1; done; exit 1")
                        .code()
                != 0) {
            if (System.nanoTime() - deadline > 0) {
                throw ProfileException.unusable(
                        "the collectors were not " + file + " after " + seconds + " s; is its temporary folder full?");
            }
        }
    }

    public Machine machine() {
        return machine;
    }

    public Order order() {
        return order;
    }

    public Survey survey() {
        return survey;
    }

    /** What one collector may write, in bytes. */
    public long share() {
        return share / 512 * 512;
    }

    /** Those that were known before the capture. */
    public Set<String> problems(Probe probe) {
        return problems.getOrDefault(probe, Set.of());
    }
}
