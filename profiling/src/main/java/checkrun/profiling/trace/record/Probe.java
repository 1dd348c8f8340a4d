package checkrun.profiling.trace.record;

import java.util.Locale;

/** A kind of collector. */
public enum Probe {
    PYSTACK,
    CPU,
    GC,
    CUDA_API,
    GPU;

    /** In a configuration file, and in a trace. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String flag() {
        return "--" + key().replace('_', '-');
    }
}
