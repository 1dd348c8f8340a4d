package checkrun.cli;

import checkrun.profiling.file.ProfileException;
import checkrun.profiling.trace.collect.Machine;
import checkrun.profiling.trace.collect.Survey;
import checkrun.profiling.trace.setup.Tracer;
import checkrun.text.Printable;
import checkrun.text.ShellWords;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code checkrun trace setup}. */
@Command(
        name = "setup",
        description = "Say which collectors and permissions this machine has, and build the GPU tracer.",
        sortOptions = false)
final class TraceSetupCommand implements Callable<Integer> {
    @Option(
            names = "--prefix",
            paramLabel = "DIR",
            description =
                    "Where the tracer goes (default: /opt/checkrun-tracer for root, else ~/.local/share/checkrun/tracer).")
    private @Nullable Path prefix;

    @Option(
            names = "--cuda",
            paramLabel = "DIR",
            description = "The CUDA toolkit (default: $CUDA_HOME, $CUDA_PATH, $CONDA_PREFIX or /usr/local/cuda).")
    private @Nullable Path cuda;

    @Option(names = "--rocm", paramLabel = "DIR", description = "ROCm (default: $ROCM_PATH or /opt/rocm).")
    private @Nullable Path rocm;

    @Option(names = "--check", description = "Only look, and build nothing.")
    private boolean check;

    private final Console console;

    TraceSetupCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        try (Machine machine = ShellMachine.local(console::complain)) {
            Survey survey = Survey.of(machine, List.of());
            collectors(survey);
            Path folder = (prefix != null
                            ? prefix
                            : survey.root()
                                    ? Path.of("/opt/checkrun-tracer")
                                    : console.home().resolve(".local/share/checkrun/tracer"))
                    .toAbsolutePath()
                    .normalize();
            boolean nvidia = tracer(
                    machine,
                    Tracer.CUPTI,
                    folder,
                    cuda,
                    "--cuda",
                    roots("CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX", "/usr/local/cuda", "/usr"));
            boolean amd =
                    tracer(machine, Tracer.ROCTRACER, folder, rocm, "--rocm", roots("ROCM_PATH", "/opt/rocm", "/usr"));
            if (Stream.of(Tracer.values()).anyMatch(tracer -> Files.exists(tracer.installed(folder)))) {
                line(
                        "",
                        "before the job starts: . "
                                + ShellWords.word(
                                        (check ? folder.resolve(Tracer.ACTIVATE) : Tracer.writeActivation(folder))
                                                .toString()));
            }
            line(
                    "",
                    "The tracers have not yet run on a GPU; they are tested with stand-ins for the vendors' libraries.");
            return nvidia && amd ? ExitCode.OK : ExitCode.UNKNOWN;
        }
    }

    private void collectors(Survey survey) {
        line(
                "--pystack",
                survey.pySpy().isEmpty()
                        ? "missing: py-spy; get it with 'pip install py-spy' or from conda-forge"
                        : "ready: " + survey.pySpy());
        if (!survey.root()) {
            line(
                    "",
                    List.of("", "0").contains(survey.ptrace())
                            ? "it can read this user's processes; for others, use sudo or -b"
                            : "kernel.yama.ptrace_scope is " + survey.ptrace() + ", so it needs root; use sudo or -b");
        }
        line(
                "--cpu --gc --cuda-api",
                survey.againstBpftrace().map(reason -> "missing: " + reason).orElse("ready: " + survey.bpftrace()));
        if (survey.uprobesSpread()) {
            line(
                    "",
                    "before 0.20 its uprobes briefly trap other users of the same file too, though nothing of theirs is recorded");
        }
    }

    private List<String> roots(String... variablesAndFolders) {
        return Stream.of(variablesAndFolders)
                .flatMap(each -> each.startsWith("/") ? Stream.of(each) : console.variable(each).stream())
                .toList();
    }

    /** False if it was asked for or found, and could not be built. */
    private boolean tracer(
            Machine machine, Tracer tracer, Path folder, @Nullable Path given, String flag, List<String> usual) {
        String label = "--gpu, " + (tracer == Tracer.CUPTI ? "NVIDIA" : "AMD");
        if (check) {
            line(
                    label,
                    Files.exists(tracer.installed(folder))
                            ? "installed: " + tracer.installed(folder)
                            : "not installed in " + folder);
            return true;
        }
        List<String> roots =
                given == null ? usual : List.of(given.toAbsolutePath().toString());
        try {
            Optional<String> library = tracer.build(machine, roots, folder);
            line(
                    label,
                    library.map(linked -> "built: " + tracer.installed(folder) + ", with " + linked)
                            .orElse("missing: " + tracer.needs() + " is not in " + String.join(", ", roots)
                                    + "; install it, or give " + flag));
            return library.isPresent() || given == null;
        } catch (ProfileException e) {
            line(label, "failed: " + e.getMessage());
            return false;
        }
    }

    private void line(String label, String text) {
        console.out().println(Printable.padded(label, 23) + Printable.block(text));
    }
}
