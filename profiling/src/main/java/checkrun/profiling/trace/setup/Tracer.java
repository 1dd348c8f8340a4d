package checkrun.profiling.trace.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import checkrun.profiling.file.ProfileException;
import checkrun.profiling.file.Resource;
import checkrun.profiling.output.Drafts;
import checkrun.profiling.trace.collect.Machine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** One vendor's build of the GPU tracer. */
public enum Tracer {
    CUPTI("cupti.h", "libcupti.so", "CUDA_INJECTION64_PATH", "the CUDA toolkit with CUPTI"),
    ROCTRACER("roctracer/roctracer.h", "libroctracer64.so", "HSA_TOOLS_LIB", "ROCm's roctracer-dev");

    public static final String ACTIVATE = "activate.sh";

    private final String header;
    private final String library;
    private final String variable;
    private final String needs;

    Tracer(String header, String library, String variable, String needs) {
        this.header = header;
        this.library = library;
        this.variable = variable;
        this.needs = needs;
    }

    public String needs() {
        return needs;
    }

    private String vendor() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Path installed(Path prefix) {
        return prefix.resolve("libcheckrun_" + vendor() + ".so");
    }

    /**
     * @param roots the toolkits to look in
     * @return the vendor's library that it was linked with; nothing if no root has it with its header
     */
    public Optional<String> build(Machine machine, List<String> roots, Path prefix) {
        Machine.Result result = machine.run(
                Machine.settings(
                                "vendor",
                                vendor(),
                                "header",
                                header,
                                "library",
                                library,
                                "roots",
                                String.join("\n", roots),
                                "prefix",
                                prefix)
                        + Resource.text(Tracer.class, "build.sh"),
                Stream.of("tracer.h", "tracer.c", vendor() + ".c")
                        .collect(toMap(name -> name, name -> Resource.text(Tracer.class, name))),
                Duration.ofMinutes(5));
        if (result.code() != 0 && result.code() != 3) {
            throw ProfileException.unusable("it needs a C compiler, cc, and the right to write " + prefix + ": "
                    + result.err().lines().limit(8).collect(joining("\n")));
        }
        return result.code() == 0 ? Optional.of(result.out().strip()) : Optional.empty();
    }

    /** For the tracers that are installed there. */
    public static Path writeActivation(Path prefix) {
        String script = Arrays.stream(values())
                .filter(tracer -> Files.exists(tracer.installed(prefix)))
                .map(tracer -> "export " + tracer.variable + "="
                        + Machine.quoted(tracer.installed(prefix).toString()) + "\n")
                .collect(
                        joining(
                                "",
                                "# Source this before the job starts. The tracer then rests until 'checkrun trace run --gpu' asks.\n",
                                "# With 1 it also records from the start, into ${CHECKRUN_GPU_DIR:-/tmp}/checkrun-gpu.PID.json.\nexport CUPTI_TRACER_AUTOSTART=\"${CUPTI_TRACER_AUTOSTART:-0}\"\n"));
        try (Drafts drafts = new Drafts()) {
            drafts.append(prefix.resolve(ACTIVATE), out -> out.write(script.getBytes(UTF_8)));
            return drafts.commit().get(0);
        }
    }
}
